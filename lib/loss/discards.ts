import { dirname } from "@std/path";
import { childOf, isBeneath, isWithin, seenFrom } from "../base/paths.ts";
import type { Discard, Target } from "../effects/effect.ts";
import { git } from "../workspace/git.ts";
import type { Repository } from "../workspace/repository.ts";
import type { StatusEntry } from "../workspace/status.ts";
import { ignoredSecrets, indexEntries, workIn, worthKeeping } from "./entries.ts";
import { type LostFile, Setting, type Subject } from "./setting.ts";
import { covers, isTaken } from "./timeline.ts";

/** What a version control command would throw away, or why magus cannot tell. */
export interface DiscardLoss {
  readonly discard: Discard;
  readonly files: readonly LostFile[];
  readonly blind?: "unknown" | "remote" | "no git" | "popped stash";
}

/** The untracked files that checking out `revision` by force would write over. */
async function inTheWay(
  revision: string,
  untracked: readonly StatusEntry[],
  repository: Repository,
  { workspace }: Setting,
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
  files: LostFile[],
  start: string,
  repository: Repository,
  { workspace }: Setting,
): Promise<LostFile[]> {
  if (files.every(({ path }) => dirname(path) === start)) return files;
  const listed = await git(workspace, repository, [
    "ls-files",
    "-z",
    "--others",
    "--directory",
    "--exclude-standard",
  ]);
  const untracked =
    listed?.split("\0").filter((name) => name.endsWith("/")).map((name) =>
      childOf(repository.root, name)
    ) ?? [];
  return files.filter(({ path }) =>
    !untracked.some((folder) => isWithin(path, folder) && isBeneath(folder, start))
  );
}

function lostEntry(
  entry: StatusEntry,
  target: Target,
  discard: Discard,
  setting: Setting,
): LostFile[] {
  if (!isTaken(entry, discard.takes) || !(target.state?.(entry) ?? true)) return [];
  if (entry.ignored) return ignoredSecrets(entry, target, true, setting);
  if (!covers(target, true, entry) || (entry.folder && !discard.nested)) return [];
  const work = workIn(entry, setting);
  const isNamedUntracked = work?.as === "untracked" && target.named && target.path === entry.path &&
    !entry.folder;
  return work && !isNamedUntracked ? [work] : [];
}

async function lossOf(discard: Discard, setting: Setting): Promise<DiscardLoss> {
  const { by, repository, takes, revision } = discard;
  const { workspace, timeline } = setting;
  const blind = (why: DiscardLoss["blind"]): DiscardLoss => ({ discard, files: [], blind: why });
  if (!repository) {
    return blind(
      by.place === "remote" ? "remote" : by.program === "git" && by.cwd ? "no git" : "unknown",
    );
  }
  if (repository.bare) return { discard, files: [] };
  if (timeline.hasPoppedStash(by, repository)) return blind("popped stash");

  // An operand that we cannot work out could be any path, so it is safe only when they all are.
  const targets = discard.targets
    .map((target) =>
      target.path === undefined ? { ...target, path: repository.root, named: false } : target
    )
    .filter(({ path }) =>
      isWithin(path!, repository.root) && (workspace.disk.exists(path!) || takes.staged)
    );
  const index = await indexEntries(
    workspace,
    repository,
    targets.map(({ path }) => path!),
    takes.ignored === true,
  );
  if (!index) return blind("no git");

  const reached = targets.flatMap((target) =>
    index(target.path!).flatMap((current) => {
      const entry = timeline.entryBefore(by, repository, current);
      return entry ? [{ target, entry }] : [];
    })
  );
  let files = reached.flatMap(({ target, entry }) => lostEntry(entry, target, discard, setting));
  const untracked = reached.filter(({ target, entry }) =>
    entry.untracked && covers(target, true, entry)
  ).map(({ entry }) => entry);
  // `git rm --cached` leaves a file that is both deleted and untracked, which HEAD writes over.
  const unlisted = new Set(
    reached.filter(({ entry }) => entry.deleted && entry.staged && takes.staged).map(({ entry }) =>
      entry.path
    ),
  );
  const overwritten = [
    ...untracked.filter(({ path }) => unlisted.has(path)),
    ...revision ? await inTheWay(revision, untracked, repository, setting) : [],
  ];
  files.push(...overwritten.flatMap((entry) => workIn(entry, setting) ?? []));
  if (discard.sparesFolders && files.length > 0) {
    files = await inTrackedFolders(files, targets[0]!.path!, repository, setting);
  }
  return {
    discard,
    files: worthKeeping(files, setting).filter(({ path }) => !timeline.isCopiedAway(path, by)),
  };
}

/** The first of `discards` that would lose something, or that cannot be looked into. */
export async function firstDiscardLoss(
  discards: readonly Discard[],
  subject: Subject,
): Promise<DiscardLoss | undefined> {
  const setting = new Setting(subject);
  for (const discard of discards) {
    setting.workspace.checkDeadline();
    const loss = await lossOf(discard, setting);
    const isGuess = loss.blind === "unknown" ||
      discard.targets.some(({ path }) => path === undefined);
    if (
      (loss.files.length > 0 || loss.blind) && !(isGuess && await setting.isEstablished(discard.by))
    ) return loss;
  }
}
