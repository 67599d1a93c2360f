import type { OptionName, Options } from "../../shell/options.ts";
import { literal, type Word } from "../../shell/word.ts";
import { moveChanges, TRANSFER_OPTIONS } from "../copying.ts";
import { type Effect, EVERYTHING, type Takes, type Target } from "../../effects/effect.ts";
import { movedBranch } from "./refs.ts";
import { type GitAnalysis, TRACKED } from "./analysis.ts";
import { submoduleLaunches } from "./launches.ts";
import { revisionAndPaths } from "./revisions.ts";
import { gitSubcommand } from "./subcommand.ts";
import { hunkWait } from "./waits.ts";

/** What the subcommands that rewrite the work tree share. */
const TREE_OPTIONS = "q|quiet recurse-submodules=? no-recurse-submodules pathspec-from-file=";

function isOtherCommit(revision: Word | undefined): boolean {
  return revision !== undefined && revision.text !== "HEAD" && revision.text !== "@";
}

/** What a command that rewrites the work tree takes in submodules, by option or by setting. */
function inSubmodules(
  git: GitAnalysis,
  options: Options<OptionName<typeof TREE_OPTIONS>>,
): Takes | undefined {
  if (options.has("recurse-submodules")) return TRACKED;
  return options.has("no-recurse-submodules") ? undefined : git.recursiveTakes();
}

/** A change of branch: to `created`, which starts at `revision`, or else to `revision` itself. */
function switchEffects(
  git: GitAnalysis,
  options: Options<OptionName<typeof TREE_OPTIONS> | "force">,
  revision: Word | undefined,
  created: Word | undefined,
): Effect[] {
  const branch = created ?? revision;
  const step = branch ? [git.step("switch", git.tree, {}, [branch.text])] : [];
  if (!options.has("force")) return step;
  const more = { revision: revision?.text, inSubmodules: inSubmodules(git, options) };
  return [...git.discard(git.tree, TRACKED, more), ...step];
}

export const checkout = gitSubcommand({
  names: "checkout",
  options:
    `${TREE_OPTIONS} b= B= orphan= f|force p|patch t|track=? d|detach m|merge conflict= 2|ours
    3|theirs`,
  waits: hunkWait,
  analyse(git, options) {
    const created = options.value("b") ?? options.value("B") ?? options.value("orphan");
    const [revision, paths] = created ? [options.operands[0], []] : revisionAndPaths(options, git);
    const targets = git.targets(paths, options);
    if (options.has("patch")) {
      return git.by.stdin.kind === "stream"
        ? git.discard(targets.length ? targets : git.tree, TRACKED)
        : [];
    }
    if (paths.length === 0 && !options.has("pathspec-from-file")) {
      return [
        ...movedBranch(git, options.value("B"), revision),
        ...switchEffects(git, options, revision, created),
      ];
    }
    return git.discard(targets, revision ? TRACKED : { unstaged: true }, {
      revision: revision?.text,
      copiesPaths: isOtherCommit(revision),
      inSubmodules: inSubmodules(git, options),
    });
  },
});

export const switchBranch = gitSubcommand({
  names: "switch",
  options:
    `${TREE_OPTIONS} c|create= C|force-create= orphan= f|discard-changes|force d|detach t|track=?
    conflict=`,
  analyse(git, options) {
    const [revision] = options.operands;
    const [reset, orphan] = [options.value("force-create"), options.value("orphan")];
    return [
      ...movedBranch(git, reset, revision),
      ...switchEffects(git, options, revision, options.value("create") ?? reset ?? orphan),
      ...orphan ? git.removals(git.tree) : [],
    ];
  },
});

export const restore = gitSubcommand({
  names: "restore",
  options:
    `${TREE_OPTIONS} s|source= S|staged W|worktree p|patch m|merge conflict= 2|ours 3|theirs`,
  waits: hunkWait,
  analyse(git, options) {
    const targets = git.targets(options.operands, options);
    if (options.has("patch") && git.by.stdin.kind !== "stream") return [];
    const sparesTree = options.has("staged") || options.names.includes("no-worktree");
    if (sparesTree && !options.has("worktree")) {
      return options.has("staged") ? [git.step("unstage", targets)] : [];
    }
    return git.discard(targets, { unstaged: true, staged: options.has("staged", "source") }, {
      revision: options.value("source")?.text,
      copiesPaths: isOtherCommit(options.value("source")),
      inSubmodules: inSubmodules(git, options),
    });
  },
});

export const reset = gitSubcommand({
  names: "reset",
  options: `${TREE_OPTIONS} hard soft mixed merge keep p|patch N|intent-to-add`,
  waits: hunkWait,
  analyse(git, options) {
    const [revision, paths] = revisionAndPaths(options, git);
    if (options.has("hard")) {
      const more = {
        revision: options.operands[0]?.text,
        inSubmodules: inSubmodules(git, options),
      };
      return [...git.discard(git.tree, TRACKED, more), git.step("reset")];
    }
    if (options.has("merge")) {
      const more = { inSubmodules: inSubmodules(git, options) };
      return [...git.discard(git.tree, { staged: true }, more), git.step("reset")];
    }
    if (paths.length > 0 || options.has("pathspec-from-file")) {
      return [git.step("unstage", git.targets(paths, options))];
    }
    const step = git.step("reset", git.tree, {}, revision ? [revision.text] : []);
    return options.has("soft", "keep") ? [step] : [git.step("unstage"), step];
  },
});

export const remove = gitSubcommand({
  names: "rm",
  options: "f|force n|dry-run cached q|quiet ignore-unmatch pathspec-from-file=",
  idleWith: ["dry-run"],
  analyse(git, options) {
    const targets = git.targets(options.operands, options);
    if (options.has("cached")) return [{ ...git.step("unstage", targets), untracks: true }];
    // Without --force, git itself refuses to remove a file that has changes.
    if (!options.has("force")) return git.removals(targets);
    const [discard] = git.discard(targets, TRACKED, { whole: false, inSubmodules: EVERYTHING });
    return [discard, ...git.removals(targets)];
  },
});

export const readTree = gitSubcommand({
  names: "read-tree",
  options: `${TREE_OPTIONS} n|dry-run reset u prefix= index-output=`,
  idleWith: ["dry-run"],
  analyse(git, options) {
    const discards = options.has("reset") && options.has("u");
    if (!discards) return [];
    const [revision] = options.operands;
    return git.discard(git.tree, TRACKED, {
      revision: revision?.text,
      copiesPaths: isOtherCommit(revision),
      inSubmodules: inSubmodules(git, options),
    });
  },
});

export const checkoutIndex = gitSubcommand({
  names: "checkout-index",
  options: "f|force a|all n|no-create prefix= stage= temp stdin",
  analyse(git, options) {
    if (!options.has("force") || options.has("prefix", "temp")) return [];
    return git.discard(
      git.targets(options.has("all", "stdin") ? [literal(".")] : options.operands),
      {
        unstaged: true,
      },
    );
  },
});

export const submodule = gitSubcommand({
  names: "submodule",
  options: "f|force all j|jobs= depth= reference=",
  launches: submoduleLaunches,
  analyse(git, options) {
    const [verb, ...paths] = options.operands;
    if (!options.has("force") || !/^(deinit|update)$/.test(verb?.text ?? "")) return [];
    const targets = (paths.length > 0 ? git.targets(paths) : git.tree).map((target): Target => ({
      ...target,
      state: (entry) => entry.folder,
    }));
    const inSubmodules = verb?.text === "deinit" ? EVERYTHING : TRACKED;
    return git.discard(targets, TRACKED, { whole: false, inSubmodules });
  },
});

export const move = gitSubcommand({
  names: "mv",
  options: `${TRANSFER_OPTIONS} n|dry-run`,
  idleWith: ["dry-run"],
  noHiddenWrites: true,
  analyse: ({ by, command, sources }, options) =>
    moveChanges(options, { ...by, cwd: command.cwd }, sources, false),
});
