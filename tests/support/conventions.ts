import assert from "node:assert/strict";
import type { Sandbox } from "./sandbox.ts";

/** Names that a careless suggestion would split, expand or take for an option. */
export const AWKWARD_NAMES = [
  "two words.txt",
  'it\'s "here"!.txt',
  "$(touch made) `id`.txt",
  "[id]*.txt",
  "-n.txt",
  ":colon.txt",
  "back\\slash.txt",
  "line\nbreak.txt",
  "naïve #1.txt",
];

/** What one rule says of a command, if anything. */
export async function ruling(box: Sandbox, rule: string, command: string, cwd = ".") {
  return (await box.judge(command, cwd)).rulings.find((found) => found.rule === rule);
}

/** The rule's first suggestion, once it is shown to parse and to pass the guard. */
export async function suggestion(box: Sandbox, rule: string, command: string, cwd = ".") {
  const run = (await ruling(box, rule, command, cwd))?.next?.[0];
  if (run === undefined) return undefined;
  assert.equal((await box.run("bash", ["-n", "-c", run])).code, 0, `${run} does not parse`);
  const again = await box.judge(run, cwd);
  assert.match(again.decision, /pass|advise/, run);
  assert.ok(!again.rulings.some((found) => found.rule === rule), `${run} is caught again`);
  return run;
}

/** Checks a table of commands and their suggestions, where `null` means that the rule is quiet. */
export async function assertSuggestions(
  box: Sandbox,
  rule: string,
  table: Record<string, string | null>,
  cwd = ".",
) {
  for (const [command, expected] of Object.entries(table)) {
    if (expected === null) assert.equal(await ruling(box, rule, command, cwd), undefined, command);
    else assert.equal(await suggestion(box, rule, command, cwd), expected, command);
  }
}

/** Runs a line with `program` replaced by a stand-in, and gives its folder and arguments. */
export async function argumentsSeen(box: Sandbox, program: string, line: string) {
  const bin = `${box.top}/bin`;
  box.write(`${bin}/${program}`, `#!/bin/sh\nprintf '%s\\0' "$PWD" "$@"\n`);
  Deno.chmodSync(`${bin}/${program}`, 0o755);
  const { stdout } = await box.run("bash", ["-c", line], {
    env: { PATH: `${bin}:${box.env.PATH}` },
  });
  const [folder, ...args] = stdout.split("\0").slice(0, -1);
  return { folder, args };
}
