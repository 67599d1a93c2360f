import { basename, dirname } from "@std/path";
import { remember } from "../base/memo.ts";
import { isWithin, seenFrom } from "../base/paths.ts";
import type { Change } from "../effects/effect.ts";
import { hasSecretName, isSecretFile } from "../effects/secrets/files.ts";
import { reaches } from "../effects/targets.ts";
import type { Repository } from "../workspace/repository.ts";
import { copyDestroys } from "./copies.ts";
import { type EntryIndex, ignoredSecrets, indexEntries, workIn, worthKeeping } from "./entries.ts";
import { isScratch } from "./scratch.ts";
import { type LostFile, Setting, type Subject } from "./setting.ts";
import { covers } from "./timeline.ts";
import { vitalLoss } from "./vital.ts";
import { checkoutRoots, isCache, isOutputFolder, zoneOf } from "./zones.ts";

/** What a change to the file system would lose: something vital, these files, or we cannot tell. */
export interface ChangeLoss {
  readonly change: Change;
  readonly vital?: string;
  readonly files: readonly LostFile[];
  /** Why magus could not look. */
  readonly blind?: "unknown" | "remote" | "no git" | "too large";
  readonly repository?: Repository;
}

/** How many entries of a folder outside any repository are looked at. */
const WALK_ENTRIES = 2000;

function unseenLoss(change: Change): ChangeLoss["blind"] {
  const { how, by, target: { shown, remote } } = change;
  const wipes = how === "delete" || how === "revert" ||
    (how === "empty" && /^(shred|truncate)$/.test(by?.program ?? ""));
  const isTemp = /^\/(var\/)?tmp\/(?!.*\.\.)./.test(shown);
  if (!(wipes || (remote && how !== "move" && hasSecretName(shown))) || isTemp || isCache(shown)) {
    return undefined;
  }
  return remote ? "remote" : "unknown";
}

function lostInRepository(
  change: Change,
  repository: Repository,
  index: EntryIndex,
  setting: Setting,
): LostFile[] {
  const { target, recursive, how, by } = change;
  const isAboveHome = isWithin(setting.workspace.home, repository.root);
  return index(target.path!).flatMap((current): LostFile[] => {
    const entry = setting.timeline.entryBefore(by, repository, current);
    if (!entry || !(target.state?.(entry) ?? true)) return [];
    // A home folder kept in git ignores nearly everything, and none of that is build output.
    if (entry.ignored && isAboveHome) return unversioned(change, setting).files.slice();
    if (entry.ignored) return ignoredSecrets(entry, target, recursive, setting);
    const work = covers(target, recursive, entry) ? workIn(entry, setting) : undefined;
    const isNamedUntracked = work?.as === "untracked" && how === "delete" && target.named &&
      target.path === entry.path && !entry.folder;
    return work && !isNamedUntracked ? [work] : [];
  });
}

function unversioned(change: Change, { workspace }: Setting): ChangeLoss {
  const { disk } = workspace;
  const { target, recursive } = change;
  const root = target.path!;
  const skipsCaches = (name: string): boolean => !isCache(name);
  const { paths, complete } = disk.entry(root)?.isDirectory
    ? disk.files(root, WALK_ENTRIES, skipsCaches)
    : { paths: [root], complete: true };
  const files = paths
    .filter((path) => !isCache(seenFrom(workspace.root, path)) && reaches(target, recursive, path))
    .map((path): LostFile => ({ path, as: isSecretFile(disk, path) ? "secret" : "unversioned" }));
  const isUnsure = !complete && files.length === 0 && change.how === "delete" && !isCache(root);
  return { change, files, blind: isUnsure ? "too large" : undefined };
}

/** A change's targets, with one more for each other worktree that it would take as a whole. */
function withWorktrees(change: Change, { workspace }: Setting): Change[] {
  const { target, recursive, how } = change;
  const taken = checkoutRoots(workspace).filter((root) =>
    how === "delete" && root !== target.path && isWithin(root, target.path ?? "\0") &&
    (recursive || target.select)
  );
  return [change, ...taken.map((path) => ({ ...change, target: { ...target, path } }))];
}

/** The repository that can say whether a path's content is saved. */
function keeperOf(
  { target: { path }, how }: Change,
  { workspace }: Setting,
): Repository | undefined {
  const zone = zoneOf(path!, workspace);
  const repository = workspace.repositoryAt(
    checkoutRoots(workspace).includes(path!) ? path! : dirname(path!),
  );
  // Outside the workspace, git is asked only whether a build folder is ignored.
  const isAskable = zone === "workspace" || (how === "delete" && isOutputFolder(basename(path!)));
  return isAskable && !repository?.bare ? repository : undefined;
}

function mayLose(change: Change, { workspace }: Setting): boolean {
  const { how, recursive, by, target: { path, select } } = change;
  const { disk } = workspace;
  const entry = disk.entry(path!);
  if (!entry || how === "mode" || how === "move" || (zoneOf(path!, workspace) === "temp")) {
    return false;
  }
  if (by?.absent.some((absent) => disk.real(absent) === path)) return false;
  if (how === "replace") return isSecretFile(disk, path!);
  if (entry.isDirectory) return recursive || select !== undefined;
  return (entry.isFile || entry.isSymlink) && (select?.(path!, false) ?? true);
}

/** The loss that needs no look at any file: something vital, or a target that cannot be seen. */
async function evidentLoss(change: Change, setting: Setting): Promise<ChangeLoss | undefined> {
  const { workspace } = setting;
  const { path } = change.target;
  const vital = vitalLoss(change, workspace);
  if (vital) {
    const isGivenUp = path !== undefined &&
      (isScratch(path, workspace) ||
        (setting.isDisposable(path) && zoneOf(path, workspace) === "system"));
    return isGivenUp ? undefined : { change, vital, files: [] };
  }
  const blind = path === undefined && change.how !== "mode" ? unseenLoss(change) : undefined;
  return blind && !await setting.isEstablished(change.by)
    ? { change, blind, files: [] }
    : undefined;
}

/** What `changes` would lose, asking the repository that keeps them only once. */
async function lookedUpLosses(
  changes: readonly Change[],
  keeper: Repository | undefined,
  setting: Setting,
): Promise<ChangeLoss[]> {
  const { workspace, timeline } = setting;
  const index = keeper &&
    await indexEntries(workspace, keeper, changes.map(({ target }) => target.path!), true);
  return changes.map((change): ChangeLoss => {
    const path = change.target.path!;
    workspace.checkDeadline();
    const isOurs = zoneOf(path, workspace) === "workspace";
    const isAnswered = index &&
      (isOurs || index(path).some((entry) => entry.ignored && isWithin(path, entry.path)));
    const found: ChangeLoss = isAnswered
      ? { change, files: lostInRepository(change, keeper, index, setting), repository: keeper }
      : unversioned(change, setting);
    const files = worthKeeping(found.files, setting).filter((file) =>
      !timeline.isCopiedAway(file.path, change.by) &&
      (change.how !== "copy" || copyDestroys(change, file, setting))
    );
    return {
      ...found,
      files,
      blind: files.length > 0 && isOurs && !index ? "no git" : found.blind,
    };
  }).filter(({ files, blind }) => files.length > 0 || blind);
}

async function assess(subject: Subject): Promise<ChangeLoss[]> {
  const setting = new Setting(subject);
  const changes = subject.effects
    .filter((effect): effect is Change =>
      effect.kind === "change" && !/^(create|edit|git)$/.test(effect.how)
    )
    .flatMap((change) => [change, ...setting.timeline.movedInto(change)]);
  const evident: ChangeLoss[] = [];
  const byKeeper = new Map<string | undefined, Change[]>();
  for (const given of changes) {
    setting.workspace.checkDeadline();
    const loss = await evidentLoss(given, setting);
    if (loss) evident.push(loss);
    if (loss || given.target.path === undefined || setting.isDisposable(given.target.path)) {
      continue;
    }
    for (const change of withWorktrees(given, setting).filter((each) => mayLose(each, setting))) {
      remember(byKeeper, keeperOf(change, setting)?.root, () => []).push(change);
    }
  }
  const losses = [evident];
  for (const group of byKeeper.values()) {
    losses.push(await lookedUpLosses(group, keeperOf(group[0]!, setting), setting));
  }
  return losses.flat();
}

const assessed = new WeakMap<Subject, Promise<ChangeLoss[]>>();

/** What the call's deletes and overwrites would lose, worked out once for all the rules that ask. */
export function changeLosses(subject: Subject): Promise<ChangeLoss[]> {
  return remember(assessed, subject, () => assess(subject));
}
