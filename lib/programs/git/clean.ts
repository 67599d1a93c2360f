import { ignoreRules } from "../../base/ignore.ts";
import { isWithin, seenFrom } from "../../base/paths.ts";
import { literal, textsOf } from "../../shell/word.ts";
import type { StatusEntry } from "../../git/status.ts";
import { gitSubcommand } from "./subcommand.ts";
import { cleanWait } from "./waits.ts";

/** Whether the patterns make a path ignored or not ignored; nothing when none matches it. */
type Excludes = (path: string, isFolder: boolean) => boolean | undefined;

/** `-e` adds lines to the ignore rules, which outrank those in every file. */
function excludesOf(patterns: readonly string[], root: string): Excludes {
  if (patterns.length === 0) return () => undefined;
  const rules = ignoreRules(patterns);
  return (path, isFolder) => {
    const { ignored, unignored } = rules.test(seenFrom(root, path) + (isFolder ? "/" : ""));
    return ignored || unignored ? ignored : undefined;
  };
}

export const clean = gitSubcommand({
  names: "clean",
  options: "f|force n|dry-run i|interactive e|exclude= q|quiet d x X",
  idleWith: ["dry-run"],
  waits: cleanWait,
  analyse(git, options) {
    if (options.has("interactive")) return [];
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
      takesRepositories: options.count("force") > 1,
      takesIgnoredParent: onlyIgnored,
      sparesFolders: !entersFolders,
      spares: onlyIgnored ? undefined : (path) => excludes(path, false) === true,
    });
  },
});
