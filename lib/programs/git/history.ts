import { basename } from "@std/path";
import { pathOf } from "../../shell/output.ts";
import { literal } from "../../shell/word.ts";
import { changes } from "../../effects/changes.ts";
import { targetsOf } from "../../effects/targets.ts";
import { movedBranch } from "./refs.ts";
import { gitSubcommand, startedRepositories } from "./subcommand.ts";

/** An expiry that lets git remove what was still in use a moment ago. */
function expiresEarly(date: string | undefined): boolean {
  return date !== undefined && !/^(never|false)$|week|month|year|^([7-9]|\d\d+)\W*day/.test(date);
}

export const reflog = gitSubcommand({
  names: "reflog",
  options: "n|dry-run expire= expire-unreachable= all",
  idleWith: ["dry-run"],
  noHiddenWrites: true,
  analyse(git, options) {
    const verb = options.operands[0]?.text;
    const dates = [options.value("expire")?.text, options.value("expire-unreachable")?.text];
    const expires = verb === "delete" || verb === "drop" ||
      (verb === "expire" && dates.some(expiresEarly));
    return expires ? [git.drop("reflog")] : [];
  },
});

export const gc = gitSubcommand({
  names: "gc",
  options: "prune=? aggressive auto",
  analyse(git, options) {
    const { config } = git.command;
    if (
      expiresEarly(config.get("gc.reflogexpire")) ||
      expiresEarly(config.get("gc.reflogexpireunreachable"))
    ) return [git.drop("reflog")];
    const date = options.value("prune")?.text ??
      config.get("gc.pruneexpire");
    return expiresEarly(date) ? [git.drop("unreachable")] : [];
  },
});

export const prune = gitSubcommand({
  names: "prune",
  options: "n|dry-run expire=",
  idleWith: ["dry-run"],
  analyse(git, options) {
    return expiresEarly(options.value("expire")?.text ?? "now") ? [git.drop("unreachable")] : [];
  },
});

export const filter = gitSubcommand({
  names: "filter-branch filter-repo",
  options: "analyze dry-run",
  idleWith: ["analyze", "dry-run"],
  analyse: (git) => [git.drop("history")],
});

export const worktree = gitSubcommand({
  names: "worktree",
  options: "f|force b= B= reason=",
  noHiddenWrites: ({ operands }) => operands[0]?.text === "list",
  analyse(git, options) {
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
  },
});

const MAX_STARTED = 64;

export const start = gitSubcommand({
  names: "clone init",
  options:
    `b|branch= o|origin= c|config= depth= reference= template= separate-git-dir= j|jobs= filter=
    u|upload-pack= shallow-since= shallow-exclude= initial-branch= reference-if-able= revision=
    bundle-uri= server-option= ref-format= object-format=`,
  noHiddenWrites: true,
  analyse({ by, command: { subcommand, cwd }, sources }, { operands }) {
    const folder = subcommand === "init"
      ? operands[0] ?? literal(".")
      : operands[1] ?? (operands[0] && literal(basename(operands[0].text, ".git")));
    const path = folder && pathOf(folder, cwd);
    if (!path || sources.workspace.disk.exists(path)) return [];
    const earlier = startedRepositories.get(sources.line) ?? [];
    startedRepositories.set(sources.line, [...earlier.slice(-MAX_STARTED), path]);
    return changes("create", [literal(path)], by, sources);
  },
});
