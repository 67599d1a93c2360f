import type { Translator } from "../translator.ts";
import type { Value } from "../value.ts";

/** A call such as `shutil.rmtree(path)`. A method gets its object as the first argument. */
export interface Call {
  /** The last part of the function's name. */
  readonly name: string;
  readonly args: readonly Value[];
  /** Python's keyword arguments, or JavaScript's options object. */
  readonly options: Value;
  /** It stands in no branch and no loop that may not run. */
  readonly isCertain: boolean;
  /** Calls a function that the code passed. */
  readonly apply: (callback: Value | undefined, args: readonly Value[]) => Value;
  /** Calls it for each item, and gives the list of its results. */
  readonly map: (values: Value, callback: (item: Value) => Value) => Value;
  /** Says whether a test holds. When that is unknown, the loops around it count as filtered. */
  readonly decide: (test: Value, callback?: Value) => boolean | undefined;
  /** Ends the program. */
  readonly exit: () => void;
}

/** Does in shell terms what a call does, and gives its value when anything is known of that. */
export type Meaning = (call: Call, translator: Translator) => Value | undefined | void;

/**
 * Meanings by their space-separated dotted names, in which braces list alternatives.
 * `Path#name` is a method of a path object, and `#name` one of any value.
 */
export type Meanings = Record<string, Meaning>;

export function option({ options }: Call, name: string): Value | undefined {
  return options.fields?.get(name);
}
