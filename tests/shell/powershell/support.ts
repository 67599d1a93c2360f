import assert from "node:assert/strict";
import { judge } from "../../../lib/judge.ts";
import type { Workspace } from "../../../lib/workspace/workspace.ts";
import type { Sandbox } from "../../support/sandbox.ts";

/** Judges a command that the host has labelled as PowerShell. */
export function judgePowerShell(command: string, workspace: Workspace) {
  const action = { kind: "command", command, powershell: true } as const;
  const request = { action, cwd: workspace.cwd, caller: {}, abilities: {}, hooked: false };
  return judge({ ...request, phase: "before" }, workspace);
}

/**
 * Checks a table with a heading for each rule, or `pass`, and under it the commands for which that
 * rule speaks first. `⏎` stands for a line break.
 */
export async function checkTable(box: Sandbox, table: string, judgeLine = judgePowerShell) {
  const workspace = box.workspace(".", true);
  const wrong: string[] = [];
  let expected = "";
  for (const row of table.split("\n").map((each) => each.trim()).filter(Boolean)) {
    if (/^[a-z-]+:$/.test(row)) {
      expected = row.slice(0, -1);
      continue;
    }
    const { rulings: [first] } = await judgeLine(row.replaceAll("⏎", "\n"), workspace);
    const found = first?.rule ?? "pass";
    if (found !== expected) wrong.push(`${row} => ${found}, not ${expected} (${first?.message})`);
  }
  assert.equal(wrong.join("\n"), "");
}
