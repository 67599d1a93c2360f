import { basename } from "@std/path";
import { pathMatcher } from "../../base/glob.ts";
import { ancestry, isBeneath, seenFrom } from "../../base/paths.ts";
import type { Options } from "../../shell/options.ts";
import { literal, textsOf, type Word } from "../../shell/word.ts";
import { gitConfig } from "../../workspace/git_config.ts";
import { readRef } from "../../workspace/repository.ts";
import type { Effect, Target } from "../effect.ts";

import { type GitAnalyser, type GitSubject, TRACKED } from "./subject.ts";

export const CHECKOUT_OPTIONS =
  `b|B|orphan|create= f|force p|patch t|track=? d|detach m|merge conflict= 2|ours
  3|theirs q|quiet recurse-submodules=?`;
export const RESTORE_OPTIONS =
  "s|source= S|staged W|worktree p|patch m|merge conflict= 2|ours 3|theirs q|quiet recurse-submodules=?";
const SWITCH_OPTIONS =
  "c|C|force-create|orphan|create= f|discard-changes|force d|detach t|track=? conflict= recurse-submodules=?";
const RESET_OPTIONS =
  "hard soft mixed merge keep p|patch q|quiet N|intent-to-add recurse-submodules=?";
const CLEAN_OPTIONS = "f|force n|dry-run i|interactive e|exclude= q|quiet";

function isRevision(word: Word, git: GitSubject): boolean {
  const { workspace: { disk } } = git.sources;
  const { repository } = git;
  if (/^(-|@|\w*HEAD)$|[~^]|@\{/.test(word.text)) return true;
  if (
    repository &&
    ["heads", "tags", "remotes"].some((kind) =>
      readRef(disk, repository, `refs/${kind}/${word.text}`)
    )
  ) return true;
  const targets = git.targets([word]);
  // What cannot be looked up is taken for a branch, unless it could only be a path.
  if (targets.some(({ path }) => path === undefined)) {
    return !/^\.|\*|\.[a-z]{1,4}$|\/$/.test(word.text);
  }
  return targets.every(({ path, named }) => named && !disk.exists(path!));
}

/** Tells the commit from the paths, in a command that takes one and then the other. */
export function revisionAndPaths(options: Options, git: GitSubject): [Word | undefined, Word[]] {
  const { operands, dashes } = options;
  const hasRevision = dashes === undefined
    ? operands[0] !== undefined && isRevision(operands[0], git)
    : dashes > 0;
  return hasRevision ? [operands[0], operands.slice(1)] : [undefined, operands];
}

function switchEffects(git: GitSubject, options: Options, revision: Word | undefined): Effect[] {
  const branch = options.value("create") ?? revision;
  const step = branch ? [git.step("switch", git.tree, {}, [branch.text])] : [];
  if (!options.has("force")) return step;
  return [
    ...git.discard(git.tree, TRACKED, {
      revision: revision?.text,
      nested: options.has("recurse-submodules"),
    }),
    ...step,
  ];
}

/** Taking a side of a conflict replaces only conflict markers, which git can write again. */
function unlessConflicted(targets: Target[], options: Options): Target[] {
  if (!options.has("ours", "theirs", "merge", "conflict")) return targets;
  return targets.map((target) => ({
    ...target,
    state: (entry) => !entry.conflicted && (target.state?.(entry) ?? true),
  }));
}

export const checkout: GitAnalyser = (git) => {
  const options = git.options(CHECKOUT_OPTIONS);
  const [revision, paths] = options.has("create")
    ? [options.operands[0], []]
    : revisionAndPaths(options, git);
  const targets = unlessConflicted(git.targets(paths, options), options);
  if (options.has("patch")) {
    return git.by.stdin.kind === "stream"
      ? git.discard(targets.length ? targets : git.tree, TRACKED)
      : [];
  }
  if (paths.length === 0 && !options.has("pathspec-from-file")) {
    return switchEffects(git, options, revision);
  }
  return git.discard(targets, revision ? TRACKED : { unstaged: true }, {
    revision: revision?.text,
  });
};

export const switchBranch: GitAnalyser = (git) => {
  const options = git.options(SWITCH_OPTIONS);
  return switchEffects(git, options, options.operands[0]);
};

export const restore: GitAnalyser = (git) => {
  const options = git.options(RESTORE_OPTIONS);
  const targets = unlessConflicted(git.targets(options.operands, options), options);
  if (options.has("patch") && git.by.stdin.kind !== "stream") return [];
  if (options.has("staged") && !options.has("worktree")) return [git.step("unstage", targets)];
  return git.discard(targets, { unstaged: true, staged: options.has("staged", "source") }, {
    revision: options.value("source")?.text,
  });
};

export const reset: GitAnalyser = (git) => {
  const options = git.options(RESET_OPTIONS);
  const [revision, paths] = revisionAndPaths(options, git);
  if (options.has("hard")) {
    const more = { revision: options.operands[0]?.text, nested: options.has("recurse-submodules") };
    return [...git.discard(git.tree, TRACKED, more), git.step("reset")];
  }
  if (options.has("merge")) {
    // It backs out of a merge, whose staged results git can make again; outside one they are work.
    const isMerging = git.sources.workspace.disk.exists(`${git.repository?.gitDir}/MERGE_HEAD`);
    return [...isMerging ? [] : git.discard(git.tree, { staged: true }), git.step("reset")];
  }
  if (paths.length > 0 || options.has("pathspec-from-file")) {
    return [git.step("unstage", git.targets(paths, options))];
  }
  const step = git.step("reset", git.tree, {}, revision ? [revision.text] : []);
  return options.has("soft", "keep") ? [step] : [git.step("unstage"), step];
};

export const clean: GitAnalyser = (git) => {
  const options = git.options(CLEAN_OPTIONS);
  const { workspace } = git.sources;
  const key = "clean.requireforce";
  const needsForce = (): boolean =>
    !/^(false|no|off|0)$/i.test(
      git.command.config.get(key) ?? gitConfig(workspace, git.repository).get(key) ?? "",
    );
  if (options.has("dry-run", "interactive") || (!options.has("force") && needsForce())) return [];
  const excludes = textsOf(options.has("X") ? [] : options.values("exclude")).map((glob) =>
    pathMatcher(glob.replace(/^\/|\/$/g, ""))
  );
  const root = git.repository?.root ?? "/";
  const isExcluded = (path: string): boolean =>
    ancestry(path).some((up) =>
      isBeneath(up, root) &&
      excludes.some((matches) => matches(basename(up)) || matches(seenFrom(root, up)))
    );
  const entersFolders = options.has("d") || options.operands.length > 0;
  const targets = git.targets(options.operands.length > 0 ? options.operands : [literal(".")]);
  const [discard, ...writes] = git.discard(targets, {
    untracked: !options.has("X"),
    ignored: options.has("x", "X"),
  }, {
    nested: git.command.args.filter(({ text }) => /^(--force|-[a-z]*f)/i.test(text)).length > 1 ||
      git.command.args.some(({ text }) => /^-\w*f\w*f/.test(text)),
    sparesFolders: !entersFolders,
    targets: targets.map((target) => ({
      ...target,
      state: (entry) => !isExcluded(entry.path) && (entersFolders || !entry.folder),
    })),
  });
  return [discard!, ...writes];
};

export const remove: GitAnalyser = (git) => {
  const options = git.options("f|force n|dry-run cached q|quiet ignore-unmatch");
  const targets = git.targets(options.operands, options);
  if (options.has("dry-run")) return [];
  if (options.has("cached")) return [git.step("unstage", targets, {}, ["untrack"])];
  // Without --force, git itself refuses to remove a file that has changes.
  return options.has("force")
    ? git.discard(targets, TRACKED, { whole: false })
    : git.rewrites(targets);
};

export const readTree: GitAnalyser = (git) => {
  const options = git.options("n|dry-run reset prefix= index-output=");
  const discards = options.has("reset") && options.has("u") && !options.has("dry-run");
  return discards ? git.discard(git.tree, TRACKED, { revision: options.operands[0]?.text }) : [];
};

export const checkoutIndex: GitAnalyser = (git) => {
  const options = git.options("f|force a|all n|no-create prefix= stage= temp stdin");
  if (!options.has("force") || options.has("prefix", "temp")) return [];
  return git.discard(git.targets(options.has("all", "stdin") ? [literal(".")] : options.operands), {
    unstaged: true,
  });
};

export const submodule: GitAnalyser = (git) => {
  const options = git.options("f|force all j|jobs= depth= reference=");
  const [verb, ...paths] = options.operands;
  if (!options.has("force") || !/^(deinit|update)$/.test(verb?.text ?? "")) return [];
  const targets = (paths.length > 0 ? git.targets(paths) : git.tree).map((target): Target => ({
    ...target,
    state: (entry) => entry.folder,
  }));
  return git.discard(targets, TRACKED, { whole: false, nested: true });
};
