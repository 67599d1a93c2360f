// Building and installing write ignored files and lock files. In a worktree that a worker has to
// itself nobody else can be hurt by that, so it may write those that no other lease holds.

import { basename } from "@std/path";
import { ancestry, childOf } from "../base/paths.ts";
import { lockFileNamed } from "../project/lock_files.ts";
import { git } from "../git/git.ts";
import type { Repository } from "../workspace/repository.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { worktreeName } from "./checkout.ts";
import { homeOf } from "./confinement.ts";
import { type Violation, violationOf, type Worker, type Write } from "./grade.ts";
import { isRelated, type Job } from "./job.ts";

/** git compares each path with its whole index, and the first that is not ignored ends a search. */
const PATHS_PER_QUERY = 200;

/** The worktree that a worker has to itself: no unrelated job of `others` was started there. */
export function ownWorktree(worker: Worker, others?: readonly Job[]): Repository | undefined {
  const { ledger, job } = worker;
  const home = homeOf(worker);
  const isShared = home &&
    (others ?? ledger.live).some((other) =>
      other.started !== undefined && other.worktree === worktreeName(home) &&
      !isRelated(ledger.jobs, other, job)
    );
  return isShared ? undefined : home;
}

export function isLockFile(path: string): boolean {
  return lockFileNamed(basename(path)) !== undefined;
}

/** The first of `writes` that git does not ignore. If git cannot say, nothing counts as ignored. */
async function firstNotIgnored<Item extends Write>(
  workspace: Workspace,
  checkout: Repository,
  writes: readonly Item[],
): Promise<Item | undefined> {
  // `./` keeps a name from being read as pathspec magic, and only a slash marks an absent folder.
  const namesOf = ({ path, isFolder }: Write): string[] => {
    const folders = ancestry(path).slice(1);
    const isAbsentFolder = isFolder && !workspace.disk.exists(childOf(checkout.root, path));
    return [isAbsentFolder ? `${path}/` : path, ...folders].map((name) => `./${name}`);
  };
  // The folders are asked about too, so that one answer settles all of `node_modules`.
  for (let rest = writes; rest.length > 0;) {
    const asked = rest.slice(0, PATHS_PER_QUERY);
    const stdin = [...new Set(asked.flatMap(namesOf))].join("\0");
    const answer = await git(workspace, checkout, ["check-ignore", "-z", "--stdin"], { stdin });
    const ignored = new Set(answer?.split("\0"));
    const isVisible = (write: Write): boolean => !namesOf(write).some((name) => ignored.has(name));
    const visible = asked.find(isVisible);
    if (visible) return visible;
    rest = rest.slice(PATHS_PER_QUERY).filter(isVisible);
  }
  return undefined;
}

export async function isIgnoredInOwnWorktree(worker: Worker, write: Write): Promise<boolean> {
  const own = ownWorktree(worker);
  if (!own || own.gitDir !== write.checkout?.gitDir) return false;
  return !await firstNotIgnored(worker.workspace, own, [write]);
}

/** The first of `writes` that a worker may not make. All are in checkouts that it may write in. */
export async function firstViolation(
  worker: Worker,
  writes: readonly Write[],
): Promise<Violation | undefined> {
  const outside: Violation[] = [];
  let own: Repository | undefined;
  for (const write of writes) {
    worker.workspace.checkDeadline();
    const violation = violationOf(worker, write);
    if (!violation) continue;
    own ??= ownWorktree(worker);
    if (!own || violation.why !== "outside") return violation;
    if (!isLockFile(violation.path)) outside.push(violation);
  }
  return own && await firstNotIgnored(worker.workspace, own, outside);
}
