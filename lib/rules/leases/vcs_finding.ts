import { relative } from "@std/path";
import { seenFrom, slashed } from "../../base/paths.ts";
import { excerpt, firstNames } from "../../base/text.ts";
import type { Target, VcsStep } from "../../effects/effect.ts";
import { COMMIT_OPTIONS } from "../../effects/git/saving.ts";
import { isSameRepository, worktreeName } from "../../leases/checkout.ts";
import { contains, leadsInto } from "../../leases/overlap.ts";
import { type Trespass, trespassOf } from "../../leases/grade.ts";
import { descendsFrom, type Job } from "../../leases/job.ts";
import { type Ledger, ledgerOf } from "../../leases/ledger.ts";
import { covers, isTaken } from "../../loss/timeline.ts";
import { gitCommand } from "../../shell/git_command.ts";
import { Options } from "../../shell/options.ts";
import { pathspec, quote, respell } from "../../shell/quote.ts";
import { literal } from "../../shell/word.ts";
import { git } from "../../workspace/git.ts";
import type { Repository } from "../../workspace/repository.ts";
import { status, type StatusEntry } from "../../workspace/status.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import type { Call } from "../call.ts";
import type { Finding } from "../rule.ts";
import { ownerText, trespassText } from "./wording.ts";

/** A worker in a checkout where others are at work too. */
interface Scene {
  readonly workspace: Workspace;
  readonly ledger: Ledger;
  readonly job: Job;
  readonly repository: Repository;
  readonly neighbours: readonly Job[];
}

const MAX_PATHS_SUGGESTED = 40;
const LEAVE_IT = "Leave that to the orchestrator, or ask it for a worktree of your own.";

/** Steps that concern the whole checkout, whatever they name. Each completes "This would ...". */
const UPHEAVALS: Partial<Record<VcsStep["step"], string>> = {
  pop: "apply a stash",
  apply: "apply a stash",
  switch: "switch branch",
  reset: "reset the branch and the index",
  rebase: "rebase",
};

function sharedText({ neighbours }: Scene): string {
  const names = firstNames(neighbours.map(({ id }) => `"${id}"`));
  return `a checkout that you share with ${neighbours.length > 1 ? "leases" : "lease"} ${names}`;
}

function trespassAt({ ledger, job, repository }: Scene, path: string): Trespass | undefined {
  return trespassOf(ledger, job, { path: seenFrom(repository.root, path) });
}

/** A neighbour with paths under `target`. They may change between this verdict and the command. */
function neighbourUnder({ path, select }: Target, scene: Scene): Job | undefined {
  const { job, neighbours, repository, workspace, ledger } = scene;
  if (select || path === undefined || !workspace.disk.isFolder(path)) return undefined;
  const folder = seenFrom(repository.root, path);
  return neighbours.find((other) =>
    !descendsFrom(ledger.jobs, other, job.id) &&
    (!contains(job.write_paths, folder) || job.deny_paths.length > 0) &&
    other.write_paths.some((glob) => leadsInto(glob, folder))
  );
}

/** Why a step takes in something that is not the worker's, if it does. */
function foreignText(
  step: VcsStep,
  taken: readonly StatusEntry[],
  scene: Scene,
): string | undefined {
  const { disk } = scene.workspace;
  const named = step.targets.flatMap(({ path, named }) =>
    path && named && disk.exists(path) && !disk.isFolder(path) ? [path] : []
  );
  const trespasses = [...new Set([...named, ...taken.map(({ path }) => path)])]
    .flatMap((path) => trespassAt(scene, path) ?? []);
  const worst = trespasses.find(({ owner }) => owner) ?? trespasses[0];
  if (worst) return trespassText(worst, scene.job, trespasses.length - 1);
  // A plain commit takes only what is staged, and no other worker's edit gets there unseen.
  if (!step.takes.unstaged) return undefined;
  for (const target of step.targets) {
    const other = neighbourUnder(target, scene);
    if (other) return `${excerpt(target.shown)} takes in the paths of ${ownerText(other)}.`;
  }
}

/** The same step, for the worker's own files alone. */
function narrowed(step: VcsStep, own: readonly StatusEntry[], scene: Scene): string[] | undefined {
  const { workspace, repository } = scene;
  const isHere = repository.root === workspace.repository?.root;
  if (!isHere || own.length === 0 || own.length > MAX_PATHS_SUGGESTED) return undefined;
  const paths = quote(own.map(({ path }) => {
    const name = slashed(relative(workspace.cwd, path));
    return pathspec(name);
  }));
  if (step.step === "stage") return [`git add -- ${paths}`];
  if (step.step === "unstage") return [`git restore --staged -- ${paths}`];
  if (step.step !== "commit") return undefined;
  const options = new Options(gitCommand(step.by).args, COMMIT_OPTIONS);
  const messages = options.values("message").flatMap((word) => [literal("-m"), word]);
  return [`git commit ${respell(messages) || "-m 'Say what changed'"} -- ${paths}`];
}

/** A path in HEAD that is not the worker's, when the step would amend that commit. */
async function amended(step: VcsStep, scene: Scene): Promise<Trespass | undefined> {
  const { args } = gitCommand(step.by);
  if (step.step !== "commit" || !new Options(args, COMMIT_OPTIONS).has("amend")) return undefined;
  const listing = ["diff-tree", "-r", "-z", "--root", "--no-commit-id", "--name-only", "HEAD"];
  const paths = (await git(scene.workspace, scene.repository, listing))?.split("\0") ?? [];
  return paths.filter(Boolean).flatMap((path) => trespassAt(scene, path) ?? [])[0];
}

async function pathFinding(step: VcsStep, scene: Scene): Promise<Finding | undefined> {
  const doing = `This would ${step.step} more than your own work, in ${sharedText(scene)}`;
  const inHead = await amended(step, scene);
  if (inHead) {
    const why = trespassText(inHead, scene.job);
    return { message: `${doing}: in the commit being amended, ${why} Make a new commit.` };
  }
  const entries = await status(scene.workspace, scene.repository, { ignored: step.takes.ignored });
  if (!entries) {
    const message = `git could not say what this would ${step.step}, in ${sharedText(scene)}.`;
    return { message, weight: step.whole ? undefined : "notice" };
  }
  const takes = step.step === "unstage" ? { staged: true } : step.takes;
  // An operand that magus cannot work out could be any path.
  const taken = entries.filter((entry) =>
    isTaken(entry, takes) &&
    step.targets.some((target) => target.path === undefined || covers(target, true, entry))
  );
  const why = foreignText(step, taken, scene);
  if (!why) return undefined;
  const own = taken.filter(({ path }) => !trespassAt(scene, path));
  return { message: `${doing}: ${why} Name your own paths.`, next: narrowed(step, own, scene) };
}

function stepFinding(step: VcsStep, scene: Scene): Promise<Finding | undefined> | Finding {
  const { subcommand, args } = gitCommand(step.by);
  const rebases = subcommand === "pull" &&
    args.some(({ text }) => /^(-r|--rebase(=(?!false).*)?|--autostash)$/.test(text));
  const upheaval = step.step === "stash" && step.whole
    ? "stash every change"
    : UPHEAVALS[rebases ? "rebase" : step.step];
  if (upheaval) return { message: `This would ${upheaval} in ${sharedText(scene)}. ${LEAVE_IT}` };
  if (step.step !== "merge") return pathFinding(step, scene);
  return {
    message: `This may change any file in ${sharedText(scene)}. ${LEAVE_IT}`,
    weight: "notice",
  };
}

/** What a worker's git commands would do to the others in the same checkout. */
export async function vcsFinding(call: Call, job: Job): Promise<Finding[]> {
  const { workspace } = call;
  const ledger = ledgerOf(workspace);
  const findings: Finding[] = [];
  for (const step of call.effectsOf("vcs")) {
    const { repository } = step;
    if (step.step === "keep" || !repository || !isSameRepository(workspace, repository)) continue;
    const worktree = worktreeName(repository);
    const neighbours = ledger.live.filter((other) =>
      other.id !== job.id && other.worktree === worktree
    );
    if (neighbours.length === 0) continue;
    const finding = await stepFinding(step, { workspace, ledger, job, repository, neighbours });
    if (finding && findings.push(finding) && finding.weight !== "notice") break;
  }
  return findings;
}
