import { gitCommand } from "./command.ts";
import type { Invocation } from "../../shell/invocation.ts";
import { elided, startsUnknown, type Word } from "../../shell/word.ts";
import { currentBranch, readRef } from "../../workspace/repository.ts";
import type { Effect, Push } from "../../effects/effect.ts";
import { keep, tag } from "./refs.ts";
import type { GitAnalysis } from "./analysis.ts";
import { gitSubcommand, optionsIfRuns } from "./subcommand.ts";
import { checkout, switchBranch } from "./work_tree.ts";

/** How far back on the line to look for a change of branch. */
const MAX_LOOK_BACK = 64;

/** The git commands that run before this one in the same folder, latest first. */
function earlierCommands({ by, command, sources: { line } }: GitAnalysis): Invocation[] {
  return line.invocations.slice(Math.max(0, by.index - MAX_LOOK_BACK), by.index)
    .filter((each) => each.program === "git" && gitCommand(each).cwd === command.cwd).reverse();
}

/** What a `checkout` or `switch` may make the current branch. */
function switchedTo(invocation: Invocation): Word | undefined {
  const switching = optionsIfRuns(switchBranch, invocation);
  if (switching) {
    return switching.value("create") ?? switching.value("force-create") ??
      switching.value("orphan") ?? switching.operands[0];
  }
  const options = optionsIfRuns(checkout, invocation);
  if (!options || options.dashes !== undefined) return undefined;
  return options.value("b") ?? options.value("B") ?? options.value("orphan") ?? options.operands[0];
}

/** The branch checked out when the push runs, which an earlier command on the line may change. */
function branchAtPush(git: GitAnalysis): string | undefined {
  const { command: { cwd }, sources: { workspace: { disk } } } = git;
  for (const name of earlierCommands(git).map(switchedTo)) {
    if (name && !disk.exists(`${cwd}/${name.text}`)) {
      return name.known && name.text !== "-" ? name.text : undefined;
    }
  }
  return git.repository && currentBranch(disk, git.repository);
}

/** Whether a push's destination is a tag: by its full name, or as one that exists by then. */
function isTag(name: string, git: GitAnalysis): boolean {
  const { repository, sources: { workspace } } = git;
  if (name.startsWith("refs/tags/")) return true;
  if (repository && readRef(workspace.disk, repository, `refs/tags/${name}`)) return true;
  return earlierCommands(git).some((each) => optionsIfRuns(tag, each)?.operands[0]?.text === name);
}

/** Where a push that names no remote goes. */
function defaultRemote(git: GitAnalysis): string {
  const section = `branch.${branchAtPush(git)}`;
  return git.setting(`${section}.pushremote`) ?? git.setting("remote.pushdefault") ??
    git.setting(`${section}.remote`) ?? "origin";
}

function destination(refspec: Word, git: GitAnalysis): string | undefined {
  const name = refspec.text.replace(/^\+/, "").replace(/^[^]*:/, "").replace(
    /^(refs\/)?heads\//,
    "",
  );
  if (name === "HEAD" || name === "@") return branchAtPush(git);
  // A known start, as in `feature/$name`, already tells it from the default branch.
  if (startsUnknown(name)) return undefined;
  return name === "" || name.includes("*") ? "*" : elided(name);
}

export const push = gitSubcommand({
  names: "push",
  options:
    `f|force force-with-lease=? force-if-includes d|delete mirror prune n|dry-run all|branches tags
    follow-tags u|set-upstream o|push-option= repo= receive-pack|exec= no-verify recurse-submodules=
    signed=? q|quiet v|verbose`,
  idleWith: ["dry-run"],
  analyse(git, options) {
    const [remoteWord = options.value("repo"), ...refspecs] = options.operands;
    const named = remoteWord?.known ? remoteWord.text : undefined;
    const remote = remoteWord ? named : defaultRemote(git);
    const pushes = (how: Push["how"], branch: string | undefined): Push => ({
      kind: "push",
      by: git.by,
      repository: git.repository,
      how,
      remote,
      branch,
      isTag: branch !== undefined && isTag(branch, git),
    });
    const lease = options.has("force-with-lease") ? "lease" : undefined;
    const how = options.has("force") ? "force" : lease;

    if (options.has("mirror", "prune")) return [pushes("mirror", "*")];
    if (refspecs.length === 0) {
      const section = `remote.${remote ?? "origin"}`;
      if (git.flag(`${section}.mirror`)) return [pushes("mirror", "*")];
      const forced = git.settings(`${section}.push`).filter((refspec) => refspec.startsWith("+"));
      if (forced.length > 0) return [pushes("force", "*")];
      if (!how) return [];
      if (options.has("tags")) return [{ ...pushes(how, "*"), isTag: true }];
      if (options.has("branches") || git.setting("push.default") === "matching") {
        return [pushes(how, "*")];
      }
      const current = branchAtPush(git);
      const followsUpstream = /^(upstream|tracking)$/.test(git.setting("push.default") ?? "");
      const upstream = followsUpstream
        ? git.setting(`branch.${current}.merge`)?.replace("refs/heads/", "")
        : undefined;
      return [pushes(how, upstream ?? current)];
    }
    return refspecs.flatMap((refspec, index): Effect[] => {
      // `tag v1` is short for `refs/tags/v1`.
      if (refspec.text === "tag" && index + 1 < refspecs.length) return [];
      if (options.has("delete") || /^\+?:./.test(refspec.text)) {
        return [pushes("delete", destination(refspec, git))];
      }
      const forcing = refspec.text.startsWith("+") ? "force" : how;
      if (forcing) {
        const forced = pushes(forcing, destination(refspec, git));
        return [refspecs[index - 1]?.text === "tag" ? { ...forced, isTag: true } : forced];
      }
      return keep(git, [git.sources.line.holes.word(refspec.text.split(":")[0]!)]);
    });
  },
});
