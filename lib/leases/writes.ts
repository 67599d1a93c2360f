import { childOf, isBeneath, seenFrom } from "../base/paths.ts";
import { oneOf } from "../base/text.ts";
import type { Change, Discard } from "../effects/effect.ts";
import { reaches } from "../effects/targets.ts";
import { covers, isTaken } from "../loss/timeline.ts";
import { isOutputFolder } from "../loss/zones.ts";
import type { Call } from "../rules/call.ts";
import { statusWithin } from "../workspace/status.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { leasePath } from "./checkout.ts";
import type { Write } from "./grade.ts";

/** What one change comes to, file by file. */
export interface Reach {
  readonly change: Change;
  readonly writes: readonly Write[];
  /** There may be more, which magus cannot see or had no time to list. */
  readonly isPartial: boolean;
}

interface Listing {
  readonly paths: readonly string[];
  readonly complete: boolean;
}

const MAX_FILES_LISTED = 10_000;

const makesFiles = oneOf("create edit replace empty revert copy");

/** The files that git would really put back, which are only those that have changed. */
async function discarded(
  { repository, takes, targets }: Discard,
  folder: string,
  workspace: Workspace,
): Promise<Listing | undefined> {
  const entries = repository && await statusWithin(workspace, repository, [folder], takes.ignored);
  const taken = entries?.filter((entry) =>
    isTaken(entry, takes) && targets.some((target) => covers(target, true, entry))
  );
  return taken && { paths: taken.map(({ path }) => path), complete: true };
}

/** Where the files of a copied or moved folder land. */
function landed(from: string, to: string, { disk }: Workspace): Listing {
  const { paths, complete } = disk.files(from, MAX_FILES_LISTED);
  return { paths: paths.map((path) => childOf(to, seenFrom(from, path))), complete };
}

function beneath({ target, recursive, how }: Change, folder: string, { disk }: Workspace): Listing {
  // Formatters and git leave build output and dependencies alone.
  const spares = (name: string): boolean =>
    name === ".git" || ((how === "edit" || how === "git") && isOutputFolder(name));
  const { paths, complete } = disk.files(folder, MAX_FILES_LISTED, (name) => !spares(name));
  return { paths: paths.filter((path) => reaches(target, recursive, path)), complete };
}

/** The files that a change to a whole folder concerns; nothing when it is a change to one path. */
async function filesOf(change: Change, path: string, call: Call): Promise<Listing | undefined> {
  const { workspace } = call;
  const { target, source, how, by } = change;
  if (source?.path !== undefined && !source.select && workspace.disk.isFolder(source.path)) {
    const copied = landed(source.path, path, workspace);
    return { ...copied, paths: copied.paths.filter((file) => reaches(target, true, file)) };
  }
  if (!target.select && !workspace.disk.entry(path)?.isDirectory) return undefined;
  if (!target.select && !change.recursive && how !== "edit") return { paths: [], complete: true };
  const discard = how === "git" ? call.effectsOf("discard").find((it) => it.by === by) : undefined;
  // Paths checked out of another commit change whether they had changed or not.
  const onlyChanged = discard && (discard.whole || /^(HEAD|@)$/.test(discard.revision ?? "HEAD"));
  return (onlyChanged && await discarded(discard, path, workspace)) ||
    beneath(change, path, workspace);
}

/** Whether a change that reaches no file still does something to the folder itself. */
function touchesFolder({ how, target, source }: Change, exists: boolean): boolean {
  if (source || !exists) return how !== "git" && (!target.select || makesFiles(how));
  return how !== "git" && how !== "create" && !target.select && (target.named || !makesFiles(how));
}

/** Works out which of the workspace's paths a change would write. */
export async function reachOf(change: Change, call: Call): Promise<Reach> {
  const { workspace, line } = call;
  const { target, how, source } = change;
  if (target.path === undefined) return { change, writes: [], isPartial: !target.remote };
  // Of a change to a folder above the workspace, the part within it is graded.
  const path = !source && isBeneath(workspace.root, target.path) ? workspace.root : target.path;
  const matchesNothing = target.pattern && !makesFiles(how) && !workspace.disk.exists(path);
  const own = matchesNothing ? undefined : leasePath(workspace, path);
  if (own === undefined) return { change, writes: [], isPartial: false };

  const files = await filesOf(change, path, call);
  if (!files) {
    return { change, writes: [{ path: own, isFolder: line.made.has(path) }], isPartial: false };
  }
  const writes: Write[] = files.paths.map((file) => ({
    path: own === "." ? seenFrom(path, file) : childOf(own, seenFrom(path, file)),
  }));
  if (
    writes.length === 0 && path === target.path &&
    touchesFolder(change, workspace.disk.exists(path))
  ) {
    writes.push({ path: own, isFolder: true });
  }
  return { change, writes, isPartial: !files.complete };
}
