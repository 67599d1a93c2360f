// The hook calls that are timed. The first argument names a file with one {"command": "..."} a line.
import { existsSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { Random } from "../support/random.ts";
import { BINARY, type Sandbox } from "../support/sandbox.ts";
import type { Entrant } from "./stopwatch.ts";

export const ROUNDS = Number(Deno.env.get("ROUNDS") ?? 200);
export const HOOK = ["hook", "--agent-name", "claude-code"];

if (!Deno.args[0]) throw new Error("Name a corpus: make bench CORPUS=commands.jsonl");
export const corpusPath = resolve(Deno.args[0]);
export const commands: string[] = new Random().shuffled(
  Deno.readTextFileSync(corpusPath).trim().split("\n").map((line) => JSON.parse(line).command),
);

/** Runs a bundle on Deno 2.9, with the V8 flags that its build wrote beside it. */
export function denoRun(bundle: string) {
  const file = `${dirname(bundle)}/v8-flags`;
  const flags = existsSync(file) ? [`--v8-flags=${Deno.readTextFileSync(file).trim()}`] : [];
  return [Deno.execPath(), "run", "--no-config", "--allow-all", ...flags, bundle];
}

export const event = (box: Sandbox, tool_name: string, tool_input: object) => ({
  hook_event_name: "PreToolUse",
  session_id: "bench",
  cwd: box.repo,
  tool_name,
  tool_input,
});

export const shellEvent = (box: Sandbox, round: number) =>
  event(box, "Bash", { command: commands[round % commands.length] });

export const hooked = (box: Sandbox, ...argv: string[]): Entrant => ({
  box,
  argv: () => argv,
  stdin: (round) => JSON.stringify(shellEvent(box, round)),
});

export const plain = (box: Sandbox, ...argv: string[]): Entrant => ({
  box,
  argv: () => argv,
  codes: [0, 1, 2],
});

export const given = (box: Sandbox, input: object, ...flags: string[]): Entrant => ({
  box,
  argv: () => [BINARY, ...HOOK, ...flags],
  stdin: () => JSON.stringify(input),
});
