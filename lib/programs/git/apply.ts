import { gitCommand } from "./command.ts";
import type { Input, Invocation } from "../../shell/invocation.ts";
import { inputNamed, pathOf, type Sources, textOf } from "../../shell/output.ts";
import { literal } from "../../shell/word.ts";
import type { Effect } from "../../effects/effect.ts";
import { changes } from "../../effects/changes.ts";
import { diffPaths } from "../../effects/patch.ts";
import { GitAnalysis, TRACKED } from "./analysis.ts";
import { diff } from "./queries.ts";
import { gitSubcommand, optionsIfRuns } from "./subcommand.ts";
import { revisionAndPaths } from "./revisions.ts";

/** The git command whose output a patch is, straight or by way of a file. */
function gitBehind(patch: Input, { line }: Sources): Invocation | undefined {
  const path = patch.kind === "file" ? pathOf(patch.word, patch.cwd) : undefined;
  const stream = patch.kind === "stream" ? patch.stream : line.written.get(path ?? "");
  return stream?.writers.find(({ program }) => program === "git");
}

/** What applying a patch does, with `strip` leading folders taken off its paths. */
export function patchEffects(
  patch: Input,
  reversed: boolean,
  strip: number,
  by: Invocation,
  sources: Sources,
): Effect[] {
  const differ = gitBehind(patch, sources);
  if (differ) {
    const git = new GitAnalysis(differ, gitCommand(differ), sources);
    const options = optionsIfRuns(diff, differ);
    // A commit or a stash, applied either way, is still there to apply again.
    if (!options || reversed === options.has("R") || patch.kind === "file") return [];
    const [revision, paths] = revisionAndPaths(options, git);
    if (revision?.text.includes("..")) return [];
    const takes = revision || options.has("staged") ? TRACKED : { unstaged: true };
    return git.discard(paths.length > 0 ? git.targets(paths) : git.tree, takes, {
      by,
      whole: false,
    });
  }
  const text = textOf(patch, sources);
  if (text !== undefined) {
    return changes(reversed ? "revert" : "edit", diffPaths(text, strip).map(literal), by, sources);
  }
  const isAbsent = patch.kind === "file" && patch.word.known && patch.cwd !== undefined;
  if (!reversed || isAbsent) return [];
  return [{
    kind: "change",
    how: "revert",
    by,
    recursive: true,
    target: { path: undefined, shown: "the files in the patch", named: false },
  }];
}

export const apply = gitSubcommand({
  names: "apply",
  options:
    "R|reverse p= C= directory= exclude= include= whitespace= check stat numstat summary cached apply",
  idleWith: (options) =>
    options.has("check", "stat", "numstat", "summary", "cached") && !options.has("apply"),
  analyse(git, options) {
    const { sources } = git;
    // The patch file, and the paths in it, are read from where `-C` leads.
    const by = { ...git.by, cwd: git.command.cwd };
    const { operands } = options;
    const patches = operands.length > 0 ? operands.map((word) => inputNamed(word, by)) : [by.stdin];
    const strip = Number(options.value("p")?.text ?? 1);
    return patches.flatMap((patch) =>
      patchEffects(patch, options.has("reverse"), strip, by, sources)
    );
  },
});
