import { basename } from "@std/path";
import { counted, excerpt, firstNames } from "../base/text.ts";
import type { Forget } from "../effects/effect.ts";
import { certainlyPrecedes } from "../shell/invocation.ts";
import { quote } from "../shell/quote.ts";
import { git } from "../workspace/git.ts";
import {
  currentBranch,
  readRef,
  type Repository,
  usesReftable,
  worktreeRoots,
} from "../workspace/repository.ts";
import { status } from "../workspace/status.ts";
import { ignoredSecrets, workIn, worthKeeping } from "./entries.ts";
import type { Setting } from "./setting.ts";

/** What removing a part of git's own records would lose. */
export interface HistoryLoss {
  /** Completes "This would ...". */
  readonly what: string;
  /** Arguments for a git command that keeps it. */
  readonly keep?: string;
  /** Once that has run, the command itself loses nothing. */
  readonly thenSafe?: boolean;
}

type Assessor = (
  forget: Forget,
  repository: Repository,
  setting: Setting,
) => Promise<HistoryLoss | undefined>;

const UNSEEN = "; magus could not check what that holds";

function subjects(log: string): string[] {
  return log.split("\n").filter(Boolean);
}

const stashLoss: Assessor = async ({ what, name, by }, repository, { workspace, timeline }) => {
  const steps = timeline.stepsBefore(by, repository);
  const ref = name?.replace(/^\d+$/, "stash@{$&}");
  const pushed = steps.filter(({ step }) => step === "stash").length -
    steps.filter(({ step }) => step === "pop").length;
  const isApplied = steps.some((earlier) =>
    earlier.step === "apply" && certainlyPrecedes(earlier.by, by) &&
    (earlier.names[0] ?? "stash@{0}") === (name ?? "")
  );
  if (isApplied) return undefined;
  if (pushed > 0) {
    const isClean = (await status(workspace, repository))?.length === 0;
    if (!isClean) return { what: "drop the edits that this same line stashes" };
  }
  const log = await git(workspace, repository, ["stash", "list", "--format=%gd: %gs"]);
  if (log === undefined) return { what: `drop stashed work${UNSEEN}` };
  const dropped = subjects(log).filter((entry) =>
    what === "stashes" || !/^stash@\{\d+\}$/.test(ref ?? "") || entry.startsWith(`${ref}:`)
  );
  if (dropped.length === 0) return undefined;
  const only = dropped.length === 1 ? dropped[0]!.slice(0, dropped[0]!.indexOf(":")) : undefined;
  const isKept = only &&
    steps.some((earlier) =>
      earlier.step === "keep" && earlier.names.includes(only) && certainlyPrecedes(earlier.by, by)
    );
  if (isKept) return undefined;
  const [commit] = only
    ? subjects(await git(workspace, repository, ["rev-parse", "--short", only]) ?? "")
    : [];
  // A tag or a branch on the stash's commit keeps it just as well.
  if (
    commit &&
    await git(workspace, repository, [
      "for-each-ref",
      "--points-at",
      commit,
      "refs/tags",
      "refs/heads",
    ])
  ) return undefined;
  return {
    what: `drop ${counted(dropped.length, "stash", "stashes")} (${firstNames(dropped)})`,
    keep: only && commit && quote(["tag", `kept/stash-${commit}`, only]),
    thenSafe: true,
  };
};

/** The commits that only `tip` reaches, once the branches in `gone` are deleted. */
async function onlyOn(
  tip: string,
  gone: readonly string[],
  repository: Repository,
  { workspace }: Setting,
): Promise<string[] | undefined> {
  const others = [
    ...gone.map((branch) => `--exclude=${branch}`),
    "--branches",
    "--remotes",
    "--tags",
  ];
  const log = await git(workspace, repository, [
    "log",
    "--format=%s",
    tip,
    "--not",
    ...others,
    "--",
  ]);
  return log?.split("\n").slice(0, -1);
}

const branchLoss: Assessor = async (forget, repository, setting) => {
  const { workspace: { disk }, timeline } = setting;
  const current = currentBranch(disk, repository);
  const name = forget.name === "HEAD" ? current : forget.name;
  if (name === undefined) return { what: `delete a branch by force${UNSEEN}` };
  const ref = `refs/heads/${name}`;
  // Renaming the current branch to the name it has deletes nothing.
  if (
    (forget.forced === false && name === current) ||
    (!usesReftable(disk, repository) && !readRef(disk, repository, ref))
  ) return undefined;
  const isKept = timeline.stepsBefore(forget.by, repository).some(({ step, names, by }) =>
    (step === "keep" || step === "merge") && names.includes(name) &&
    certainlyPrecedes(by, forget.by) && !by.args.some(({ text }) => text === "--squash")
  );
  if (isKept) return undefined;
  const commits = await onlyOn(
    ref,
    setting.deletedBranches.slice(0, 500).concat(name),
    repository,
    setting,
  );
  if (commits?.length === 0) return undefined;
  const keep = quote(["tag", `kept/${name}`, name]);
  const holds = commits
    ? `, the only copy of ${counted(commits.length, "commit")} (${firstNames(commits)})`
    : UNSEEN;
  return { what: `delete the branch ${excerpt(name)}${holds}`, keep, thenSafe: true };
};

const worktreeLoss: Assessor = async ({ name, forced, by }, repository, setting) => {
  const { workspace, timeline } = setting;
  const roots = worktreeRoots(workspace.disk, repository).slice(repository.bare ? 0 : 1);
  if (name === undefined && !forced) return undefined;
  // git also takes the last part of a worktree's path as its name.
  for (
    const root of roots.filter((root) =>
      name === undefined || root === name || basename(root) === basename(name)
    )
  ) {
    const checkout = workspace.repositoryAt(root);
    if (checkout?.root !== root) continue;
    const entries = await status(workspace, checkout, { ignored: true });
    const shown = excerpt(workspace.shown(root));
    if (!entries) return { what: `remove the worktree ${shown}${UNSEEN}` };
    const whole = { path: root, shown, named: false };
    const lost = entries.flatMap((current) => {
      const entry = timeline.entryBefore(by, checkout, current);
      if (!entry?.ignored) return entry && forced ? workIn(entry, setting) ?? [] : [];
      // A secret that the main checkout has too is only a copy.
      return ignoredSecrets(entry, whole, true, setting).filter(({ path }) =>
        workspace.disk.text(path) !== workspace.disk.text(repository.root + path.slice(root.length))
      );
    });
    // The worktree itself may be an agent's scratch folder, but the work done in it is not.
    const files = [
      ...worthKeeping(lost.filter(({ as }) => as === "secret"), setting),
      ...lost.filter(({ as, path }) => as !== "secret" && !setting.isDisposable(path)),
    ];
    if (files.length > 0) {
      const names = firstNames(files.map(({ path }) => path.slice(root.length + 1)));
      const keep = files.some(({ as }) => as === "secret") ? undefined : quote([
        "-C",
        root,
        "stash",
        "push",
        "--include-untracked",
        "-m",
        `kept from ${basename(root)}`,
      ]);
      return {
        what: `remove the worktree ${shown} with ${
          counted(files.length, "uncommitted file")
        } (${names})`,
        keep,
        thenSafe: true,
      };
    }
    const commits = currentBranch(workspace.disk, checkout)
      ? []
      : await onlyOn("HEAD", [], checkout, setting);
    if (commits?.length) {
      const keep = quote(["-C", root, "branch", `kept/${basename(root)}`]);
      return {
        what: `remove the worktree ${shown}, the only copy of ${
          counted(commits.length, "commit")
        } (${firstNames(commits)})`,
        keep,
      };
    }
  }
};

const FINAL: Partial<Record<Forget["what"], string>> = {
  reflog:
    "expire the reflog, which is how stashes and commits lost to a reset or a rebase are found again",
  unreachable: "prune every unreachable commit now, dropped stashes and deleted branches included",
  history: "rewrite every commit in the repository",
};

export async function historyLoss(
  forget: Forget,
  setting: Setting,
): Promise<HistoryLoss | undefined> {
  const { what, repository, forced } = forget;
  const final = FINAL[what];
  if (final) {
    return {
      what: final,
      keep: what === "history" ? "bundle create ../before-rewrite.bundle --all" : undefined,
    };
  }
  if (!repository) {
    if (what === "worktree" && !forced) return undefined;
    return { what: `remove ${what === "stashes" ? "every stash" : `a ${what}`}${UNSEEN}` };
  }
  return await (what === "branch" ? branchLoss : what === "worktree" ? worktreeLoss : stashLoss)(
    forget,
    repository,
    setting,
  );
}
