import { absoluteFrom } from "../../base/paths.ts";
import { derived, exported, type Invocation } from "../../shell/invocation.ts";
import type { OptionName, Options } from "../../shell/options.ts";
import { runOf } from "../../shell/run.ts";
import { HOLE_MARK, type Word } from "../../shell/word.ts";

/** A git invocation with its global options applied. */
export interface GitCommand {
  /** Empty when git only prints help or its version. */
  readonly subcommand: string;
  readonly args: readonly Word[];
  /** The options that stand before the subcommand. */
  readonly globals: readonly Word[];
  /** Where it acts, after `-C`, `--work-tree` and `--git-dir`. */
  readonly cwd: string | undefined;
  /** Settings given on the line, by lower-case key. */
  readonly config: ReadonlyMap<string, string>;
}

export const GLOBAL_OPTIONS =
  `C= c= git-dir= work-tree= namespace= config-env= super-prefix= attr-source=
  shallow-file= exec-path=? list-cmds=? h|help v|version`;

type GlobalOptions = Options<OptionName<typeof GLOBAL_OPTIONS>>;

function moved(cwd: string | undefined, to: string | undefined): string | undefined {
  if (to === undefined) return cwd;
  if (to.includes(HOLE_MARK)) return undefined;
  return absoluteFrom(cwd, to);
}

function settingsOf(invocation: Invocation, options: GlobalOptions): Map<string, string> {
  const config = new Map<string, string>();
  const variable = (name: string): string | undefined => exported(invocation, name)?.value;
  for (let index = 0; invocation.env; index++) {
    const key = variable(`GIT_CONFIG_KEY_${index}`);
    if (key === undefined) break;
    config.set(key.toLowerCase(), variable(`GIT_CONFIG_VALUE_${index}`) ?? "");
  }
  for (const option of ["config-env", "c"] as const) {
    for (const { text } of options.values(option)) {
      const [, key = "", value = "true"] = /^([^=]*)(?:=([^]*))?/.exec(text)!;
      config.set(key.toLowerCase(), option === "c" ? value : variable(value) ?? "");
    }
  }
  return config;
}

function parse(invocation: Invocation): GitCommand {
  const run = runOf(invocation);
  // With no declared subcommand, as for an alias, git's own options are all that was parsed.
  const options: GlobalOptions = run.globals ?? run.options;
  const [subcommand, ...args] = options.operands;
  let cwd = options.values("C").reduce((folder, { text }) => moved(folder, text), invocation.cwd);
  const workTree = options.value("work-tree")?.text ?? exported(invocation, "GIT_WORK_TREE")?.value;
  const gitDir = options.value("git-dir")?.text ?? exported(invocation, "GIT_DIR")?.value;
  const home = moved(cwd, gitDir)?.replace(/\/\.git$/, "");
  cwd = moved(cwd, workTree);
  // A work tree judged against another repository's index is one we cannot look at.
  if (gitDir !== undefined && home !== cwd) cwd = undefined;
  const onlyHelps = run.options.has("help", "h") || options.has("version");
  return {
    subcommand: onlyHelps ? "" : subcommand?.text ?? "",
    args,
    globals: invocation.args.slice(0, invocation.args.length - options.operands.length),
    cwd: invocation.place === "here" ? cwd : undefined,
    config: settingsOf(invocation, options),
  };
}

export function gitCommand(invocation: Invocation): GitCommand {
  return derived(invocation, parse);
}
