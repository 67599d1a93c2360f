import { basename, dirname } from "@std/path";
import { remember } from "../base/memo.ts";
import { childOf, isWithin, seenFrom } from "../base/paths.ts";
import type { Change } from "../effects/effect.ts";
import { hasSecretName, isSecretFile } from "../effects/secrets/files.ts";
import { reaches } from "../effects/targets.ts";
import { pathOf } from "../shell/output.ts";
import type { Repository } from "../workspace/repository.ts";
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
const MAX_COMPARED_BYTES = 1024 * 1024;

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

/** Whether a copy really puts different content where `path` is, and that content is no edit. */
function copyDestroys(
  { source, target, recursive, by }: Change,
  { path, as }: LostFile,
  setting: Setting,
): boolean {
  const { workspace, line, timeline } = setting;
  const { disk } = workspace;
  if (path !== target.path && (!recursive || !source?.path)) return false;
  if (!source?.path) return true;
  const from = path === target.path
    ? source.path
    : childOf(source.path, seenFrom(target.path!, path));
  const writers = line.written.get(pathOf(line.holes.word(source.shown), by?.cwd) ?? from)?.writers;
  const earlier = timeline.isFilled(from, by);
  if (earlier) return earlier.source?.path !== path;
  if (as === "secret" && writers) {
    return !writers.some(({ args, cwd }) => args.some((arg) => pathOf(arg, cwd) === path));
  }
  if (writers || (as !== "secret" && isScratch(from, workspace))) return false;
  // A source that is absent fails the copy, unless something earlier on the line makes it.
  if (!disk.exists(from)) return false;
  const text = disk.text(from, MAX_COMPARED_BYTES);
  return text === undefined || text.includes("\ufffd") ||
    text !== disk.text(path, MAX_COMPARED_BYTES);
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

async function assess(subject: Subject): Promise<ChangeLoss[]> {
  const setting = new Setting(subject);
  const { workspace, timeline } = setting;
  const losses: ChangeLoss[] = [];
  const byKeeper = new Map<
    string | undefined,
    { repository: Repository | undefined; changes: Change[] }
  >();
  const changes = subject.effects
    .filter((effect): effect is Change =>
      effect.kind === "change" && !/^(create|edit|git)$/.test(effect.how)
    )
    .flatMap((change) => [change, ...timeline.movedInto(change)]);
  for (const given of changes) {
    const { path } = given.target;
    const vital = vitalLoss(given, workspace);
    const blind = path === undefined && given.how !== "mode" ? unseenLoss(given) : undefined;
    if (
      vital &&
      !(path &&
        (isScratch(path, workspace) ||
          setting.isDisposable(path) && zoneOf(path, workspace) === "system"))
    ) losses.push({ change: given, vital, files: [] });
    else if (blind && !await setting.isEstablished(given.by)) {
      losses.push({ change: given, blind, files: [] });
    }
    if (vital || path === undefined || setting.isDisposable(path)) continue;
    for (const change of withWorktrees(given, setting).filter((each) => mayLose(each, setting))) {
      const repository = keeperOf(change, setting);
      remember(byKeeper, repository?.root, () => ({ repository, changes: [] })).changes.push(
        change,
      );
    }
  }

  for (const { repository, changes } of byKeeper.values()) {
    const index = repository &&
      await indexEntries(workspace, repository, changes.map(({ target }) => target.path!), true);
    for (const change of changes) {
      const path = change.target.path!;
      const isOurs = zoneOf(path, workspace) === "workspace";
      const isAnswered = index &&
        (isOurs || index(path).some((entry) => entry.ignored && isWithin(path, entry.path)));
      const found = isAnswered
        ? { change, files: lostInRepository(change, repository!, index, setting) }
        : unversioned(change, setting);
      const files = worthKeeping(found.files, setting).filter((file) =>
        !timeline.isCopiedAway(file.path, change.by) &&
        (change.how !== "copy" || copyDestroys(change, file, setting))
      );
      const blind = files.length > 0 && isOurs && !index ? "no git" : (found as ChangeLoss).blind;
      if (files.length > 0 || blind) {
        losses.push({ change, files, blind, repository: isAnswered ? repository : undefined });
      }
    }
  }
  return losses;
}

const assessed = new WeakMap<Subject, Promise<ChangeLoss[]>>();

/** What the call's deletes and overwrites would lose, worked out once for all the rules that ask. */
export function changeLosses(subject: Subject): Promise<ChangeLoss[]> {
  if (!assessed.has(subject)) assessed.set(subject, assess(subject));
  return assessed.get(subject)!;
}
