// The commands that make, move and delete branches and tags.
import { textOf } from "../../shell/output.ts";
import { textsOf, type Word } from "../../shell/word.ts";
import type { Effect } from "../../effects/effect.ts";
import type { GitAnalysis } from "./analysis.ts";
import { printedBranch } from "./queries.ts";
import { gitSubcommand } from "./subcommand.ts";
import { tagWait } from "./waits.ts";

/** Whether `word` comes from `git branch --merged`, whose branches hold nothing of their own. */
function isMerged({ origins: [origin] }: Word): boolean {
  let input = origin?.kind === "output" ? origin.input : undefined;
  while (input?.kind === "stream") {
    const [writer] = input.stream.writers;
    if (writer?.program === "git") {
      return writer.args.some(({ text }) => text.startsWith("--merged"));
    }
    input = writer?.stdin;
  }
  return false;
}

/** The refs that a command leaves a second name or a second copy of. */
export function keep(git: GitAnalysis, refs: readonly Word[]): Effect[] {
  return refs.length > 0 ? [git.step("keep", git.tree, {}, textsOf(refs))] : [];
}

/** A ref that is set by force. One whose name is unknown is far more likely to be new. */
function movedRef(git: GitAnalysis, prefix: string, name?: Word, to?: Word): Effect[] {
  if (!name?.known) return [];
  return [git.drop("ref", { name: prefix + name.text, movesTo: to?.text ?? "HEAD" })];
}

/** A branch that is made, or moved if it exists, to start at `to` or else at HEAD. */
export function movedBranch(git: GitAnalysis, name?: Word, to?: Word): Effect[] {
  return movedRef(git, "refs/heads/", name, to);
}

export const branch = gitSubcommand({
  names: "branch",
  options: `d|delete D f|force r|remotes a|all l|list m|move M c|copy C u|set-upstream-to= t|track=?
    contains=? merged=? no-merged=? points-at= sort= format= show-current`,
  noHiddenWrites: true,
  prints: (run, sources) =>
    run.options.has("show-current") ? printedBranch(run, sources) : undefined,
  analyse(git, options) {
    const { operands } = options;
    const forces = (safe: "delete" | "move" | "copy", forced: "D" | "M" | "C"): boolean =>
      options.has(forced) || (options.has(safe) && options.has("force"));
    if (options.has("remotes", "list")) return [];
    if (forces("delete", "D")) {
      return operands.filter((word) => !isMerged(word)).map(({ known, text }) =>
        git.drop("ref", { name: known ? `refs/heads/${text}` : undefined })
      );
    }
    // Renaming or copying by force replaces whatever branch has the new name.
    if (forces("move", "M") || forces("copy", "C")) {
      return movedBranch(git, operands.at(-1), operands.at(-2));
    }
    if (options.has("delete")) return [];
    const moved = options.has("force") ? movedBranch(git, operands[0], operands[1]) : [];
    return [...moved, ...keep(git, operands.slice(1))];
  },
});

export const tag = gitSubcommand({
  names: "tag",
  options:
    `d|delete f|force l|list v|verify a|annotate s|sign m|message= F|file= u|local-user= cleanup=
    trailer= sort= format=`,
  noHiddenWrites: true,
  waits: tagWait,
  analyse(git, options) {
    const { operands } = options;
    if (options.has("list", "verify")) return [];
    if (options.has("delete")) {
      return operands.map(({ known, text }) =>
        git.drop("ref", { name: `refs/tags/${known ? text : "*"}` })
      );
    }
    const moved = options.has("force") ? movedRef(git, "refs/tags/", operands[0], operands[1]) : [];
    return [...moved, ...keep(git, operands.slice(1))];
  },
});

/** A ref, named in full, that is set to `to`, or deleted when there is none. */
function updated(git: GitAnalysis, ref: Word | undefined, to?: Word): Effect[] {
  if (!ref) return [];
  const deletes = !to || /^0{40,}$/.test(to.text);
  if (!ref.known) return deletes ? [git.drop("ref")] : [];
  if (ref.text === "refs/stash") return deletes ? [git.drop("stashes")] : [];
  if (!/^HEAD$|^refs\/(heads|tags)\//.test(ref.text)) return [];
  return deletes ? [git.drop("ref", { name: ref.text })] : movedRef(git, "", ref, to);
}

/** `delete <ref>` or `update <ref> <value>`, which `git refs` and `update-ref --stdin` share. */
function instructed(git: GitAnalysis, [verb, ref, value]: readonly Word[]): Effect[] {
  if (verb?.text === "delete") return updated(git, ref);
  return verb?.text === "update" && value ? updated(git, ref, value) : [];
}

export const updateRef = gitSubcommand({
  names: "update-ref",
  options: "m= d stdin",
  noHiddenWrites: true,
  analyse(git, options) {
    const [ref, value] = options.operands;
    if (options.has("stdin")) {
      const { holes } = git.sources.line;
      const lines = textOf(git.by.stdin, git.sources)?.split("\n") ?? [];
      return lines.flatMap((line) =>
        instructed(git, line.split(" ").map((text) => holes.word(text)))
      );
    }
    if (options.has("d")) return updated(git, ref);
    return value ? updated(git, ref, value) : [];
  },
});

export const refs = gitSubcommand({
  names: "refs",
  options: "message=",
  analyse: (git, { operands }) => instructed(git, operands),
});
