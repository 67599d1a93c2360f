import { gitCommand } from "../../shell/git_command.ts";
import type { Input, Invocation } from "../../shell/invocation.ts";
import { Options } from "../../shell/options.ts";
import { inputNamed, pathOf, type Sources, textOf } from "../../shell/output.ts";
import { literal } from "../../shell/word.ts";
import type { Effect } from "../effect.ts";
import { changes } from "../files/change.ts";
import { diffPaths } from "../patch.ts";
import { type GitAnalyser, GitAnalysis, TRACKED } from "./analysis.ts";
import { revisionAndPaths } from "./work_tree.ts";

/** The git command whose output a patch is, straight or by way of a file. */
function diffBehind(patch: Input, { line }: Sources): Invocation | undefined {
  const stream = patch.kind === "stream"
    ? patch.stream
    : patch.kind === "file"
    ? line.written.get(pathOf(patch.word, patch.cwd) ?? "")
    : undefined;
  return stream?.writers.find(({ program }) => program === "git");
}

function applied(
  patch: Input,
  reversed: boolean,
  strip: number,
  by: Invocation,
  sources: Sources,
): Effect[] {
  const differ = diffBehind(patch, sources);
  if (differ) {
    const git = new GitAnalysis(differ, gitCommand(differ), sources);
    const options = git.options("R");
    // A commit or a stash, applied either way, is still there to apply again.
    if (
      git.command.subcommand !== "diff" || reversed === options.has("R") || patch.kind === "file"
    ) return [];
    const [revision, paths] = revisionAndPaths(options, git);
    if (revision?.text.includes("..")) return [];
    const takes = revision || options.has("cached", "staged") ? TRACKED : { unstaged: true };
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

export const apply: GitAnalyser = ({ by, command, sources }) => {
  const options = new Options(
    command.args,
    "R|reverse p= C= directory= exclude= include= whitespace= check stat numstat summary cached",
  );
  if (options.has("check", "stat", "numstat", "summary", "cached") && !options.has("apply")) {
    return [];
  }
  const patches = options.operands.length > 0
    ? options.operands.map((word) => inputNamed(word, by))
    : [by.stdin];
  return patches.flatMap((patch) =>
    applied(patch, options.has("reverse"), Number(options.value("p")?.text ?? 1), by, sources)
  );
};

export function patchProgramEffects(by: Invocation, sources: Sources): Effect[] {
  const options = new Options(
    by.args,
    "R|reverse p|strip= i|input= o|output= d|directory= F|fuzz= r|reject-file= B|prefix= D|ifdef= V|version-control= Y= z|suffix= g|get= v|version|help|C|check|dry-run",
  );
  if (options.has("dry-run")) return [];
  const [file, patchFile = options.value("input")] = options.operands;
  const reversed = options.has("reverse");
  if (file || options.has("output")) {
    return changes(reversed ? "revert" : "edit", [options.value("output") ?? file!], by, sources);
  }
  const patch = patchFile ? inputNamed(patchFile, by) : by.stdin;
  return applied(patch, reversed, Number(options.value("strip")?.text ?? -1), by, sources);
}
