import { basename } from "@std/path";
import { seenFrom } from "../../base/paths.ts";
import { counted, excerpt, firstNames } from "../../base/text.ts";
import type { Drop } from "../../effects/effect.ts";
import type { HistoryLoss } from "../../loss/loss.ts";
import { quote } from "../../shell/quote.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import type { Call } from "../call.ts";
import type { Finding } from "../rule.ts";
import { andThen, gitIn, whereText } from "./wording.ts";

interface Wording {
  /** Completes "This would ...". */
  readonly what: string;
  /** Arguments for a git command that keeps it. */
  readonly keep?: readonly string[];
  /** Once that has run, the command itself loses nothing. */
  readonly thenSafe?: boolean;
}

const UNSEEN = "; magus could not check what that holds";

function onlyCopyText(commits: readonly string[]): string {
  return `, the only copy of ${counted(commits.length, "commit")} (${firstNames(commits)})`;
}

function refWording({ drop, name, commits }: HistoryLoss): Wording {
  if (name === undefined) return { what: `delete a branch by force${UNSEEN}` };
  const verb = drop.movesTo === undefined ? "delete" : "move";
  const holds = commits ? onlyCopyText(commits) : UNSEEN;
  const noun = name.startsWith("refs/tags/") ? "tag" : "branch";
  const short = name.replace(/^refs\/(heads|tags)\//, "");
  if (short === "*") {
    return { what: `${verb} tags that magus cannot name, and may take${holds.slice(1)}` };
  }
  return {
    what: `${verb} the ${noun} ${excerpt(short)}${holds}`,
    keep: ["tag", `kept/${short}`, short],
    thenSafe: true,
  };
}

function stashWording({ stashes }: HistoryLoss): Wording {
  if (!stashes) return { what: `drop stashed work${UNSEEN}` };
  const [first] = stashes;
  if (!first) return { what: "drop the edits that this same line stashes" };
  const names = firstNames(stashes.map(({ name, message }) => `${name}: ${message}`));
  return {
    what: `drop ${counted(stashes.length, "stash", "stashes")} (${names})`,
    keep: stashes.length === 1 ? ["tag", `kept/stash-${first.commit}`, first.name] : undefined,
    thenSafe: true,
  };
}

function worktreeWording(loss: HistoryLoss, workspace: Workspace): Wording {
  const { name: root, files = [], commits = [], unseen } = loss;
  if (root === undefined) return { what: `remove a worktree${UNSEEN}` };
  const removal = `remove the worktree ${excerpt(workspace.shown(root))}`;
  if (unseen) return { what: removal + UNSEEN };
  if (files.length === 0) {
    const keep = ["-C", root, "branch", `kept/${basename(root)}`];
    return { what: removal + onlyCopyText(commits), keep };
  }
  const names = firstNames(files.map(({ path }) => seenFrom(root, path)));
  const isStashable = files.every(({ kind }) => kind === "edited" || kind === "untracked");
  const stash = ["stash", "push", "--include-untracked", "-m", `kept from ${basename(root)}`];
  return {
    what: `${removal} with ${counted(files.length, "uncommitted file")} (${names})`,
    keep: isStashable ? ["-C", root, ...stash] : undefined,
    thenSafe: commits.length === 0,
  };
}

const WORDINGS: Record<Drop["what"], (loss: HistoryLoss, workspace: Workspace) => Wording> = {
  ref: refWording,
  stash: stashWording,
  stashes: stashWording,
  worktree: worktreeWording,
  reflog: () => ({
    what:
      "expire the reflog, which is how stashes and commits lost to a reset or a rebase are found again",
  }),
  unreachable: () => ({
    what: "prune every unreachable commit now, dropped stashes and deleted branches included",
  }),
  history: () => ({
    what: "rewrite every commit in the repository",
    keep: ["bundle", "create", "../before-rewrite.bundle", "--all"],
  }),
};

/** The first thing that the call would remove from git's own records for good. */
export function historyFinding(call: Call): Finding | undefined {
  const { workspace } = call;
  const [loss] = call.loss.history;
  if (!loss) return undefined;
  const { by, repository } = loss.drop;
  const { what, keep, thenSafe } = WORDINGS[loss.drop.what](loss, workspace);
  const keeping = keep && repository && `${gitIn(repository, workspace)} ${quote(keep)}`;
  const isAlone = thenSafe && call.effectsOf("drop").length === 1;
  return {
    message: `${whereText(by, workspace)} would ${what}.`,
    next: andThen(keeping, isAlone ? by : undefined, workspace),
  };
}
