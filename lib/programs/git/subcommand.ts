import { isWithin } from "../../base/paths.ts";
import type { Effect } from "../../effects/effect.ts";
import type { Invocation, Line } from "../../shell/invocation.ts";
import type { OptionName, Options, OptionSpec } from "../../shell/options.ts";
import { runOf } from "../../shell/run.ts";
import type { Declaration, Typed } from "../declaration.ts";
import { GitAnalysis } from "./analysis.ts";
import { gitCommand } from "./command.ts";

export interface GitSubcommand<Spec extends OptionSpec> extends Declaration {
  readonly options: Spec;
}

/** The repositories that each line starts, which hold no earlier work. */
export const startedRepositories = new WeakMap<Line, string[]>();

/** Whether git runs where no work can be yet: a folder that is absent, or a repository just begun. */
function isUntouched({ command: { cwd }, repository, by, sources }: GitAnalysis): boolean {
  if (by.place === "throwaway") return true;
  if (cwd === undefined || sources.workspace.disk.exists(cwd)) return false;
  const started = startedRepositories.get(sources.line) ?? [];
  return !repository || started.some((root) => isWithin(cwd, root));
}

function possible(effects: Effect[], git: GitAnalysis): Effect[] {
  if (!isUntouched(git)) return effects;
  // A fresh clone can still overwrite its remote. A folder that never comes to be has no branch.
  const isReal = startedRepositories.has(git.sources.line);
  return effects.filter((effect) =>
    effect.kind === "change" ||
    (effect.kind === "push" && (isReal || effect.how !== "lease" || effect.branch))
  );
}

/** Declares one of git's subcommands. `analyse` gives its effects. */
export function gitSubcommand<const Spec extends OptionSpec = "">(
  { analyse, ...declaration }: Typed<Spec> & {
    readonly analyse?: (git: GitAnalysis, options: Options<NoInfer<OptionName<Spec>>>) => Effect[];
  },
): GitSubcommand<Spec> {
  return {
    abbreviates: true,
    ...declaration,
    options: declaration.options as Spec,
    effects: analyse && (({ invocation, options }, sources) => {
      // `-h` prints the usage. It cannot be listed as `--help`, or `--h` would not mean `--hard`.
      if (options.has("h")) return [];
      const git = new GitAnalysis(invocation, gitCommand(invocation), sources);
      return possible(analyse(git, options), git);
    }),
  };
}

/** An invocation's options, if it runs this subcommand. */
export function optionsIfRuns<Spec extends OptionSpec>(
  subcommand: GitSubcommand<Spec>,
  invocation: Invocation,
): Options<OptionName<Spec>> | undefined {
  const { declaration, options } = runOf(invocation);
  return declaration === subcommand ? options : undefined;
}
