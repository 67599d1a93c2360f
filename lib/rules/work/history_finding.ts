import { basename } from "@std/path";
import { seenFrom } from "../../base/paths.ts";
import { counted, excerpt, firstNames } from "../../base/text.ts";
import type { Drop } from "../../effects/effect.ts";
import type { HistoryLoss } from "../../loss/loss.ts";
import { quote } from "../../shell/quote.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import type { Call } from "../call.ts";
import type { Finding } from "../rule.ts";
import { gitIn, whereText } from "./wording.ts";

interface Wording {
  /** Completes "This would ...". */
  readonly what: string;
  /** Arguments for a git command that keeps it, where the call would be stopped all the same. */
  readonly keep?: readonly string[];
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
  return { what: `${verb} the ${noun} ${excerpt(short)}${holds}` };
}

function stashWording({ stashes }: HistoryLoss): Wording {
  if (!stashes) return { what: `drop stashed work${UNSEEN}` };
  if (stashes.length === 0) return { what: "drop the edits that this same line stashes" };
  const names = firstNames(stashes.map(({ name, message }) => `${name}: ${message}`));
  return { what: `drop ${counted(stashes.length, "stash", "stashes")} (${names})` };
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
  return { what: `${removal} with ${counted(files.length, "uncommitted file")} (${names})` };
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
export async function historyFinding(call: Call): Promise<Finding | undefined> {
  const { workspace } = call;
  const [loss] = call.loss.history;
  if (!loss) return undefined;
  const { by, repository } = loss.drop;
  const { what, keep } = WORDINGS[loss.drop.what](loss, workspace);
  return {
    message: `${whereText(by, workspace)} would ${what}.`,
    next: keep && repository
      ? [`${gitIn(repository, workspace)} ${quote(keep)}`]
      : (await import("./keeping.ts")).keepingCommand(call),
  };
}
