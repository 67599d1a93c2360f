import { dirname } from "@std/path";
import { attempt } from "../../base/errors.ts";
import { isWithin, seenFrom } from "../../base/paths.ts";
import type { Change, Discard, VcsStep } from "../../effects/effect.ts";
import { gitCommand } from "../../programs/git/command.ts";
import type { Invocation } from "../../shell/invocation.ts";
import { git } from "../../git/git.ts";
import type { Repository } from "../../workspace/repository.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import type { Call } from "../call.ts";

/** The subcommands that write what git has stored over a file. */
const RESTORING = ["checkout", "restore", "checkout-index"];

/** The steps after which git has stored nothing for a file that it had not before, or on disk. */
const SAVING_STEPS: readonly VcsStep["step"][] = ["stage", "commit", "stash", "keep"];

/** Whether git's store may be another by the time that `by` runs than the one magus can look at. */
function isStoreAlteredBefore(by: Invocation, call: Call): boolean {
  const { invocations } = call.line;
  const earlier = invocations.slice(0, invocations.indexOf(by));
  const fetches = (other: Invocation): boolean =>
    other.program === by.program && ["fetch", "remote"].includes(gitCommand(other).subcommand);
  return earlier.some(fetches) ||
    call.effectsOf("vcs").some((step) =>
      earlier.includes(step.by) && !SAVING_STEPS.includes(step.step)
    );
}

/** A file's text or a link's target, as git would store it. */
function contentOf({ disk }: Workspace, path: string): string | undefined {
  return disk.entry(path)?.isSymlink ? attempt(() => Deno.readLinkSync(path)) : disk.text(path);
}

/** Whether `revision` has a file of this name, or with none the index. Nothing if git fails. */
async function isStored(
  workspace: Workspace,
  repository: Repository,
  name: string,
  revision?: string,
): Promise<boolean | undefined> {
  const list = revision === undefined ? ["ls-files"] : ["ls-tree", "--name-only", revision];
  const listing = await git(workspace, repository, [...list, "--", `:(literal)${name}`]);
  return listing === undefined ? undefined : listing !== "";
}

/**
 * Whether restoring `path` would give what is there now; nothing when git cannot say. Contents are
 * compared, because `git status` can be told to overlook a file.
 */
async function restoresTheSame(
  { revision: named, takes }: Discard,
  path: string,
  repository: Repository,
  workspace: Workspace,
): Promise<boolean | undefined> {
  const revision = named ?? (takes.staged ? "HEAD" : undefined);
  if (revision?.startsWith("-")) return undefined;
  const name = seenFrom(repository.root, path);
  const isInSource = await isStored(workspace, repository, name, revision);
  if (isInSource === undefined) return undefined;
  const current = contentOf(workspace, path);
  if (!isInSource) {
    // A file that the source lacks is deleted if it is tracked, and otherwise left alone.
    return !workspace.disk.exists(path) || await isStored(workspace, repository, name) === false;
  }
  const stored = await git(workspace, repository, [
    "cat-file",
    "blob",
    `${revision ?? ""}:${name}`,
  ]);
  return stored !== undefined &&
    stored.replaceAll("\r\n", "\n") === current?.replaceAll("\r\n", "\n");
}

/** Whether the discard would leave `path` as it is; nothing when that cannot be seen. */
async function spares(discard: Discard, path: string, call: Call): Promise<boolean | undefined> {
  const { workspace } = call;
  const { by, repository } = discard;
  if (!repository || isStoreAlteredBefore(by, call)) return undefined;
  if (workspace.repositoryAt(dirname(path))?.root !== repository.root) return undefined;
  const { subcommand } = gitCommand(by);
  if (RESTORING.includes(subcommand)) return restoresTheSame(discard, path, repository, workspace);
  if (subcommand !== "clean") return undefined;
  return !workspace.disk.exists(path) ||
    await isStored(workspace, repository, seenFrom(repository.root, path));
}

/** Whether a git command that reaches `file` would leave it as it is. */
export async function gitLeavesUnchanged(
  { by, target }: Change,
  file: string,
  call: Call,
): Promise<boolean> {
  const { disk } = call.workspace;
  // Git may be given the file that a guarded link leads to.
  const path = isWithin(file, target.path!) ? file : disk.real(file);
  const discard = call.effectsOf("discard").find((effect) => effect.by === by);
  const isSpared = discard && await spares(discard, path, call);
  // In doubt, a file counts as changed if it is there or the command names it.
  return isSpared ?? (!disk.exists(path) && path !== target.path);
}
