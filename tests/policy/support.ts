import assert from "node:assert/strict";
import { judge } from "../../lib/judge.ts";
import type { Action } from "../../lib/request.ts";
import { Sandbox } from "../support/sandbox.ts";

export const USER = "../../.config/magus";
export const ORGANISATION = "../../../organisation";

type Files = Record<string, string | object>;

export function put(box: Sandbox, files: Files) {
  for (const [path, content] of Object.entries(files)) {
    box.write(path, typeof content === "string" ? content : JSON.stringify(content));
  }
}

/** A repository with a script that destroys volumes, an edit and two secrets. `files` are committed. */
export async function layeredBox(files: Files = {}) {
  const box = Sandbox.bare();
  box.env.MAGUS_ORGANISATION_DIR = `${box.top}/organisation`;
  put(box, {
    ".gitignore": ".env\n",
    ".env": "TOKEN=abc\n",
    "fixtures/.env": "TOKEN=test\n",
    "exports/customers.csv": "name\n",
    "scripts/test.sh": "#!/bin/sh\ndocker compose down -v\n",
    "src/app.ts": "",
    ...files,
  });
  await box.sh(
    "git init -q -b main && git add -A && git commit -qm Start && echo edit > src/app.ts",
  );
  return box;
}

export function judgeAction(box: Sandbox, action: Action | string, workspace = box.workspace()) {
  if (typeof action === "string") return box.judge(action, workspace);
  const request = { action, cwd: workspace.cwd, caller: {}, abilities: {}, hooked: false };
  return judge({ ...request, phase: "before" }, workspace);
}

/** `decision rule layer` of the strictest stop, or `runs`. */
export async function outcome(box: Sandbox, action: Action | string) {
  const { rulings: [first] } = await judgeAction(box, action);
  if (!first || first.decision === "advise") return "runs";
  return `${first.decision} ${first.rule} ${first.layer}`;
}

/** Checks a table of commands at once, so that a failure shows every line that is wrong. */
export async function outcomes(box: Sandbox, table: Record<string, string>) {
  const found: Record<string, string> = {};
  for (const command of Object.keys(table)) found[command] = await outcome(box, command);
  assert.deepEqual(found, table);
}
