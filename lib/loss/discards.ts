import { dirname } from "@std/path";
import { remember } from "../base/memo.ts";
import { ancestry, childOf, isBeneath, isWithin, seenFrom } from "../base/paths.ts";
import { type Change, type Discard, EVERYTHING, type Target } from "../effects/effect.ts";
import { reaches } from "../effects/targets.ts";
import { git } from "../git/git.ts";
import type { Repository } from "../workspace/repository.ts";
import type { StatusEntry } from "../git/status.ts";
import type { Workspace } from "../workspace/workspace.ts";
import type { Assessment } from "./assessment.ts";
import { indexEntries, workIn, workInFile } from "./entries.ts";
import { exposedEntries, mayChangeRules } from "./ignore_rules.ts";
import type { DiscardLoss, LostFile, Unseen } from "./loss.ts";
import { covers, isTaken } from "./timeline.ts";

/** A status entry as the command will find it, and the target that leads to it. */
interface Reached {
  readonly target: Target;
  readonly entry: StatusEntry;
  /** It is ignored now, and untracked by the time the command runs. */
  readonly exposed?: boolean;
}

/** The untracked files that checking out `revision` by force would write over. */
async function inTheWay(
  revision: string,
  untracked: readonly StatusEntry[],
  repository: Repository,
  workspace: Workspace,
): Promise<StatusEntry[]> {
  const candidates = untracked.filter(({ path }) => !path.includes("\n"));
  if (candidates.length === 0 || /^(HEAD|@)$|\s/.test(revision)) return [];
  const commit = revision === "-" ? "@{-1}" : revision;
  const stdin = candidates.map(({ path }) => `${commit}:${seenFrom(repository.root, path)}\n`).join(
    "",
  );
  const answers =
    (await git(workspace, repository, ["cat-file", "--batch-check=%(objecttype)"], { stdin }))
      ?.split("\n");
  return candidates.filter((_, index) => /^(blob|tree)$/.test(answers?.[index] ?? ""));
}

/** Without `-d`, `git clean` leaves alone a folder in which git tracks nothing. */
async function inTrackedFolders(
  reached: Reached[],
  repository: Repository,
  workspace: Workspace,
): Promise<Reached[]> {
  if (reached.every(({ target, entry }) => dirname(entry.path) === target.path)) return reached;
  const listed = await git(workspace, repository, [
    "ls-files",
    "-z",
    "--others",
    "--directory",
    "--exclude-standard",
  ]);
  const untracked = new Set(
    listed?.split("\0").filter((name) => name.endsWith("/"))
      .map((name) => childOf(repository.root, name.slice(0, -1))),
  );
  return reached.filter(({ target, entry }) =>
    !ancestry(entry.path).some((folder) => untracked.has(folder) && isBeneath(folder, target.path!))
  );
}

/** The status entries at the discard's targets; nothing when git cannot say. */
async function reachedBy(
  discard: Discard,
  repository: Repository,
  assessment: Assessment,
): Promise<Reached[] | undefined> {
  const { by, takes, takesIgnoredParent } = discard;
  const { workspace, timeline } = assessment;
  // An operand that we cannot work out could be any path, so it is safe only when they all are.
  const targets = discard.targets
    .map((target) =>
      target.path === undefined ? { ...target, path: repository.root, named: false } : target
    )
    .filter(({ path }) =>
      isWithin(path!, repository.root) &&
      (workspace.disk.exists(path!) || takes.staged || takesIgnoredParent)
    );
  const mayExpose = takes.untracked && !takes.ignored && mayChangeRules(by, repository, assessment);
  const paths = targets.map(({ path }) => path!);
  const index = await indexEntries(
    workspace,
    repository,
    paths,
    Boolean(takes.ignored || mayExpose),
  );
  if (!index) return undefined;

  const reached = targets.flatMap((target) =>
    index(target.path!).flatMap((current): Reached[] => {
      const entry = timeline.entryBefore(by, repository, current);
      if (!entry) return [];
      const isWidened = takesIgnoredParent && entry.ignored &&
        (isWithin(target.path!, entry.path) || (entry.folder && target.select));
      return [{
        target: isWidened ? { ...target, path: entry.path, select: undefined } : target,
        entry,
      }];
    })
  );
  if (!mayExpose) return reached;
  const ignored = reached.map(({ entry }) => entry).filter((entry) => entry.ignored);
  const exposed = await exposedEntries(ignored, by, repository, assessment);
  return reached.map((each) => ({ ...each, exposed: exposed.has(each.entry) }));
}

function isSubmodule({ folder, untracked, ignored }: StatusEntry): boolean {
  return folder && !untracked && !ignored;
}

function isDiscarded({ target, entry, exposed }: Reached, discard: Discard): boolean {
  const seen = exposed ? { ...entry, ignored: false, untracked: true } : entry;
  const isOfItsKind = isSubmodule(entry) ? discard.inSubmodules : isTaken(seen, discard.takes);
  if (!isOfItsKind || !(target.state?.(seen) ?? true)) return false;
  if (entry.ignored && entry.folder) return true;
  if (entry.hiddenBy === "skip-worktree" && !entry.staged && !discard.copiesPaths) return false;
  if (entry.untracked && entry.folder && !discard.takesRepositories) return false;
  return reaches(target, true, entry.path, entry.folder);
}

async function lostIn(
  { target, entry, exposed }: Reached,
  discard: Discard,
  repository: Repository,
  workspace: Workspace,
): Promise<LostFile[]> {
  const inRepositories = discard.takesRepositories ? EVERYTHING : undefined;
  const work = await workIn(entry, repository, {
    aimedAt: target.path!,
    takesPath: (path) =>
      isSubmodule(entry) || (reaches(target, true, path) && !discard.spares?.(path)),
    nested: isSubmodule(entry) ? discard.inSubmodules : inRepositories,
    exposed,
  }, workspace);
  // An untracked file that is removed by its name is one that the caller has in mind.
  return work.filter(({ path, kind }) =>
    !(kind === "untracked" && target.named && target.path === path)
  );
}

/** The untracked files that a commit's files are written over. */
async function overwritten(
  reached: readonly Reached[],
  { takes, revision }: Discard,
  repository: Repository,
  workspace: Workspace,
): Promise<StatusEntry[]> {
  const untracked = reached
    .filter(({ target, entry }) => entry.untracked && covers(target, true, entry))
    .map(({ entry }) => entry);
  // `git rm --cached` leaves a file that is both deleted and untracked, which HEAD writes over.
  const unlisted = new Set(
    reached.filter(({ entry }) => entry.deleted && entry.staged && takes.staged)
      .map(({ entry }) => entry.path),
  );
  return [
    ...untracked.filter(({ path }) => unlisted.has(path)),
    ...revision ? await inTheWay(revision, untracked, repository, workspace) : [],
  ];
}

async function lookInto(discard: Discard, assessment: Assessment): Promise<DiscardLoss> {
  const { by, repository } = discard;
  const { workspace, timeline, spared } = assessment;
  const nothing = { discard, files: [], touched: [] };
  const unseen = (why: Unseen): DiscardLoss => ({ ...nothing, unseen: why });
  if (by.place === "remote") return unseen("remote");
  if (!repository) return unseen(discard.outsideRepository ? "no git" : "unknown");
  if (repository.bare) return nothing;
  if (timeline.hasPoppedStash(by, repository)) return unseen("popped stash");
  const reached = await reachedBy(discard, repository, assessment);
  if (!reached) return unseen("no git");

  let discarded = reached.filter((each) => isDiscarded(each, discard));
  if (discard.sparesFolders) discarded = await inTrackedFolders(discarded, repository, workspace);
  const replaced = await overwritten(reached, discard, repository, workspace);
  const lost = replaced.map((entry) => workInFile(entry, workspace));
  for (const each of discarded) lost.push(await lostIn(each, discard, repository, workspace));
  const touched = discarded.map(({ target, entry }) =>
    isBeneath(target.path!, entry.path) ? target.path! : entry.path
  );
  return {
    discard,
    files: await spared.without(
      lost.flat().filter(({ path }) => !timeline.isCopiedAway(path, by)),
      {
        by,
        takesStaged: discard.takes.staged,
        // A habit of clearing the whole tree will one day meet someone else's work.
        mayBeOwn: () => !discard.whole,
      },
    ),
    touched: [...new Set([...touched, ...replaced.map(({ path }) => path)])],
  };
}

/**
 * git refuses to remove an edited file unless it is forced. It does not check a conflicted one, or
 * one that it assumes is unchanged, so each command's removals are a discard of those.
 */
export function uncheckedRemovals(changes: readonly Change[], workspace: Workspace): Discard[] {
  const state: Target["state"] = ({ conflicted, hiddenBy }) =>
    conflicted || hiddenBy === "assume-unchanged";
  const targetsBy = new Map<Discard["by"], Target[]>();
  for (const { removes, by, target } of changes) {
    if (removes && by && target.path) remember(targetsBy, by, () => []).push({ ...target, state });
  }
  return [...targetsBy].map(([by, targets]) => ({
    kind: "discard",
    by,
    repository: workspace.repositoryAt(targets[0]!.path!),
    targets,
    takes: { staged: true, unstaged: true },
    whole: false,
    incidental: true,
  }));
}

/** What a version control command would throw away, or why magus cannot tell. */
export async function discardLoss(discard: Discard, assessment: Assessment): Promise<DiscardLoss> {
  const loss = await lookInto(discard, assessment);
  const isGuess = loss.unseen === "unknown" ||
    discard.targets.some(({ path }) => path === undefined);
  const isExcused = discard.incidental
    ? loss.unseen !== undefined
    : isGuess && await assessment.isInTrustedScript(discard.by);
  return isExcused ? { discard, files: [], touched: [] } : loss;
}
