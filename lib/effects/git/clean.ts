import { Deferred } from "../../base/deferred.ts";
import { isWithin, seenFrom } from "../../base/paths.ts";
import { literal, textsOf, type Word } from "../../shell/word.ts";
import type { StatusEntry } from "../../workspace/status.ts";
import type { GitAnalyser } from "./analysis.ts";

const CLEAN_OPTIONS = "f|force n|dry-run i|interactive e|exclude= q|quiet";

const ignoreLibrary = new Deferred(async () => (await import("ignore")).default);

/** Whether the patterns make a path ignored or not ignored; nothing when none matches it. */
type Excludes = (path: string, isFolder: boolean) => boolean | undefined;

/** `-e` adds lines to the ignore rules, which outrank those in every file. */
function excludesOf(patterns: readonly string[], root: string): Excludes {
  if (patterns.length === 0) return () => undefined;
  const rules = ignoreLibrary.get()({ ignorecase: false, allowRelativePaths: true }).add(patterns);
  return (path, isFolder) => {
    const { ignored, unignored } = rules.test(seenFrom(root, path) + (isFolder ? "/" : ""));
    return ignored || unignored ? ignored : undefined;
  };
}

/** How often `-f` is given. Twice removes nested repositories too. */
function forceCount(args: readonly Word[]): number {
  const counts = textsOf(args).map((text) => {
    if (text.startsWith("--")) return Number(text.startsWith("--f"));
    // What follows `e` in a bundle is its pattern.
    return /^-[^e]*/.exec(text)?.[0].match(/f/g)?.length ?? 0;
  });
  return counts.reduce((sum, count) => sum + count, 0);
}

export const clean: GitAnalyser = (git) => {
  const options = git.options(CLEAN_OPTIONS);
  if (options.has("dry-run", "interactive")) return [];
  if (!options.has("force") && git.flag("clean.requireforce") !== false) return [];
  const patterns = textsOf(options.values("exclude"));
  const excludes = excludesOf(patterns, git.repository?.root ?? "/");
  const [onlyIgnored, readsNoRules] = [options.has("X"), options.has("x")];
  const entersFolders = options.has("d") || options.operands.length > 0;

  const isRemoved = ({ path, folder, ignored }: StatusEntry): boolean => {
    if (folder && !entersFolders && !isWithin(git.command.cwd ?? "/", path)) return false;
    const isIgnored = excludes(path, folder) ?? (ignored && !readsNoRules);
    return isIgnored === onlyIgnored;
  };
  const targets = git.targets(options.operands.length > 0 ? options.operands : [literal(".")]);
  return git.discard(targets, {
    untracked: !onlyIgnored || patterns.length > 0,
    ignored: onlyIgnored || readsNoRules || patterns.some((pattern) => pattern.startsWith("!")),
  }, {
    targets: targets.map((target) => ({ ...target, state: isRemoved })),
    takesRepositories: forceCount(git.command.args) > 1,
    takesIgnoredParent: onlyIgnored,
    sparesFolders: !entersFolders,
    spares: onlyIgnored ? undefined : (path) => excludes(path, false) === true,
  });
};
