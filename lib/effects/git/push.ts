import { gitCommand } from "../../shell/git_command.ts";
import type { Word } from "../../shell/word.ts";
import { gitConfig } from "../../workspace/git_config.ts";
import { currentBranch } from "../../workspace/repository.ts";
import type { Effect, Push } from "../effect.ts";
import { keep } from "./history.ts";
import type { GitAnalyser, GitSubject } from "./subject.ts";
import { CHECKOUT_OPTIONS } from "./work_tree.ts";

const PUSH_OPTIONS = `f|force force-with-lease=? force-if-includes d|delete mirror prune n|dry-run
  all|branches tags follow-tags u|set-upstream o|push-option= repo= receive-pack|exec= no-verify
  recurse-submodules= signed=? q|quiet v|verbose`;

/** How far back on the line to look for a change of branch. */
const MAX_LOOK_BACK = 64;

/** The branch checked out when the push runs, which an earlier command on the line may change. */
function branchAtPush(git: GitSubject): string | undefined {
  const { line, workspace } = git.sources;
  for (
    const earlier of line.invocations.slice(Math.max(0, git.by.index - MAX_LOOK_BACK), git.by.index)
      .reverse()
  ) {
    if (earlier.program !== "git") continue;
    const { subcommand, args, cwd } = gitCommand(earlier);
    if (!/^(checkout|switch)$/.test(subcommand) || cwd !== git.command.cwd) continue;
    const options = git.options(`${CHECKOUT_OPTIONS} c|C|create=`, args);
    const name = options.value("create") ??
      (options.dashes === undefined ? options.operands[0] : undefined);
    if (name && !workspace.disk.exists(`${cwd}/${name.text}`)) {
      return name.known && name.text !== "-" ? name.text : undefined;
    }
  }
  return git.repository && currentBranch(workspace.disk, git.repository);
}

function destination(refspec: Word, git: GitSubject): string | undefined {
  const name = refspec.text.replace(/^\+/, "").replace(/^[^]*:/, "").replace(
    /^(refs\/)?heads\//,
    "",
  );
  if (name === "HEAD" || name === "@") return branchAtPush(git);
  // A known start, as in `feature/$name`, already tells it from the default branch.
  if (name.includes("\ufdd0")) {
    return name.startsWith("\ufdd0") ? undefined : name.replace(/\ufdd0../g, "…");
  }
  return name === "" || name.includes("*") ? "*" : name;
}

export const push: GitAnalyser = (git) => {
  const options = git.options(PUSH_OPTIONS);
  if (options.has("dry-run")) return [];
  const [remoteWord, ...refspecs] = options.operands;
  const remote = remoteWord?.known ? remoteWord.text : undefined;
  const setting = (key: string): string | undefined =>
    git.command.config.get(key.toLowerCase()) ??
      gitConfig(git.sources.workspace, git.repository).get(key);
  const pushes = (how: Push["how"], branch: string | undefined): Push => ({
    kind: "push",
    by: git.by,
    repository: git.repository,
    how,
    remote,
    branch,
  });
  const how = options.has("force")
    ? "force"
    : options.has("force-with-lease")
    ? "lease"
    : undefined;

  if (options.has("mirror", "prune")) return [pushes("mirror", "*")];
  if (refspecs.length === 0) {
    const section = `remote.${remote ?? "origin"}`;
    if (setting(`${section}.mirror`) === "true") return [pushes("mirror", "*")];
    if (setting(`${section}.push`)?.startsWith("+")) return [pushes("force", "*")];
    if (!how) return [];
    if (options.has("branches", "tags") || setting("push.default") === "matching") {
      return [pushes(how, "*")];
    }
    const current = branchAtPush(git);
    const followsUpstream = /^(upstream|tracking)$/.test(setting("push.default") ?? "");
    const upstream = followsUpstream
      ? setting(`branch.${current}.merge`)?.replace("refs/heads/", "")
      : undefined;
    return [pushes(how, upstream ?? current)];
  }
  return refspecs.flatMap((refspec): Effect[] => {
    if (options.has("delete") || /^\+?:./.test(refspec.text)) {
      return [pushes("delete", destination(refspec, git))];
    }
    const forcing = refspec.text.startsWith("+") ? "force" : how;
    if (forcing) return [pushes(forcing, destination(refspec, git))];
    return keep(git, [git.sources.line.holes.word(refspec.text.split(":")[0]!)]);
  });
};
