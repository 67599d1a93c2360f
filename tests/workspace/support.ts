import { status } from "../../lib/git/status.ts";
import type { Sandbox } from "../support/sandbox.ts";

function succeeds(script: string) {
  return new Deno.Command("/bin/sh", { args: ["-c", script] }).outputSync().success;
}

export const HAS_REFTABLE = succeeds("git init -h 2>&1 | grep -q ref-format");
export const HAS_LFS = succeeds("git lfs version");

/** Adds `../<name>`, a new repository with one file, as a submodule of the current folder's. */
export function addSubmodule(name: string) {
  return `git init -q "$HOME/${name}"
    (cd "$HOME/${name}" && echo one >a && git add a && git commit -qm Start)
    git -c protocol.file.allow=always submodule -q add "$HOME/${name}" ${name}
    git commit -qm ${name}`;
}

/** The paths with unstaged edits. */
export async function edited(box: Sandbox, pathspecs: string[] = []) {
  const workspace = box.workspace();
  const entries = await status(workspace, workspace.repository, { pathspecs });
  return entries?.filter(({ unstaged }) => unstaged).map(({ path }) => workspace.relative(path))
    .sort();
}

/** Puts a git first on PATH that runs `script` and then the real one. */
export async function wrapGit(box: Sandbox, script: string) {
  const real = (await box.sh("command -v git")).trim();
  box.write(`${box.top}/bin/git`, `#!/bin/sh\n${script}\nexec '${real}' "$@"\n`);
  Deno.chmodSync(`${box.top}/bin/git`, 0o755);
  box.env.PATH = `${box.top}/bin:${box.env.PATH}`;
}

/** Gives a function that says how many gits have started since it was last called. */
export async function countGits(box: Sandbox) {
  const log = `${box.top}/gits`;
  await wrapGit(box, `printf . >>'${log}'`);
  box.write(log, "");
  return () => {
    const count = box.read(log).length;
    box.write(log, "");
    return count;
  };
}
