import type { OptionSpec } from "../../../shell/options.ts";

/** One destructive use of a tool. */
export interface Use {
  /** Matches its operands, joined by spaces. */
  readonly verbs: RegExp;
  /** What it destroys. */
  readonly what: string;
  /** It destroys only when given one of these options. */
  readonly needs?: string;
  /** It destroys nothing when given one of these options. */
  readonly unless?: string;
  /** An argument that turns it into a dry run. */
  readonly preview?: string;
}

export interface Tool {
  /** The options that take a value, which must not be taken for operands. */
  readonly options?: OptionSpec;
  readonly singleDash?: boolean;
  readonly uses: readonly Use[];
}

export const ANY = /(?:)/;

export function tool(
  options: OptionSpec,
  ...uses: [verbs: RegExp, what: string, more?: Partial<Use>][]
): Tool {
  return { options, uses: uses.map(([verbs, what, more]) => ({ verbs, what, ...more })) };
}

export function singleDashed(row: Tool): Tool {
  return { ...row, singleDash: true };
}
