export interface Flag {
  readonly name: string;
  readonly short?: string;
  /** What its value is called in help; a flag without one is a switch. */
  readonly value?: string;
  /** The only values allowed. The first is the default. */
  readonly choices?: readonly string[];
  readonly repeats?: boolean;
  readonly help: string;
}

/** A command line, checked against its command's flags. */
export interface Arguments {
  readonly operands: readonly string[];
  has(name: string): boolean;
  /** An empty value counts as none. */
  value(name: string): string | undefined;
  values(name: string): readonly string[];
}

/** One entry of the table that drives parsing, `--help`, completion and the manual. */
export interface Command {
  /** The words after `magus`, such as `describe rules`. */
  readonly name: string;
  readonly summary: string;
  /** As in a synopsis: `<name>` is required, `[name]` is optional, and `...` repeats. */
  readonly operands?: string;
  readonly details?: string;
  readonly flags: readonly Flag[];
  readonly examples?: readonly string[];
  /** Returns the exit code. An `InputError` ends the call with its message and code 2. */
  run(args: Arguments): number | Promise<number>;
}

export function outputFlag(...choices: string[]): Flag {
  return { name: "output", short: "o", value: "format", choices, help: "How to print the result" };
}
