import { changes } from "../files/change.ts";
import { targetsOf } from "../targets.ts";
import type { GitAnalyser } from "./analysis.ts";
import { movedBranch } from "./refs.ts";

/** An expiry that lets git remove what was still in use a moment ago. */
function expiresEarly(date: string | undefined): boolean {
  return date !== undefined && !/^(never|false)$|week|month|year|^([7-9]|\d\d+)\W*day/.test(date);
}

export const reflog: GitAnalyser = (git) => {
  const options = git.options("n|dry-run expire= expire-unreachable= all");
  const verb = options.operands[0]?.text;
  const dates = [options.value("expire")?.text, options.value("expire-unreachable")?.text];
  const expires = verb === "delete" || verb === "drop" ||
    (verb === "expire" && dates.some(expiresEarly));
  return expires && !options.has("dry-run") ? [git.drop("reflog")] : [];
};

export const gc: GitAnalyser = (git) => {
  const { config } = git.command;
  if (
    expiresEarly(config.get("gc.reflogexpire")) ||
    expiresEarly(config.get("gc.reflogexpireunreachable"))
  ) return [git.drop("reflog")];
  const date = git.options("prune=? aggressive auto").value("prune")?.text ??
    config.get("gc.pruneexpire");
  return expiresEarly(date) ? [git.drop("unreachable")] : [];
};

export const prune: GitAnalyser = (git) => {
  const options = git.options("n|dry-run expire=");
  return !options.has("dry-run") && expiresEarly(options.value("expire")?.text ?? "now")
    ? [git.drop("unreachable")]
    : [];
};

export const filter: GitAnalyser = (git) =>
  git.options("analyze dry-run version help").has("analyze", "dry-run", "version", "help")
    ? []
    : [git.drop("history")];

export const worktree: GitAnalyser = (git) => {
  const options = git.options("f|force b= B= reason=");
  const [verb, path, start] = options.operands;
  if (!path) return [];
  if (verb?.text === "add") {
    return [
      ...changes("create", [path], { ...git.by, cwd: git.command.cwd }, git.sources),
      ...movedBranch(git, options.value("B"), start),
    ];
  }
  if (verb?.text !== "remove") return [];
  return targetsOf(path, { cwd: git.command.cwd, place: git.by.place }, git.sources, true)
    .map((target) =>
      git.drop("worktree", {
        name: target.select ? undefined : target.path,
        forced: options.has("force"),
      })
    );
};
