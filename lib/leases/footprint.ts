import { childOf, isBeneath, seenFrom } from "../base/paths.ts";
import { oneOf } from "../base/text.ts";
import type { Change, Discard } from "../effects/effect.ts";
import { reaches } from "../effects/targets.ts";
import { anyCovers, isTaken } from "../loss/timeline.ts";
import { isOutputFolder } from "../loss/zones.ts";
import { statusWithin } from "../git/status.ts";
import type { Workspace } from "../workspace/workspace.ts";
import type { GradedCall } from "./call.ts";
import { checkoutRoots, locate } from "./checkout.ts";
import type { Write } from "./grade.ts";

/** What one change comes to in one checkout, file by file. */
export interface Footprint {
  readonly change: Change;
  /** The file or folder that the change names there. Absent when it is unknown. */
  readonly top?: Write;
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
async function discardedFiles(
  { repository, takes, targets }: Discard,
  folder: string,
  workspace: Workspace,
): Promise<Listing | undefined> {
  const entries = repository && await statusWithin(workspace, repository, [folder], takes.ignored);
  const taken = entries?.filter((entry) => isTaken(entry, takes) && anyCovers(targets, entry));
  return taken && { paths: taken.map(({ path }) => path), complete: true };
}

/** Where the files of a copied or moved folder land. */
function copiedFiles(from: string, to: string, { disk }: Workspace): Listing {
  const { paths, complete } = disk.files(from, MAX_FILES_LISTED);
  return { paths: paths.map((path) => childOf(to, seenFrom(from, path))), complete };
}

function filesBeneath(
  { target, recursive, how }: Change,
  folder: string,
  { disk }: Workspace,
): Listing {
  // Formatters and git leave build output and dependencies alone.
  const spares = (name: string): boolean =>
    name === ".git" || ((how === "edit" || how === "git") && isOutputFolder(name));
  const { paths, complete } = disk.files(folder, MAX_FILES_LISTED, (name) => !spares(name));
  return { paths: paths.filter((path) => reaches(target, recursive, path)), complete };
}

/** The files that a change to a whole folder concerns; nothing when it is a change to one path. */
async function filesOf(
  change: Change,
  path: string,
  call: GradedCall,
): Promise<Listing | undefined> {
  const { workspace } = call;
  const { target, source, how, by } = change;
  if (source?.path !== undefined && !source.select && workspace.disk.isFolder(source.path)) {
    const copied = copiedFiles(source.path, path, workspace);
    return { ...copied, paths: copied.paths.filter((file) => reaches(target, true, file)) };
  }
  if (!target.select && !workspace.disk.entry(path)?.isDirectory) return undefined;
  if (!target.select && !change.recursive && how !== "edit") return { paths: [], complete: true };
  const discard = how === "git" ? call.effectsOf("discard").find((it) => it.by === by) : undefined;
  // Paths that are removed, or checked out of another commit, change whether they had or not.
  const onlyChanged = discard && !change.removes &&
    (discard.whole || /^(HEAD|@)$/.test(discard.revision ?? "HEAD"));
  return (onlyChanged && await discardedFiles(discard, path, workspace)) ||
    filesBeneath(change, path, workspace);
}

/** Whether a change that reaches no file still does something to the folder itself. */
function touchesFolder({ how, target, source }: Change, exists: boolean): boolean {
  if (source || !exists) return how !== "git" && (!target.select || makesFiles(how));
  return how !== "git" && how !== "create" && !target.select && (target.named || !makesFiles(how));
}

async function footprintAt(
  path: string,
  change: Change,
  call: GradedCall,
): Promise<Footprint | undefined> {
  const { workspace, line } = call;
  const { target, how } = change;
  const matchesNothing = target.pattern && !makesFiles(how) && !workspace.disk.exists(path);
  const top = matchesNothing ? undefined : locate(workspace, path);
  if (!top) return undefined;

  const files = await filesOf(change, path, call);
  if (!files) {
    // What is absent may be either, and `rm -rf dist` has to match an ignored `dist/`.
    const isFolder = line.made.has(path) || (how === "delete" && !workspace.disk.exists(path));
    return { change, top, writes: [{ ...top, isFolder }], isPartial: false };
  }
  const writes = files.paths.map((file): Write => {
    const inner = seenFrom(path, file);
    return { ...top, path: top.path === "." ? inner : childOf(top.path, inner) };
  });
  const isFolderAlone = writes.length === 0 && path === target.path;
  if (isFolderAlone && touchesFolder(change, workspace.disk.exists(path))) {
    writes.push({ ...top, isFolder: true });
  }
  return { change, top, writes, isPartial: !files.complete };
}

/** Where to grade a change. Of a folder that holds checkouts, only the checkouts count. */
function gradedPaths(path: string, { source }: Change, workspace: Workspace): string[] {
  if (locate(workspace, path)) return [path];
  if (source || !workspace.disk.isFolder(path)) return [];
  return checkoutRoots(workspace).filter((root) => isBeneath(root, path));
}

/** Works out which of the repository's paths a call would write. */
export async function footprintsOf(call: GradedCall): Promise<Footprint[]> {
  const footprints: Footprint[] = [];
  for (const change of call.effectsOf("change")) {
    const { path, remote } = change.target;
    if (path === undefined) {
      if (!remote) footprints.push({ change, writes: [], isPartial: true });
      continue;
    }
    for (const graded of gradedPaths(path, change, call.workspace)) {
      call.workspace.checkDeadline();
      const footprint = await footprintAt(graded, change, call);
      if (footprint) footprints.push(footprint);
    }
  }
  return footprints;
}
