import { textsOf, type Word } from "../../shell/word.ts";
import type { Effect } from "../effect.ts";
import { changes } from "../files/change.ts";
import { targetsOf } from "../targets.ts";
import type { GitAnalyser, GitSubject } from "./subject.ts";

const BRANCH_OPTIONS =
  `d|delete D f|force r|remotes a|all l|list m|move M c|copy C u|set-upstream-to= t|track=?
  contains=? merged=? no-merged=? points-at= sort= format=`;

/** An expiry that lets git remove what was still in use a moment ago. */
function expiresEarly(date: string | undefined): boolean {
  return date !== undefined && !/^(never|false)$|week|month|year|^([7-9]|\d\d+)\W*day/.test(date);
}

function nameOf(word: Word): string | undefined {
  return word.known ? word.text : undefined;
}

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

export const branch: GitAnalyser = (git) => {
  const options = git.options(BRANCH_OPTIONS);
  const { operands } = options;
  const forces = (safe: string, forced: string): boolean =>
    options.has(forced) || (options.has(safe) && options.has("force"));
  if (options.has("remotes", "list")) return [];
  if (forces("delete", "D")) {
    return operands.filter((word) => !isMerged(word)).map((word) =>
      git.forget("branch", nameOf(word))
    );
  }
  // Renaming or copying by force deletes whatever branch has the new name, reflog and all.
  const replaced = forces("move", "M") || forces("copy", "C") ? operands.at(-1) : undefined;
  if (replaced) {
    return replaced.known && operands[0]?.text !== operands[1]?.text
      ? [git.forget("branch", replaced.text, false)]
      : [];
  }
  return options.has("delete") ? [] : keep(git, operands.slice(1));
};

/** The refs that a command leaves a second name or a second copy of. */
export function keep(git: GitSubject, refs: readonly Word[]): Effect[] {
  return refs.length > 0 ? [git.step("keep", git.tree, {}, textsOf(refs))] : [];
}

export const updateRef: GitAnalyser = (git) => {
  const options = git.options("m=");
  const [ref] = options.operands;
  if (!options.has("d") || !ref) return [];
  if (ref.text === "refs/stash") return [git.forget("stashes")];
  const isBranch = !ref.known || ref.text === "HEAD" || ref.text.startsWith("refs/heads/");
  return isBranch ? [git.forget("branch", nameOf(ref)?.replace("refs/heads/", ""))] : [];
};

export const reflog: GitAnalyser = (git) => {
  const options = git.options("n|dry-run expire= expire-unreachable= all");
  const verb = options.operands[0]?.text;
  const dates = [options.value("expire")?.text, options.value("expire-unreachable")?.text];
  const expires = verb === "delete" || verb === "drop" ||
    (verb === "expire" && dates.some(expiresEarly));
  return expires && !options.has("dry-run") ? [git.forget("reflog")] : [];
};

export const gc: GitAnalyser = (git) => {
  const { config } = git.command;
  if (
    expiresEarly(config.get("gc.reflogexpire")) ||
    expiresEarly(config.get("gc.reflogexpireunreachable"))
  ) return [git.forget("reflog")];
  const date = git.options("prune=? aggressive auto").value("prune")?.text ??
    config.get("gc.pruneexpire");
  return expiresEarly(date) ? [git.forget("unreachable")] : [];
};

export const prune: GitAnalyser = (git) => {
  const options = git.options("n|dry-run expire=");
  return !options.has("dry-run") && expiresEarly(options.value("expire")?.text ?? "now")
    ? [git.forget("unreachable")]
    : [];
};

export const filter: GitAnalyser = (git) =>
  git.options("analyze dry-run version help").has("analyze", "dry-run", "version", "help")
    ? []
    : [git.forget("history")];

export const worktree: GitAnalyser = (git) => {
  const options = git.options("f|force b= B= reason=");
  const [verb, path] = options.operands;
  if (!path) return [];
  if (verb?.text === "add") {
    return changes("create", [path], { ...git.by, cwd: git.command.cwd }, git.sources);
  }
  if (verb?.text !== "remove") return [];
  return targetsOf(path, { cwd: git.command.cwd, place: git.by.place }, git.sources, true)
    .map((target) =>
      git.forget("worktree", target.select ? undefined : target.path, options.has("force"))
    );
};
