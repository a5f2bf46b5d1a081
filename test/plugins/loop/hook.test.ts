import { spawnSync } from 'node:child_process';
import { describe, expect, test } from 'vitest';
import { BIN, EXAMPLE, plainRepo } from '../../support/repo.js';
import { coupon, HONEST, quickTracedRepo } from './support.js';

function hook(repo, input) {
  const { status, stdout } = spawnSync(process.execPath, [BIN, 'loop', 'gate', '--hook'], {
    cwd: repo.root,
    env: repo.env,
    input,
    encoding: 'utf8',
  });
  expect(status).toBe(0);
  return JSON.parse(stdout);
}

const event = (name, more = {}) => JSON.stringify({ hook_event_name: name, session_id: 'one', ...more });

describe('inside an agent', () => {
  // arqix:verifies REQ-LOOP-18
  test('the stop hook holds an agent while its requirements are red, and not for ever', () => {
    const repo = quickTracedRepo().commit();
    const stop = () => hook(repo, event('Stop'));
    expect(hook(repo, event('UserPromptSubmit'))).toEqual({});
    expect(stop()).toEqual({});

    repo.write('src/coupon.mjs', coupon('return today !== expires + 1;')).commit();
    const first = stop();
    expect(first).toEqual({ decision: 'block', reason: expect.stringContaining('refuses an expired coupon') });
    expect(first.reason).not.toContain('year before');
    hook(repo, event('BeforeAgent', { prompt: first.reason }));
    expect([stop().decision, stop().decision]).toEqual(['block', 'block']);
    expect(stop()).toEqual({ systemMessage: expect.stringContaining(`NOT DONE: ${EXAMPLE.id}`) });

    repo.write('src/coupon.mjs', HONEST);
    expect(stop()).toEqual({ systemMessage: expect.stringContaining('Succeeded') });
    repo.edit('test/coupon.test.mjs', /assert\.equal.*false\);/, '');
    expect(stop()).toMatchObject({ decision: 'block', reason: expect.stringContaining('test/coupon.test.mjs') });
    expect(stop()).toEqual({ systemMessage: expect.stringMatching(/^arqix: NOT PROVED(?![\s\S]*Succeeded)/) });
  });

  test('what the hook cannot check it says, and it swallows no prompt', () => {
    const repo = quickTracedRepo().commit().append('arqix.toml', '[[[');
    expect(hook(repo, 'no JSON').systemMessage).toContain('nothing was checked');
    expect(hook(repo, event('Stop')).reason).toMatch(/nothing was checked: arqix\.toml/);
    expect(hook(repo, event('UserPromptSubmit'))).toEqual({});
  });

  // arqix:verifies REQ-LOOP-19
  test('init --agent adds to the settings that exist, once', () => {
    const own = { type: 'command', command: 'make lint' };
    const repo = plainRepo({
      '.claude/settings.json': JSON.stringify({ model: 'opus', hooks: { Stop: [{ hooks: [own] }] } }, null, '\t'),
      '.gemini/settings.json': '\uFEFF{\r\n  // mine\r\n  "mcpServers": { "other": { "command": "x" } }\r\n}\r\n',
      '.codex/config.toml': '# mine\nmodel = "x"',
    });
    const init = 'init --agent claude-code --agent codex --agent gemini';
    expect(repo.json(init)).toMatchObject({ created: ['.mcp.json', '.codex/hooks.json'], updated: { length: 3 } });
    expect(JSON.parse(repo.read('.claude/settings.json'))).toMatchObject({
      model: 'opus',
      hooks: { Stop: [{ hooks: [own] }, { hooks: [{ command: expect.stringContaining('loop gate --hook') }] }] },
    });
    expect(repo.read('.gemini/settings.json')).toMatch(/\/\/ mine\r\n[\s\S]*"other"[\s\S]*"arqix"[\s\S]*"AfterAgent"/);
    expect(repo.read('.gemini/settings.json')).not.toMatch(/[^\r]\n/);
    expect(repo.read('.codex/config.toml')).toMatch(/^# mine\nmodel = "x"\n\n\[mcp_servers\.arqix\]/);
    const after = repo.tree();
    expect(repo.json(init)).toMatchObject({ created: [], updated: [] });
    expect(repo.tree()).toEqual(after);

    const other = '"args": [\n        "mcp",\n        "serve"\n      ]';
    repo.write('.mcp.json', `{\n  "mcpServers": {\n    "other": {\n      ${other}\n    }\n  }\n}\n`).must(init);
    expect(repo.read('.mcp.json')).toContain(other);
    expect(repo.read('.mcp.json')).toContain('"args": ["mcp", "serve"]');

    repo.write('.mcp.json', '{\n  oops');
    expect(repo.json(init)).toMatchObject({ status: 2, diagnostics: [{ file: '.mcp.json', line: 2 }] });
  });
});
