import { basename, dirname } from "@std/path";
import { remember } from "../base/memo.ts";
import { isWithin } from "../base/paths.ts";
import { type Change, EVERYTHING } from "../effects/effect.ts";
import { hasSecretName, isSecretFile } from "../secrets/files.ts";
import { reaches } from "../effects/targets.ts";
import type { Repository } from "../workspace/repository.ts";
import type { Workspace } from "../workspace/workspace.ts";
import type { Assessment } from "./assessment.ts";
import { isCache, isSpelledAsCache } from "./caches.ts";
import { copyDestroys } from "./copies.ts";
import { criticalLoss } from "./critical.ts";
import { isDatabase } from "./data.ts";
import { type EntryIndex, indexEntries, workIn } from "./entries.ts";
import { type ChangeLoss, isLosing, type LostFile, type Unseen } from "./loss.ts";
import { isProfile } from "./profiles.ts";
import { checkoutRoots, isOutputFolder, zoneOf } from "./zones.ts";

/** How many entries of a folder outside any repository are looked at. */
const WALK_ENTRIES = 2000;

/** Why a change to a path that cannot be looked up is stopped, if it is. */
function unseenLoss(change: Change): Unseen | undefined {
  const { how, target: { shown: operand, remote } } = change;
  const destroys = how === "delete" || how === "revert" || (how === "empty" && change.wipes);
  const replacesSecret = remote && how !== "move" && how !== "mode" && hasSecretName(operand);
  const isTemp = /^\/(var\/)?tmp\/(?!.*\.\.)./.test(operand);
  if (!(destroys || replacesSecret) || isTemp || isSpelledAsCache(operand)) return undefined;
  return remote ? "remote" : "unknown";
}

async function lostInRepository(
  change: Change,
  repository: Repository,
  index: EntryIndex,
  { workspace, timeline }: Assessment,
): Promise<LostFile[]> {
  const { target, recursive, how, by } = change;
  const aimedAt = target.path!;
  const takesPath = (path: string): boolean => reaches(target, recursive, path);
  const entries = index(aimedAt)
    .flatMap((entry) => timeline.entryBefore(by, repository, entry) ?? [])
    .filter((entry) => target.state?.(entry) ?? true);
  const lost: LostFile[][] = [];
  // A home folder kept in git ignores nearly everything, and none of that is build output.
  const isHome = isWithin(workspace.home, repository.root);
  if (isHome && entries.some(({ ignored }) => ignored)) {
    lost.push([...unversioned(change, workspace).files]);
  }
  for (const entry of entries.filter(({ ignored }) => !(isHome && ignored))) {
    lost.push(
      await workIn(entry, repository, { aimedAt, takesPath, nested: EVERYTHING }, workspace),
    );
  }
  // An untracked file that is removed by its name is one that the caller has in mind.
  const isNamed = how === "delete" && target.named;
  return lost.flat().filter(({ path, kind }) =>
    !(isNamed && kind === "untracked" && path === aimedAt)
  );
}

/** What a change takes where no repository can say what is saved: every file with something in it. */
function unversioned(change: Change, workspace: Workspace): ChangeLoss {
  const { disk } = workspace;
  const { target, recursive, how } = change;
  const root = target.path!;
  if (isCache(root, workspace)) return { change, files: [] };
  const { paths, complete } = disk.entry(root)?.isDirectory
    ? disk.files(root, WALK_ENTRIES, (name) => !isSpelledAsCache(name))
    : { paths: [root], complete: true };
  const kindOf = (path: string): LostFile["kind"] => {
    if (isSecretFile(disk, path)) return "secret";
    if (path === root && isProfile(path, workspace)) return "profile";
    return path === root && isDatabase(path, disk) ? "data" : "unversioned";
  };
  const files = paths
    .filter((path) =>
      reaches(target, recursive, path) && disk.entry(path)?.size !== 0 && !isCache(path, workspace)
    )
    .map((path): LostFile => ({ path, kind: kindOf(path) }));
  const isUnsure = !complete && files.length === 0 && how === "delete";
  return { change, files, unseen: isUnsure ? "too large" : undefined };
}

/** A change's targets, with one more for each other worktree that it would take as a whole. */
function withWorktrees(change: Change, workspace: Workspace): Change[] {
  const { target, recursive, how } = change;
  const taken = checkoutRoots(workspace).filter((root) =>
    how === "delete" && root !== target.path && isWithin(root, target.path ?? "\0") &&
    (recursive || target.select)
  );
  return [change, ...taken.map((path) => ({ ...change, target: { ...target, path } }))];
}

/** The repository that can say whether a path's content is saved. */
function repositoryToAsk(
  { target: { path }, how }: Change,
  workspace: Workspace,
): Repository | undefined {
  const zone = zoneOf(path!, workspace);
  const repository = workspace.repositoryAt(
    checkoutRoots(workspace).includes(path!) ? path! : dirname(path!),
  );
  // Outside the workspace, git is asked only whether a build folder is ignored.
  const isAskable = zone === "workspace" || (how === "delete" && isOutputFolder(basename(path!)));
  return isAskable && !repository?.bare ? repository : undefined;
}

function mayLose(change: Change, workspace: Workspace): boolean {
  const { how, recursive, by, target: { path, select } } = change;
  const { disk } = workspace;
  const entry = disk.entry(path!);
  if (!entry || how === "mode" || how === "move" || (zoneOf(path!, workspace) === "temp")) {
    return false;
  }
  if (by?.absent.some((absent) => disk.real(absent) === path)) return false;
  // New content is an edit, except to a secret, a database or a profile.
  if (how === "replace") {
    return isSecretFile(disk, path!) || isDatabase(path!, disk) || isProfile(path!, workspace);
  }
  if (entry.isDirectory) return recursive || select !== undefined;
  return (entry.isFile || entry.isSymlink) && (select?.(path!, false) ?? true);
}

/** The loss that needs no look at any file: something critical, or a target that cannot be seen. */
async function evidentLoss(
  change: Change,
  assessment: Assessment,
): Promise<ChangeLoss | undefined> {
  const { workspace, spared } = assessment;
  const { path } = change.target;
  const critical = criticalLoss(change, workspace);
  if (critical) {
    // Any other kind is no less critical for an agent's having written to it.
    const mayBeOwn = critical.kind === "system path" || critical.kind === "git history";
    if (!mayBeOwn || path === undefined || !await spared.isOwnWork(path)) {
      return { change, critical, files: [] };
    }
    spared.ownWork.add(path);
    return undefined;
  }
  const unseen = path === undefined ? unseenLoss(change) : undefined;
  return unseen && !await assessment.isInTrustedScript(change.by)
    ? { change, unseen, files: [] }
    : undefined;
}

/** What `changes` would lose, with one question to the repository that they are all in. */
async function lookedUpLosses(
  changes: readonly Change[],
  repository: Repository | undefined,
  assessment: Assessment,
): Promise<ChangeLoss[]> {
  const { workspace, timeline, spared } = assessment;
  const index = repository &&
    await indexEntries(workspace, repository, changes.map(({ target }) => target.path!), true);
  const losses: ChangeLoss[] = [];
  for (const change of changes) {
    workspace.checkDeadline();
    const path = change.target.path!;
    const isOurs = zoneOf(path, workspace) === "workspace";
    const isAnswered = index &&
      (isOurs || index(path).some((entry) => entry.ignored && isWithin(path, entry.path)));
    const found: ChangeLoss = isAnswered
      ? { change, files: await lostInRepository(change, repository, index, assessment), repository }
      : unversioned(change, workspace);
    const destroyed: LostFile[] = [];
    for (const file of found.files) {
      if (timeline.isCopiedAway(file.path, change.by)) continue;
      if (change.how !== "copy" || await copyDestroys(change, file, assessment)) {
        destroyed.push(file);
      }
    }
    const files = await spared.without(destroyed, { by: change.by });
    const unseen = files.length > 0 && isOurs && !index ? "no git" : found.unseen;
    losses.push({ ...found, files, unseen });
  }
  return losses.filter(isLosing);
}

/** What deletes and overwrites would lose. */
export async function changeLosses(
  changes: readonly Change[],
  assessment: Assessment,
): Promise<ChangeLoss[]> {
  const { workspace, timeline, isDisposable } = assessment;
  const evident: ChangeLoss[] = [];
  const byRepository = new Map<string | undefined, Change[]>();
  for (const given of changes.flatMap((change) => [change, ...timeline.movedInto(change)])) {
    workspace.checkDeadline();
    const loss = await evidentLoss(given, assessment);
    if (loss) evident.push(loss);
    if (loss || given.target.path === undefined || isDisposable(given.target.path)) continue;
    for (
      const change of withWorktrees(given, workspace).filter((each) => mayLose(each, workspace))
    ) {
      remember(byRepository, repositoryToAsk(change, workspace)?.root, () => []).push(change);
    }
  }
  const losses = [evident];
  for (const group of byRepository.values()) {
    losses.push(await lookedUpLosses(group, repositoryToAsk(group[0]!, workspace), assessment));
  }
  return losses.flat();
}
