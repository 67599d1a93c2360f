// Git commands that take paths, which a worker may run in a shared checkout if they are its own.

import { hasUnknownTarget } from "../../effects/targets.ts";
import { relative } from "@std/path";
import { childOf, seenFrom, slashed } from "../../base/paths.ts";
import { excerpt, firstNames } from "../../base/text.ts";
import type { Target, VcsStep } from "../../effects/effect.ts";
import { commit } from "../../programs/git/saving.ts";
import { type Violation, violationOf, type Worker } from "../../leases/grade.ts";
import { coveredBy, descendsFrom, type Job } from "../../leases/job.ts";
import { leadsInto } from "../../leases/overlap.ts";
import { isLockFile, ownWorktree } from "../../leases/own_worktree.ts";
import { anyCovers, isTaken } from "../../loss/timeline.ts";
import { optionsIfRuns } from "../../programs/git/subcommand.ts";
import { pathspec, quote, respell } from "../../shell/quote.ts";
import { literal } from "../../shell/word.ts";
import { git } from "../../git/git.ts";
import type { Repository } from "../../workspace/repository.ts";
import { status, type StatusEntry } from "../../git/status.ts";
import type { Finding } from "../rule.ts";
import { ownerText, violationText } from "./wording.ts";

/** A worker in a checkout where others are at work too. */
export interface SharedCheckout extends Worker {
  readonly repository: Repository;
  readonly neighbours: readonly Job[];
}

const MAX_PATHS_SUGGESTED = 40;

export function sharedText({ neighbours }: SharedCheckout): string {
  const names = firstNames(neighbours.map(({ id }) => `"${id}"`));
  return `a checkout that you share with ${neighbours.length > 1 ? "leases" : "lease"} ${names}`;
}

function violationAt(shared: SharedCheckout, path: string): Violation | undefined {
  const violation = violationOf(shared, { path: seenFrom(shared.repository.root, path) });
  const isOwnLockFile = violation?.why === "outside" && isLockFile(path) && ownWorktree(shared);
  return isOwnLockFile ? undefined : violation;
}

/** A neighbour with paths under `target`. They may change between this verdict and the command. */
function neighbourUnder({ path, select }: Target, shared: SharedCheckout): Job | undefined {
  const { job, neighbours, repository, workspace, ledger } = shared;
  if (select || path === undefined || !workspace.disk.isFolder(path)) return undefined;
  const folder = seenFrom(repository.root, path);
  return neighbours.find((other) =>
    !descendsFrom(ledger.jobs, other, job.id) &&
    (!coveredBy(job.write_paths, folder) || job.deny_paths.length > 0) &&
    other.write_paths.some((glob) => leadsInto(glob, folder))
  );
}

/** Why a step takes in something that is not the worker's, if it does. */
function foreignText(
  step: VcsStep,
  taken: readonly StatusEntry[],
  shared: SharedCheckout,
): string | undefined {
  const { disk } = shared.workspace;
  const named = step.targets.flatMap(({ path, named }) =>
    path && named && disk.exists(path) && !disk.isFolder(path) ? [path] : []
  );
  const violations = [...new Set([...named, ...taken.map(({ path }) => path)])]
    .flatMap((path) => violationAt(shared, path) ?? []);
  const worst = violations.find(({ owner }) => owner) ?? violations[0];
  if (worst) return violationText(worst, shared.job, violations.length - 1);
  // A plain commit takes only what is staged, and no other worker's edit gets there unseen.
  if (!step.takes.unstaged) return undefined;
  for (const target of step.targets) {
    const other = neighbourUnder(target, shared);
    if (other) return `${excerpt(target.shown)} takes in the paths of ${ownerText(other)}.`;
  }
}

/** The same step, for the worker's own files alone. */
function narrowed(
  step: VcsStep,
  own: readonly StatusEntry[],
  shared: SharedCheckout,
): string[] | undefined {
  const { workspace, repository } = shared;
  const isHere = repository.root === workspace.repository?.root;
  if (!isHere || own.length === 0 || own.length > MAX_PATHS_SUGGESTED) return undefined;
  const paths = quote(own.map(({ path }) => pathspec(slashed(relative(workspace.cwd, path)))));
  if (step.step === "stage") return [`git add -- ${paths}`];
  if (step.step === "unstage") return [`git restore --staged -- ${paths}`];
  if (step.step !== "commit") return undefined;
  const messages = (optionsIfRuns(commit, step.by)?.values("message") ?? []).flatMap((
    word,
  ) => [literal("-m"), word]);
  return [`git commit ${respell(messages) || "-m 'Say what changed'"} -- ${paths}`];
}

/** A path in HEAD that is not the worker's, when the step would amend that commit. */
async function amended(step: VcsStep, shared: SharedCheckout): Promise<Violation | undefined> {
  if (!optionsIfRuns(commit, step.by)?.has("amend")) return undefined;
  const listing = ["diff-tree", "-r", "-z", "--root", "--no-commit-id", "--name-only", "HEAD"];
  const paths = (await git(shared.workspace, shared.repository, listing))?.split("\0") ?? [];
  return paths.filter(Boolean).flatMap((path) =>
    violationAt(shared, childOf(shared.repository.root, path)) ?? []
  )[0];
}

export async function pathFinding(
  step: VcsStep,
  shared: SharedCheckout,
): Promise<Finding | undefined> {
  const doing = `This would ${step.step} more than your own work, in ${sharedText(shared)}`;
  const inHead = await amended(step, shared);
  if (inHead) {
    const why = violationText(inHead, shared.job);
    return { message: `${doing}: in the commit being amended, ${why} Make a new commit.` };
  }
  const entries = await status(shared.workspace, shared.repository, {
    ignored: step.takes.ignored,
  });
  if (!entries) {
    const message = `git could not say what this would ${step.step}, in ${sharedText(shared)}.`;
    return { message, weight: step.whole ? undefined : "notice" };
  }
  const takes = step.step === "unstage" ? { staged: true } : step.takes;
  // An operand that magus cannot work out could be any path.
  const taken = entries.filter((entry) =>
    isTaken(entry, takes) &&
    (hasUnknownTarget(step.targets) || anyCovers(step.targets, entry))
  );
  const why = foreignText(step, taken, shared);
  if (!why) return undefined;
  const own = taken.filter(({ path }) => !violationAt(shared, path));
  return { message: `${doing}: ${why} Name your own paths.`, next: narrowed(step, own, shared) };
}
