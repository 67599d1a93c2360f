import { remember } from "../base/memo.ts";
import { words } from "../base/text.ts";
import { tail, type Word } from "./word.ts";

/**
 * A program's options, space-separated. `|` joins the spellings of one option, and the last is the
 * name to ask for. A trailing `=` takes a value, `==` takes two, and `=?` takes one only when it is
 * attached. An option that is not listed is a switch under its own name, unless the spec has `*=`:
 * that is for programs with fewer switches than other options.
 */
export type OptionSpec = string;

export interface OptionStyle {
  /** Options end at the first operand, as with wrappers and subcommands. */
  leading?: boolean;
  /** Long options must be spelled in full. GNU tools and git accept a unique prefix. */
  exact?: boolean;
  /** Long options take one dash, as in Go programs. */
  singleDash?: boolean;
}

interface Option {
  name: string;
  takes: "nothing" | "value" | "two values" | "attached value";
}

const TAKES = { "": "nothing", "=": "value", "==": "two values", "=?": "attached value" } as const;

const compiled = new Map<OptionSpec, Map<string, Option>>();

function compile(spec: OptionSpec): Map<string, Option> {
  const options = new Map<string, Option>();
  for (const entry of words(spec)) {
    const [spellings = ""] = entry.split("=");
    const names = spellings.split("|");
    const takes = TAKES[entry.slice(spellings.length) as keyof typeof TAKES];
    const option: Option = { name: names.at(-1)!, takes };
    for (const name of names) options.set(name, option);
  }
  return options;
}

/** A command's arguments, read as its program reads them. */
export class Options {
  readonly operands: Word[] = [];
  /** How many operands stand before `--`, when there is one. */
  dashes: number | undefined;
  readonly #given = new Map<string, Word[]>();
  readonly #known: Map<string, Option>;
  readonly #style: OptionStyle;

  constructor(args: readonly Word[], spec: OptionSpec, style: OptionStyle = {}) {
    this.#known = remember(compiled, spec, () => compile(spec));
    this.#style = style;
    let index = 0;
    while (index < args.length) {
      const arg = args[index]!;
      const isOption = arg.text.length > 1 && arg.text.startsWith("-");
      if (!isOption && style.leading) break;
      index++;
      if (arg.text === "--") {
        this.dashes = this.operands.length;
        break;
      }
      if (!isOption) this.operands.push(arg);
      else if (arg.text[1] === "-" || style.singleDash) index += this.#readLong(arg, args[index]);
      else index += this.#readBundle(arg, args[index]);
    }
    for (; index < args.length; index++) this.operands.push(args[index]!);
  }

  #record(name: string, value?: Word): void {
    const values = remember(this.#given, name, () => []);
    if (value) values.push(value);
  }

  #longOption(spelling: string): Option | undefined {
    const option = this.#known.get(spelling);
    if (option || this.#style.exact || this.#style.singleDash || spelling === "") return option;
    const candidates = new Set<Option>();
    for (const [name, candidate] of this.#known) {
      if (name.length > 1 && name.startsWith(spelling)) candidates.add(candidate);
    }
    return candidates.size === 1 ? [...candidates][0] : undefined;
  }

  #unlistedTakes(next: Word | undefined): boolean {
    return this.#known.has("*") && next?.text.startsWith("-") === false;
  }

  /** Returns how many further arguments the option took. */
  #readLong(arg: Word, next: Word | undefined): number {
    const equals = arg.text.indexOf("=");
    const spelling = arg.text.slice(arg.text[1] === "-" ? 2 : 1, equals < 0 ? undefined : equals);
    const option = this.#longOption(spelling);
    const name = option?.name ?? spelling;
    const negates = !option && spelling.startsWith("no-");
    if (negates) this.#given.delete(this.#longOption(spelling.slice(3))?.name ?? "");
    const takesTwo = option?.takes === "two values";
    const takesNext = equals < 0 &&
      (option ? takesTwo || option.takes === "value" : !negates && this.#unlistedTakes(next));
    this.#record(name, takesNext ? next : equals < 0 ? undefined : tail(arg, equals + 1));
    return Number(takesNext) + Number(takesTwo);
  }

  #readBundle(arg: Word, next: Word | undefined): number {
    for (let index = 1; index < arg.text.length; index++) {
      const letter = arg.text[index]!;
      const option = this.#known.get(letter);
      if (!option && arg.text.length === 2 && this.#unlistedTakes(next)) {
        this.#record(letter, next);
        return 1;
      }
      if (!option || option.takes === "nothing") {
        this.#record(option?.name ?? letter);
        continue;
      }
      const attached = index + 1 < arg.text.length ? tail(arg, index + 1) : undefined;
      const takesNext = !attached && option.takes === "value";
      this.#record(option.name, takesNext ? next : attached);
      return takesNext ? 1 : 0;
    }
    return 0;
  }

  /** Whether any of the named options was given. */
  has(...names: string[]): boolean {
    for (let index = 0; index < names.length; index++) {
      if (this.#given.has(names[index]!)) return true;
    }
    return false;
  }

  values(name: string): readonly Word[] {
    return this.#given.get(name) ?? [];
  }

  value(name: string): Word | undefined {
    return this.#given.get(name)?.at(-1);
  }

  /** The names of the options that were given. */
  get names(): string[] {
    return [...this.#given.keys()];
  }
}
