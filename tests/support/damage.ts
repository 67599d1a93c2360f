import { InputError } from "../../lib/base/errors.ts";
import { Random, rounds, SEED } from "./random.ts";

export const TOKENS = [
  ..."\"'`\\{}[]():=,;#$@%*|-. \t\n\r\0é\ufeff\u2028\ud800",
  ...["\\\n", "$(", "{{", "}}", '"""', "//", "/*", "../", "null", "__proto__", "constructor"],
];

export const VALUES = [
  null,
  true,
  0,
  1e99,
  "",
  " ",
  "__proto__",
  "{}",
  "/..",
  [],
  [null],
  ["a"],
  {},
];

export const isText = (value: unknown) => typeof value === "string";

export const repeated = (count: number, piece: (index: number) => string) =>
  Array.from({ length: count }, (_, index) => piece(index)).join("");

/** Runs `check` on many inputs, and names the one that fails it. */
export function forAll(
  quick: number,
  make: (random: Random) => string,
  check: (input: string) => void,
) {
  const random = new Random();
  for (const _ of rounds(quick)) {
    const input = make(random);
    try {
      check(input);
    } catch (cause) {
      if (cause instanceof InputError) continue;
      throw new Error(`seed ${SEED}: ${JSON.stringify(input)}`, { cause });
    }
  }
}

/** Valid JSON still, but with some values dropped or of another type. */
export function retyped(json: string, random: Random) {
  const replace = (key: string, value: unknown) =>
    key && random.below(8) === 0 ? structuredClone(random.pick([...VALUES, undefined])) : value;
  return JSON.stringify(JSON.parse(json), replace);
}

export function damagedJson(json: string, random: Random) {
  return random.below(2) ? retyped(json, random) : random.mutated(json, TOKENS);
}
