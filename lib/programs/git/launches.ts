import { oneOf, words } from "../../base/text.ts";
import { gitConfig } from "../../git/config.ts";
import type { Walk } from "../../shell/context.ts";
import { type GitCommand, gitCommand } from "./command.ts";
import { exported, type Invocation, newStream } from "../../shell/invocation.ts";
import type { Run } from "../../shell/program.ts";
import { parseOptions } from "../../shell/options.ts";
import { literal, textsOf } from "../../shell/word.ts";
import type { Launch } from "../../shell/launch.ts";

const MAX_ALIAS_CHAIN = 8;

const COMMAND_VARIABLES = words(`GIT_SSH_COMMAND GIT_EDITOR GIT_SEQUENCE_EDITOR GIT_PAGER
  GIT_EXTERNAL_DIFF`);
const isCommandSetting = oneOf(`core.sshcommand core.editor sequence.editor core.pager
  core.fsmonitor diff.external`);
const DRIVER_SETTING =
  /^(pager\.|(diff|filter|merge)\..+\.(command|textconv|clean|smudge|driver)$)/;

function commandIn([key, value]: [string, string]): string[] {
  if (/^credential\..*helper$/.test(key)) return value.startsWith("!") ? [value.slice(1)] : [];
  return isCommandSetting(key) || DRIVER_SETTING.test(key) ? [value] : [];
}

/** The commands that the line gives git to use as its ssh, editor, pager and so on. */
export function helperLaunches(git: Invocation): Launch[] {
  const commands = [
    ...COMMAND_VARIABLES.flatMap((name) => exported(git, name)?.value ?? []),
    ...[...gitCommand(git).config].flatMap(commandIn),
  ];
  return commands.map((script) => ({
    script,
    // A helper that calls git must not be followed into itself.
    env: [...COMMAND_VARIABLES, "GIT_CONFIG_KEY_0"].map((name) => [name, undefined]),
    stdin: { kind: "closed" },
    // git itself reads what a helper prints, such as a credential.
    stdout: newStream("nowhere"),
    translated: true,
    foreign: true,
  }));
}

function aliasOf(
  { subcommand, config, cwd }: GitCommand,
  { aliases, workspace }: Walk,
): string | undefined {
  const key = `alias.${subcommand.toLowerCase()}`;
  const repository = cwd === undefined ? workspace.repository : workspace.repositoryAt(cwd);
  return config.get(key) ?? aliases.get(`git ${key}`) ?? gitConfig(workspace, repository).get(key);
}

/** What an undeclared subcommand runs. An alias cannot replace one of git's own. */
export function aliasLaunches({ invocation }: Run<never>, walk: Walk): Launch[] {
  const command = gitCommand(invocation);
  if (command.subcommand === "") return [];
  let chain = 0;
  for (let via = invocation.via; via; via = via.via) if (via.program === "git") chain++;
  const alias = chain < MAX_ALIAS_CHAIN ? aliasOf(command, walk) : undefined;
  if (alias === undefined) return [];
  const { holes } = walk.line;
  if (!alias.startsWith("!")) {
    const parts = alias.match(/(?:[^\s"']|"[^"]*"|'[^']*')+/g) ?? [];
    const expansion = parts.map((word) => holes.word(word.replace(/"([^"]*)"|'([^']*)'/g, "$1$2")));
    return [{ argv: [literal("git"), ...command.globals, ...expansion, ...command.args] }];
  }
  const root = command.cwd && (walk.workspace.repositoryAt(command.cwd)?.root ?? command.cwd);
  return [{
    script: `${alias.slice(1)} "$@"`,
    positional: ["sh", ...textsOf(command.args)],
    folder: holes.word(root ?? holes.opaque()),
    foreign: true,
  }];
}

export function submoduleLaunches(
  { invocation, args }: Run<never>,
  { workspace, line }: Walk,
): Launch[] {
  const { cwd } = gitCommand(invocation);
  const [verb, ...rest] = parseOptions(args, "", { leading: true }).operands;
  if (verb?.text !== "foreach") return [];
  const script = textsOf(parseOptions(rest, "", { leading: true }).operands).join(" ");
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

/** `git config alias.NAME VALUE` defines an alias for the rest of the line, and runs nothing. */
export function noteAlias({ args }: Run<never>, walk: Walk): Launch[] {
  const at = args.findIndex(({ text }) => /^alias\./i.test(text));
  const value = at < 0 ? undefined : args[at + 1];
  if (value) walk.aliases.set(`git ${args[at]!.text.toLowerCase()}`, value.text);
  return [];
}
