import assert from "node:assert/strict";
import { type Driver, type Run, shell, type Workspace, write } from "./rig/mod.ts";

export const ADVICE = "Mind the gap.";
export const REFUSAL = "Folders are made by the build.";
export const FROZEN = "That folder is frozen.";

const POLICY = {
  commands: [
    { name: "no-folders", decision: "deny", program: "mkdir", reason: REFUSAL },
    { name: "gap", decision: "advise", program: "uname", reason: ADVICE },
    { name: "links", decision: "ask", program: "ln", reason: "Links need a second look." },
  ],
  writes: [{ name: "frozen", decision: "deny", paths: ["frozen.txt"], reason: FROZEN }],
};

/** Commits the policy, and runs `apply` for the host with `flags`. */
export const wire = (host: Driver, flags = "") => async (workspace: Workspace) => {
  workspace.write("magus.jsonc", JSON.stringify(POLICY));
  await workspace.sh(`git add magus.jsonc && git commit -qm Policy &&
    magus agent harness apply --id ${host.id} ${flags}`);
};

export const count = (text: string, part: string) => text.split(part).length - 1;

export async function trail({ workspace }: Run) {
  // deno-lint-ignore no-explicit-any
  return JSON.parse(await workspace.sh("magus log -o json")) as any[];
}

/** The test of a host that can do what it needs. */
export const testIf = (isAble: unknown) => isAble ? Deno.test : Deno.test.ignore;

export const GUARDED_SCRIPT = [
  shell("mkdir denied"),
  shell("uname > advised.txt"),
  write("frozen.txt", "thawed\n"),
  write("free.txt", "free\n"),
  // After a here-document, Claude Code leaves the rest of the line an open socket.
  shell("sort <<EOF\nfed\nEOF\ncat; echo reader $((6 * 7))"),
  shell("ln -s free.txt asked"),
];

/** Checks a run of `GUARDED_SCRIPT`. */
export function assertGuarded({ steps, workspace }: Run) {
  const [denied, advised, frozen, free, reader, asked] = steps.map(({ text }) => text);
  assert.ok(!workspace.has("denied"));
  assert.ok(denied!.includes(REFUSAL), denied);
  assert.ok(workspace.has("advised.txt"));
  assert.equal(count(advised!, ADVICE), 1, advised);
  assert.ok(!workspace.has("frozen.txt"));
  assert.ok(frozen!.includes(FROZEN), frozen);
  assert.equal(workspace.read("free.txt"), "free\n");
  assert.doesNotMatch(free!, /magus:/);
  assert.match(reader!, /reader 42/);
  assert.ok(!workspace.has("asked"));
  assert.match(asked!, /second look/);
}

/** What `magus doctor` says about the host, as `status message`. */
export async function doctor(workspace: Workspace, host: Driver) {
  const { checks } = JSON.parse(await workspace.sh("magus doctor -o json || true"));
  return (checks as Record<string, string>[]).filter(({ subject }) => subject === host.id)
    .map(({ status, message }) => `${status} ${message}`).join("\n");
}

/** Puts a shell script on PATH in magus's place, or with none leaves magus off it. */
export function withMagus(workspace: Workspace, script: string | undefined) {
  const folder = `${workspace.root}/bin`;
  workspace.env.PATH = workspace.env.PATH.replace(/^[^:]*/, folder);
  workspace.write(`${workspace.home}/.profile`, `export PATH='${workspace.env.PATH}'\n`);
  if (script === undefined) return;
  workspace.write(`${folder}/magus`, `#!/bin/sh\n${script}\n`);
  Deno.chmodSync(`${folder}/magus`, 0o755);
}
