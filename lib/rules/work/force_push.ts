import { excerpt } from "../../base/text.ts";
import type { Push } from "../../effects/effect.ts";
import { gitCommand } from "../../programs/git/command.ts";
import { standalone } from "../../shell/quote.ts";
import { literal } from "../../shell/word.ts";
import { remoteHead } from "../../workspace/repository.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import type { Finding, Rule } from "../rule.ts";

function mayBeDefault(
  { branch, repository, remote = "origin" }: Push,
  { disk }: Workspace,
): boolean {
  if (branch === undefined || branch === "*") return true;
  const head = repository &&
    (remoteHead(disk, repository, remote) ?? remoteHead(disk, repository, "origin"));
  return head ? branch === head : branch === "main" || branch === "master";
}

/** The same push, refusing to overwrite commits that have not been fetched. */
function withLease({ by }: Push, { cwd }: Workspace): string | undefined {
  const { globals, args } = gitCommand(by);
  const kept = args.flatMap((word) => {
    if (/^--forc?e?$|^--force-with-lease$/.test(word.text) || word.text === "-f") return [];
    return [
      /^-[a-z]+$|^\+/.test(word.text) && word.known
        ? literal(word.text.replace(/^\+|(?<=^-[a-z]*)f/g, ""))
        : word,
    ];
  });
  return standalone({
    ...by,
    args: [...globals, literal("push"), literal("--force-with-lease"), ...kept],
  }, cwd);
}

function branchText(branch: string | undefined): string {
  if (branch === undefined) return "a branch that magus cannot name";
  return branch === "*" ? "every matching branch" : excerpt(branch);
}

function objection(push: Push, all: readonly Push[], workspace: Workspace): Finding | undefined {
  const { how, branch } = push;
  const name = branchText(branch);
  if (how === "mirror") {
    return {
      message:
        "This would overwrite or delete every remote branch that differs from this clone. Push the branch you mean by name.",
    };
  }
  // A task is stopped only for a loss that can be named.
  if (branch === undefined && push.by.task) return undefined;
  if (push.isTag && how === "force") {
    const tags = branch === "*" ? "every tag that differs" : `the tag ${name}`;
    return {
      message:
        `This would move ${tags} on the remote, while other clones keep the old one. Publish the commit under a new tag.`,
    };
  }
  if (!mayBeDefault(push, workspace)) {
    if (how !== "force") return undefined;
    // A bare lease compares with a remote-tracking branch, so git rejects it for a tag.
    const canLease = all.every((other) => !other.isTag && !mayBeDefault(other, workspace));
    const next = canLease ? withLease(push, workspace) : undefined;
    const message =
      `This would overwrite ${name} on the remote, with any commits that others have pushed to it.`;
    return { message, next: next ? [next] : undefined };
  }
  const isDefault = branch !== undefined && branch !== "*" ? ", the default branch," : "";
  return {
    message: `This would ${
      how === "delete" ? "delete" : "rewrite"
    } ${name}${isDefault} on the remote. Push to another branch and open a pull request, or undo commits with \`git revert\`.`,
  };
}

export const forcePush: Rule = {
  name: "force-push",
  decision: "deny",
  summary: "A forced or mirrored push, or deleting the default branch.",
  why:
    "It removes commits from the one copy that everybody shares. `--force-with-lease` passes, except to the default branch: the one that `origin/HEAD` names, or else `main` or `master`.",
  when: { effects: ["push"] },
  check(call) {
    const pushes = call.effectsOf("push");
    for (const push of pushes) {
      const finding = objection(push, pushes, call.workspace);
      if (finding) return finding;
    }
  },
  examples: {
    catches: [
      "git push -f",
      "git push -uf origin feature",
      "git push origin +feature",
      "git push --mirror",
      "git tag -f v1 && git push -f origin v1",
      "git push --force-with-lease origin HEAD:main",
      "git push origin :main",
    ],
    passes: [
      "git push",
      "git push --force-with-lease",
      "git push origin --delete feature",
      "git push --force --dry-run",
    ],
  },
};
