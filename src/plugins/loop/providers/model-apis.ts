import * as z from 'zod';
import { ProviderFailure } from './provider.js';

export interface Question {
  model: string;
  prompt: string;
  maxTokens: number;
  client: { apiKey: string; baseURL?: string; timeout: number; maxRetries: number };
  signal: AbortSignal;
}

export interface Completion {
  text: string;
  inputTokens?: number;
  outputTokens?: number;
  /** Why the model stopped early. */
  cutOff?: string;
}

const count = z.number().nonnegative().optional().catch(undefined);

// The SDKs pass on whatever a server sends, and servers that only imitate an API send all sorts.
const anthropicReply = z.object({
  content: z.array(z.object({ type: z.string(), text: z.string().optional() })),
  stop_reason: z.string().nullish(),
  usage: z.object({ input_tokens: count, output_tokens: count }).nullish(),
});

const openAiReply = z.object({
  choices: z.tuple(
    [z.object({ message: z.object({ content: z.string().nullish() }), finish_reason: z.string().nullish() })],
    z.unknown(),
  ),
  usage: z.object({ prompt_tokens: count, completion_tokens: count }).nullish(),
});

function checked<T>(schema: z.ZodType<T>, reply: unknown): T {
  const { data, success } = schema.safeParse(reply);
  if (!success) throw new ProviderFailure('the reply is malformed: it is not a message of this API');
  return data;
}

async function askAnthropic({ model, prompt, maxTokens, client, signal }: Question): Promise<Completion> {
  const { default: Anthropic } = await import('@anthropic-ai/sdk');
  const request = { model, max_tokens: maxTokens, messages: [{ role: 'user' as const, content: prompt }] };
  const reply = await new Anthropic({ ...client, authToken: null }).messages.create(request, { signal });
  const { content, stop_reason: stop, usage } = checked(anthropicReply, reply);
  return {
    text: content.map(({ type, text }) => (type === 'text' ? text : '')).join(''),
    inputTokens: usage?.input_tokens,
    outputTokens: usage?.output_tokens,
    cutOff: stop && stop !== 'end_turn' && stop !== 'stop_sequence' ? stop : undefined,
  };
}

async function askOpenAi({ model, prompt, maxTokens, client, signal }: Question): Promise<Completion> {
  const { default: OpenAI } = await import('openai');
  const openAi = new OpenAI(client);
  // OpenAI's reasoning models refuse the older name, and some local servers know no other.
  const limit = /\.(openai|azure)\.com$/.test(new URL(openAi.baseURL).hostname)
    ? { max_completion_tokens: maxTokens }
    : { max_tokens: maxTokens };
  const reply = await openAi.chat.completions.create(
    { model, ...limit, messages: [{ role: 'user', content: prompt }] },
    { signal },
  );
  const { choices, usage } = checked(openAiReply, reply);
  const [{ message, finish_reason: stop }] = choices;
  return {
    text: message.content ?? '',
    inputTokens: usage?.prompt_tokens,
    outputTokens: usage?.completion_tokens,
    cutOff: stop === 'length' || stop === 'content_filter' ? stop : undefined,
  };
}

export const MODEL_APIS = {
  anthropic: { ask: askAnthropic, keyVariable: 'ANTHROPIC_API_KEY' },
  openai: { ask: askOpenAi, keyVariable: 'OPENAI_API_KEY' },
};
