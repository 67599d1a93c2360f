import { ancestry, childOf, seenFrom } from "../base/paths.ts";
import { git, type GitOptions } from "./git.ts";
import type { Repository } from "./repository.ts";
import type { Workspace } from "./workspace.ts";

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
}

export interface StatusQuery extends GitOptions {
  /** In git's own syntax; the whole tree when absent. */
  pathspecs?: readonly string[];
  ignored?: boolean;
}

/** Past this many, matching pathspecs costs git more than reading the whole tree. */
const MAX_PATHSPECS = 200;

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

/** What `git status` reports, or nothing when git cannot say. */
export async function status(
  workspace: Workspace,
  repository: Repository,
  { pathspecs = [], ignored = false, ...options }: StatusQuery = {},
): Promise<StatusEntry[] | undefined> {
  const output = await git(workspace, repository, [
    "status",
    "--porcelain=v2",
    "-z",
    "--no-renames",
    "--untracked-files=all",
    "--ignore-submodules=none",
    ignored ? "--ignored=matching" : "--ignored=no",
    "--",
    ...pathspecs,
  ], options);
  return output?.split("\0").flatMap((record) => parseRecord(repository.root, record));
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
