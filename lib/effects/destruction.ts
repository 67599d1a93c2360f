import type { Options } from "../shell/options.ts";
import type { Sources } from "../shell/output.ts";
import type { Run } from "../shell/program.ts";
import { standalone } from "../shell/quote.ts";
import { elided, literal, textsOf, type Word } from "../shell/word.ts";
import type { Change, Destroy } from "./effect.ts";

/** One use of a program that destroys data outside the file system. */
export interface Destruction<Name extends string = string> {
  /** What it destroys. */
  readonly what: string;
  /** Its operands, joined by spaces, match this. An unknown part stands there as `…`. */
  readonly operands?: RegExp;
  /** They do not match this. */
  readonly except?: RegExp;
  /** It is given one of these options. */
  readonly needs?: readonly Name[];
  /** It is given none of these. */
  readonly unless?: readonly Name[];
  /** The option that makes it a dry run, or the program's whole arguments for one. */
  readonly preview?: string | ((args: readonly Word[]) => Word[]);
}

const DISK_DEVICE = /^\/dev\/([shv]d[a-z]|xvd|nvme|mmcblk|r?disk|md\d|dm-|mapper\/|vg|zvol)/;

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
  { preview }: Destruction,
  { invocation, options }: Run,
  cwd: string,
): string | undefined {
  if (preview === undefined || options.dashes !== undefined) return undefined;
  const args = typeof preview === "string"
    ? [...invocation.args, literal(preview)]
    : preview(invocation.args);
  return standalone({ ...invocation, args }, cwd);
}

/** The first of a program's destructive uses that this run is. */
export function destructionOf(
  uses: readonly Destruction[],
  run: Run,
  { workspace }: Sources,
): Destroy[] {
  const { invocation, subcommand, options } = run;
  if (onlyShows(options)) return [];
  const texts = operandTexts(options);
  for (const use of uses) {
    const operands = texts.find((text) =>
      (use.operands?.test(text) ?? true) && !use.except?.test(text)
    );
    const option = use.needs ? options.spellingOf(use.needs) : "";
    if (operands === undefined || option === undefined || options.holds(use.unless)) continue;
    // Other options are left out, since one may hold a password.
    const command = [invocation.program, subcommand, operands.slice(0, 100), option];
    return [{
      kind: "destroy",
      by: invocation,
      what: `destroy ${use.what} (\`${command.filter(Boolean).join(" ")}\`)`,
      preview: previewOf(use, run, workspace.cwd),
    }];
  }
  return [];
}

/** A write straight onto a disk, which takes the file system on it. */
export function deviceDestruction(
  { by, how, target: { path, shown } }: Change,
): Destroy | undefined {
  const isWrite = by && how !== "mode" && how !== "delete" && how !== "move" &&
    (DISK_DEVICE.test(shown) || DISK_DEVICE.test(path ?? ""));
  return isWrite ? { kind: "destroy", by, what: `write over the disk ${shown}` } : undefined;
}
