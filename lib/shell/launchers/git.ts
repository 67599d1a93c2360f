import { oneOf } from "../../base/text.ts";
import { gitConfig } from "../../workspace/git_config.ts";
import type { Reading } from "../context.ts";
import { type GitCommand, gitCommand } from "../git_command.ts";
import type { Invocation } from "../invocation.ts";
import { Options } from "../options.ts";
import { literal, textsOf, type Word } from "../word.ts";
import type { Launch } from "./launcher.ts";

/** An alias cannot replace one of git's own commands, so these need no look at the settings. */
export const isGitCommand = oneOf(
  `add am apply archive bisect blame branch cat-file check-ignore checkout cherry
  cherry-pick clean clone commit config count-objects describe diff diff-tree fetch for-each-ref
  format-patch fsck gc grep help init log ls-files ls-remote ls-tree merge merge-base mv notes prune pull
  push rebase reflog remote reset restore rev-list rev-parse revert rm shortlog show show-ref stash status
  submodule switch symbolic-ref tag update-index update-ref version worktree`,
);

const MAX_ALIAS_CHAIN = 8;

function aliasOf(
  { subcommand, config, cwd }: GitCommand,
  { aliases, workspace }: Reading,
): string | undefined {
  const key = `alias.${subcommand.toLowerCase()}`;
  const repository = cwd === undefined ? workspace.repository : workspace.repositoryAt(cwd);
  return config.get(key) ?? aliases.get(`git ${key}`) ?? gitConfig(workspace, repository).get(key);
}

function aliasLaunches(invocation: Invocation, command: GitCommand, reading: Reading): Launch[] {
  let chain = 0;
  for (let via = invocation.via; via; via = via.via) if (via.program === "git") chain++;
  const alias = chain < MAX_ALIAS_CHAIN ? aliasOf(command, reading) : undefined;
  if (alias === undefined) return [];
  const { holes } = reading.line;
  if (!alias.startsWith("!")) {
    const words = alias.match(/(?:[^\s"']|"[^"]*"|'[^']*')+/g) ?? [];
    const expansion = words.map((word) => holes.word(word.replace(/"([^"]*)"|'([^']*)'/g, "$1$2")));
    return [{ argv: [literal("git"), ...command.globals, ...expansion, ...command.args] }];
  }
  const root = command.cwd && (reading.workspace.repositoryAt(command.cwd)?.root ?? command.cwd);
  return [{
    script: `${alias.slice(1)} "$@"`,
    positional: ["sh", ...textsOf(command.args)],
    folder: holes.word(root ?? holes.opaque()),
    foreign: true,
  }];
}

function submoduleLaunches(
  args: readonly Word[],
  cwd: string | undefined,
  { workspace, line }: Reading,
): Launch[] {
  const [verb, ...rest] = new Options(args, "", { leading: true }).operands;
  if (verb?.text !== "foreach") return [];
  const script = textsOf(new Options(rest, "", { leading: true }).operands).join(" ");
  const root = cwd && workspace.repositoryAt(cwd)?.root;
  const listed = root && (workspace.disk.text(`${root}/.gitmodules`) ?? "");
  const folders = listed === undefined
    ? [line.holes.opaque()]
    : [...listed.matchAll(/^\s*path\s*=\s*(.+?)\s*$/gm)].map(([, path]) => `${root}/${path}`);
  return folders.map((folder) => ({
    script,
    folder: line.holes.word(folder),
    aside: true,
    foreign: true,
  }));
}

/** What git runs: an alias, or a command given to `submodule foreach`, `rebase` or `bisect`. */
export function gitLaunches(invocation: Invocation, reading: Reading): Launch[] {
  const command = gitCommand(invocation);
  const { subcommand, args } = command;
  switch (subcommand) {
    case "submodule":
      return submoduleLaunches(args, command.cwd, reading);
    case "rebase":
      return new Options(args, "x|exec= s= X=").values("exec").map(({ text }) => ({
        script: text,
        aside: true,
      }));
    case "bisect":
      return args[0]?.text === "run" ? [{ argv: args.slice(1), aside: true }] : [];
    case "config": {
      const at = args.findIndex(({ text }) => /^alias\./i.test(text));
      const value = at < 0 ? undefined : args[at + 1];
      if (value) reading.aliases.set(`git ${args[at]!.text.toLowerCase()}`, value.text);
      return [];
    }
  }
  return subcommand === "" || isGitCommand(subcommand)
    ? []
    : aliasLaunches(invocation, command, reading);
}
