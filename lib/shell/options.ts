import { remember } from "../base/memo.ts";
import { words } from "../base/text.ts";
import { tail, type Word } from "./word.ts";

/**
 * A program's options, space-separated, with `|` between the spellings of one option. A trailing `=`
 * takes a value, `==` takes two, and `=?` takes one only when it is attached. An option that is not
 * listed is a switch, unless the spec has `*=`: that is for programs with fewer switches than other
 * options.
 */
export type OptionSpec = string;

type Entries<Spec, Found = never> = Spec extends `${infer Entry} ${infer Rest}`
  ? Entries<Rest, Found | Entry>
  : Found | Spec;

type Spellings<Entry> = Entry extends `${infer Names}=${string}` ? Spellings<Names>
  : Entry extends `${infer Names}\n` ? Spellings<Names>
  : Entry extends `${infer Name}|${infer Others}` ? Name | Spellings<Others>
  : Entry;

/** The names that a spec lists. Asking about any other is a type error. */
export type OptionName<Spec extends OptionSpec> = Exclude<Spellings<Entries<Spec>>, ""> & string;

/** Always, never, when one of these options is given, or when this test of them passes. */
export type When<Name extends string> =
  | boolean
  | readonly Name[]
  | ((options: Options<Name>) => boolean);

export interface OptionStyle {
  /** Options end at the first operand, as with wrappers and subcommands. */
  leading?: boolean;
  /** With `leading`, how many operands may stand among the options, as the host does for `ssh`. */
  operandsFirst?: number;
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

interface Given {
  /** With its dashes, as the user typed it. */
  spelling: string;
  count: number;
  readonly values: Word[];
}

/** A command's arguments, read as its program reads them. */
export class Options<in Name extends string = string> {
  readonly operands: Word[] = [];
  /** How many operands stand before `--`, when there is one. */
  dashes: number | undefined;
  /** How many of the first operands each follow an unlisted option, and so may be its value. */
  doubtfulOperands = 0;

  readonly #given = new Map<string, Given>();
  readonly #known: Map<string, Option>;
  readonly #style: OptionStyle;

  constructor(args: readonly Word[], spec: OptionSpec, style: OptionStyle = {}) {
    this.#known = remember(compiled, spec, () => compile(spec));
    this.#style = style;
    const maxOperands = style.leading ? style.operandsFirst ?? 0 : Infinity;
    let index = 0;
    while (index < args.length) {
      const arg = args[index]!;
      const isOption = arg.text.startsWith("-") && (arg.text !== "-" || this.#known.has("-"));
      if (!isOption && this.operands.length >= maxOperands) break;
      index++;
      if (arg.text === "--") {
        this.dashes = this.operands.length;
        break;
      }
      if (!isOption) this.#readOperand(arg, args[index - 2]);
      else if (arg.text === "-") this.#record("-", "-");
      else if (arg.text[1] === "-" || style.singleDash) index += this.#readLong(arg, args[index]);
      else index += this.#readBundle(arg, args[index]);
    }
    for (; index < args.length; index++) this.operands.push(args[index]!);
  }

  /** An option is filed under its last spelling, whichever one is used. */
  #key(name: string): string {
    return this.#known.get(name)?.name ?? name;
  }

  #record(name: string, spelling: string, value?: Word): void {
    const given = remember(
      this.#given,
      this.#key(name),
      () => ({ spelling, count: 0, values: [] }),
    );
    given.count++;
    if (value) given.values.push(value);
  }

  #readOperand(arg: Word, previous: Word | undefined): void {
    if (previous && this.operands.length === this.doubtfulOperands) {
      const name = /^--?([^=]+)$/.exec(previous.text)?.[1];
      if (name && !this.#known.has(name) && this.#given.has(name)) this.doubtfulOperands++;
    }
    this.operands.push(arg);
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
    if (equals < 0) this.#record(name, arg.text, takesNext ? next : undefined);
    else this.#record(name, arg.text.slice(0, equals), tail(arg, equals + 1));
    return Number(takesNext) + Number(takesTwo);
  }

  #readBundle(arg: Word, next: Word | undefined): number {
    for (let index = 1; index < arg.text.length; index++) {
      const letter = arg.text[index]!;
      const option = this.#known.get(letter);
      if (!option && arg.text.length === 2 && this.#unlistedTakes(next)) {
        this.#record(letter, arg.text, next);
        return 1;
      }
      if (!option || option.takes === "nothing") {
        this.#record(letter, `-${letter}`);
        continue;
      }
      const attached = index + 1 < arg.text.length ? tail(arg, index + 1) : undefined;
      const takesNext = !attached && option.takes === "value";
      this.#record(letter, `-${letter}`, takesNext ? next : attached);
      return takesNext ? 1 : 0;
    }
    return 0;
  }

  /** Takes in the options that were given before a subcommand, as if they had come first. */
  after(outer: Options<never> | undefined): this {
    for (const [name, earlier] of outer ? outer.#given : []) {
      const later = this.#given.get(name);
      const values = [...earlier.values, ...later?.values ?? []];
      this.#given.set(name, { ...earlier, count: earlier.count + (later?.count ?? 0), values });
    }
    return this;
  }

  /** Whether any of the named options was given. */
  has(...names: Name[]): boolean {
    return this.#given.size > 0 && names.some((name) => this.#given.has(this.#key(name)));
  }

  /** The first of `names` that was given and not switched off, as `--dry-run=none` is. */
  spellingOf(names: readonly Name[]): string | undefined {
    for (const name of names) {
      const given = this.#given.get(this.#key(name));
      if (given && !/^(false|none)$/.test(given.values.at(-1)?.text ?? "")) return given.spelling;
    }
  }

  holds(when: When<Name> | undefined): boolean {
    if (typeof when === "function") return when(this);
    return typeof when === "object" ? this.spellingOf(when) !== undefined : when === true;
  }

  count(name: Name): number {
    return this.#given.get(this.#key(name))?.count ?? 0;
  }

  /** None when there is no name to ask for, which suits a declaration's optional fields. */
  values(name: Name | undefined): readonly Word[] {
    return (name && this.#given.get(this.#key(name))?.values) || [];
  }

  value(name: Name | undefined): Word | undefined {
    return this.values(name).at(-1);
  }

  /** The options that were given, in order, each by its last spelling in the spec. */
  get names(): string[] {
    return [...this.#given.keys()];
  }

  /** Whether the spec lists an option. */
  knows(name: string): boolean {
    return this.#known.has(name);
  }
}

export function parseOptions<const Spec extends OptionSpec>(
  args: readonly Word[],
  spec: Spec,
  style?: OptionStyle,
): Options<OptionName<Spec>> {
  return new Options(args, spec, style);
}
