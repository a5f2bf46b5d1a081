// The part of the loop's provider port that plugins can rely on. The rest of it is the loop's own business.

/** Such as `plan`, `codegen`, `analysis` or `report`. */
type Step = string;

interface ProviderRequest {
  step: Step;
  prompt: string;
  /** Fires when the run is cancelled. */
  signal: AbortSignal;
  /** The names of the workspace's files, and the texts of those that the task is about. */
  files(): { names: string[]; texts: Map<string, string> };
  /** Runs a command in a new workspace. What it changes there is the candidate, unless the reply has `edits`. */
  exec(
    command: readonly string[],
    options: { input?: string; seconds: number },
  ): Promise<{ stdout: string; stderr: string; hasChanged(): boolean }>;
}

interface ProviderReply {
  text: string;
  /** The whole new text of each file. `null` deletes it. */
  edits?: { path: string; content: string | null }[];
  model?: string;
  tokens?: number;
  usd?: number;
}

/** Proposes. It never judges. */
export interface Provider {
  /** What `--provider` and `[loop.routes]` call it. */
  name: string;
  /** Why it cannot serve, and what to do about it. */
  whyNot?: (assignment: { step: Step }) => string | undefined;
  /** A rejection passes the step to the next provider of the route. */
  ask: (request: ProviderRequest) => Promise<ProviderReply>;
}
