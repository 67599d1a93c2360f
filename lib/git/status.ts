import { isLossy } from "../base/bytes.ts";
import { ancestry, childOf, seenFrom } from "../base/paths.ts";
import { git, type GitOptions } from "./git.ts";
import { loadGitConfig } from "./config.ts";
import {
  type HidingMark,
  type IndexEntry,
  SUBMODULE_MODE,
  unreportedEntries,
} from "./index_file.ts";
import type { Repository } from "../workspace/repository.ts";
import type { Workspace } from "../workspace/workspace.ts";

/** A path that differs from HEAD, or that git does not track. */
export interface StatusEntry {
  /** Absolute. */
  readonly path: string;
  readonly staged: boolean;
  readonly unstaged: boolean;
  readonly untracked: boolean;
  readonly ignored: boolean;
  readonly conflicted: boolean;
  /** In the index but not in HEAD. */
  readonly added: boolean;
  /** Gone from the work tree, with no staged content either. */
  readonly deleted: boolean;
  /** An ignored folder, a nested repository or a submodule, which git reports as a whole. */
  readonly folder: boolean;
  /** Why git itself overlooks the unstaged edit, so that no commit or stash would save it. */
  readonly hiddenBy?: HidingMark;
}

export interface StatusQuery extends GitOptions {
  /** In git's own syntax; the whole tree when absent. */
  pathspecs?: readonly string[];
  ignored?: boolean;
}

/** Past this many, matching pathspecs costs git more than reading the whole tree. */
const MAX_PATHSPECS = 200;
const SUBMODULES_AT_ONCE = 8;

/** How many fields precede the path in each kind of porcelain v2 record. */
const LEADING_FIELDS: Record<string, number> = { "1": 8, u: 10, "?": 1, "!": 1 };

function parseRecord(root: string, record: string): StatusEntry[] {
  const fields = record.split(" ");
  const [kind = "", state = "", submodule = ""] = fields;
  const leading = LEADING_FIELDS[kind];
  if (leading === undefined) return [];
  const name = fields.slice(leading).join(" ");
  const tracked = leading > 1;
  return [{
    path: childOf(root, name.replace(/\/$/, "")),
    staged: tracked && state[0] !== ".",
    unstaged: tracked && state[1] !== ".",
    untracked: kind === "?",
    ignored: kind === "!",
    conflicted: kind === "u",
    added: tracked && state.includes("A"),
    deleted: tracked && /^[.D]{2}$/.test(state),
    folder: tracked ? submodule.startsWith("S") : name.endsWith("/"),
  }];
}

/** A record of a regular file whose content alone differs from the index. */
const MODIFIED_RECORD = /^1 .M N\S+ \d+ (100\d+) \1 \w+ (\w+) (.+)$/s;

function modifiedIn(record: string): IndexEntry[] {
  const [, mode, objectId, name] = MODIFIED_RECORD.exec(record) ?? [];
  return mode && objectId && name ? [{ name, mode, objectId }] : [];
}

function unstagedEntry(root: string, { name, mode, mark }: IndexEntry): StatusEntry {
  return {
    path: childOf(root, name),
    staged: false,
    unstaged: true,
    untracked: false,
    ignored: false,
    conflicted: false,
    added: false,
    deleted: false,
    folder: mode === SUBMODULE_MODE,
    ...mark && { hiddenBy: mark },
  };
}

/** Whether a submodule holds edits or untracked files. Nothing when git cannot say. */
async function holdsWork(
  workspace: Workspace,
  path: string,
  timeoutMs?: number,
): Promise<boolean | undefined> {
  const { disk } = workspace;
  if (!disk.entry(path)?.isDirectory || !disk.exists(`${path}/.git`)) return false;
  const submodule = workspace.repositoryAt(path);
  // One that cannot be opened may hold anything.
  if (submodule?.root !== path) return true;
  const entries = await status(workspace, submodule, { timeoutMs });
  return entries && entries.length > 0;
}

/** Those of `unreported` that hold work, or nothing when git cannot say. */
async function unreportedEdits(
  workspace: Workspace,
  repository: Repository,
  unreported: readonly IndexEntry[],
  timeoutMs?: number,
): Promise<IndexEntry[] | undefined> {
  const marked = unreported.filter(({ mode }) => mode !== SUBMODULE_MODE);
  const edited = marked.length === 0 ? [] : await (await import("./hidden_edits.ts")).hiddenEdits(
    workspace,
    repository,
    marked,
    timeoutMs,
  );
  if (!edited) return undefined;
  const submodules = unreported.filter(({ mode }) => mode === SUBMODULE_MODE);
  while (submodules.length > 0) {
    const batch = submodules.splice(0, SUBMODULES_AT_ONCE);
    const answers = await Promise.all(
      batch.map(({ name }) => holdsWork(workspace, childOf(repository.root, name), timeoutMs)),
    );
    if (answers.includes(undefined)) return undefined;
    edited.push(...batch.filter((_, at) => answers[at]));
  }
  return edited;
}

/** The names of those of `modified` that only look so because their filter was not run. */
async function falselyModified(
  workspace: Workspace,
  repository: Repository,
  modified: readonly IndexEntry[],
  timeoutMs?: number,
): Promise<ReadonlySet<string>> {
  const config = await loadGitConfig(workspace, repository, timeoutMs);
  if (modified.length === 0 || !config?.subsections("filter").length) return new Set();
  const { unchangedButFiltered } = await import("./filtered_files.ts");
  return unchangedButFiltered(workspace, repository, modified, timeoutMs);
}

async function readStatus(
  workspace: Workspace,
  repository: Repository,
  { pathspecs: given = [], ignored = false, ...options }: StatusQuery,
): Promise<StatusEntry[] | undefined> {
  const { root } = repository;
  // Git cannot be told a name that is not UTF-8, so it is asked about everything.
  const pathspecs = given.some(isLossy) ? [] : given;
  const args = [
    "status",
    "--porcelain=v2",
    "-z",
    "--no-renames",
    "--untracked-files=all",
    ignored ? "--ignored=matching" : "--ignored=no",
    "--",
    ...pathspecs,
  ];
  const [output, unreported] = await Promise.all([
    git(workspace, repository, args, options),
    unreportedEntries(workspace, repository, pathspecs, options),
  ]);
  if (output === undefined || !unreported) return undefined;
  const missed = await unreportedEdits(workspace, repository, unreported, options.timeoutMs);
  if (!missed) return undefined;
  const records = output.split("\0");
  const modified = records.flatMap(modifiedIn).concat(missed);
  const unchanged = await falselyModified(workspace, repository, modified, options.timeoutMs);

  const missedByPath = new Map(
    missed.filter(({ name }) => !unchanged.has(name))
      .map((entry) => [childOf(root, entry.name), unstagedEntry(root, entry)]),
  );
  const reported = records.flatMap((record) => parseRecord(root, record)).flatMap((entry) => {
    if (unchanged.has(seenFrom(root, entry.path))) {
      return entry.staged ? [{ ...entry, unstaged: false }] : [];
    }
    const edit = missedByPath.get(entry.path);
    missedByPath.delete(entry.path);
    return [edit ? { ...entry, unstaged: true, hiddenBy: edit.hiddenBy } : entry];
  });
  return [...reported, ...missedByPath.values()];
}

/**
 * What `git status` would report if it ran its filters and no file were marked to be overlooked.
 * Nothing when git cannot say.
 */
export async function status(
  workspace: Workspace,
  repository: Repository,
  query: StatusQuery = {},
): Promise<StatusEntry[] | undefined> {
  const { cwd, pathspecs = [], ignored = false } = query;
  const key = ["status", repository.root, cwd, ignored, ...pathspecs].join("\0");
  return (await workspace.memo(key, () => readStatus(workspace, repository, query)))?.slice();
}

/** The entries at or beneath `paths`, and the ignored folders that hold one. */
export async function statusWithin(
  workspace: Workspace,
  repository: Repository,
  paths: readonly string[],
  ignored = false,
): Promise<StatusEntry[] | undefined> {
  if (paths.length === 0) return [];
  const asked = new Set(paths);
  const whole = workspace.lasting || asked.size > MAX_PATHSPECS || asked.has(repository.root);
  const pathspecs = whole
    ? []
    : [...asked].map((path) => `:(literal)${seenFrom(repository.root, path)}`);
  const entries = await status(workspace, repository, { pathspecs, ignored });
  const holders = new Set(paths.flatMap(ancestry));
  return entries?.filter(({ path }) =>
    holders.has(path) || ancestry(path).some((up) => asked.has(up))
  );
}
