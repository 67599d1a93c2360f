// The uses of a program that reach outside the file system, as its declaration lists them.
import type { Options, When } from "../shell/options.ts";
import type { Sources } from "../shell/output.ts";
import type { Run } from "../shell/program.ts";
import { standalone } from "../shell/quote.ts";
import { elided, literal, textsOf, type Word } from "../shell/word.ts";
import type { Outside } from "./effect.ts";

/** One way to use a program, and what it acts on. */
export interface Use<Name extends string = string> {
  /** What it acts on, such as "a package". */
  readonly what: string;
  /** What it does to that, where the list's own verb ("destroy" or "publish") would be wrong. */
  readonly verb?: string;
  /** Its operands, joined by spaces, match this. An unknown part stands there as `…`. */
  readonly operands?: RegExp;
  /** They do not match this. */
  readonly except?: RegExp;
  /** It is given one of these options. */
  readonly needs?: readonly Name[];
  /** It is given none of these options, or fails this test of them. */
  readonly unless?: When<Name>;
  /** Any further condition. */
  readonly when?: (run: Run<Name>, sources: Sources) => boolean;
  /** The option that makes it a dry run, or the program's whole arguments for one. */
  readonly preview?: string | ((args: readonly Word[]) => Word[]);
}

/** So many tools spell a dry run and a call for help this way that none has to list them. */
function onlyShows(options: Options): boolean {
  return options.holds(["dry-run", "dryrun"]) || options.names.includes("h") ||
    options.operands[0]?.text === "help";
}

/** No declaration lists every option, so the first operands may really be options' values. */
function operandTexts({ operands, doubtfulOperands }: Options): string[] {
  return [operands, operands.slice(doubtfulOperands)]
    .map((words) => elided(textsOf(words).join(" ").slice(0, 1000)));
}

function previewOf(
  { preview }: Use,
  { invocation, options }: Run,
  cwd: string,
): string | undefined {
  if (preview === undefined || options.dashes !== undefined) return undefined;
  const args = typeof preview === "string"
    ? [...invocation.args, literal(preview)]
    : preview(invocation.args);
  return standalone({ ...invocation, args }, cwd);
}

/** The first of `uses` that this run is. `verb` words those that have none of their own. */
export function matchUse(
  uses: readonly Use[],
  verb: string,
  run: Run,
  sources: Sources,
): Outside | undefined {
  const { invocation, subcommand, options } = run;
  if (onlyShows(options)) return undefined;
  const texts = operandTexts(options);
  for (const use of uses) {
    const operands = texts.find((text) =>
      (use.operands?.test(text) ?? true) && !use.except?.test(text)
    );
    const option = use.needs ? options.spellingOf(use.needs) : "";
    if (operands === undefined || option === undefined || options.holds(use.unless)) continue;
    if (use.when && !use.when(run, sources)) continue;
    // Other options are left out, since one may hold a password.
    const command = [invocation.program, subcommand, operands.slice(0, 100), option];
    return {
      by: invocation,
      what: `${use.verb ?? verb} ${use.what} (\`${command.filter(Boolean).join(" ")}\`)`,
      preview: previewOf(use, run, sources.workspace.cwd),
    };
  }
}
