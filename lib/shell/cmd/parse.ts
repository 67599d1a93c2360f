// Splits cmd's text into commands. Their words wait, since a variable may hold several.
import { Scanner } from "../scanner.ts";

export interface Redirection {
  readonly operator: string;
  readonly target: string;
}

export type Command =
  | { readonly type: "simple"; readonly text: string; readonly redirections: Redirection[] }
  | { readonly type: "group"; readonly body: Sequence; readonly redirections: Redirection[] }
  | {
    readonly type: "if";
    readonly test: string;
    readonly then: Sequence;
    readonly otherwise?: Sequence;
  }
  | For;

export interface For {
  readonly type: "for";
  /** What stands between `for` and the variable, such as `/d /r src`. */
  readonly options: string;
  readonly variable: string;
  readonly set: string;
  readonly body: Sequence;
  readonly text: string;
}

export interface Chain {
  readonly first: readonly Command[];
  readonly rest: readonly { readonly operator: "&&" | "||"; readonly pipeline: Command[] }[];
}

export type Sequence = readonly Chain[];

/** The lines of a batch file from one label to the next. The first has an empty label. */
export interface Section {
  readonly label: string;
  readonly body: Chain[];
}

const SPACE = /[^\S\n]*@*/y;
const OPERAND = String.raw`(?:"[^"\n]*"|[^\s"=&|()])+`;
const COMPARISON = String.raw`${OPERAND} *(?:==| (?:equ|neq|lss|leq|gtr|geq) ) *${OPERAND}`;
const QUESTION = String.raw`(?:exist|defined|errorlevel) +${OPERAND}`;
const IF = new RegExp(String.raw`if +(?:/i +)?(?:not +)?(?:${QUESTION}|${COMPARISON})`, "iy");
const FOR = /for +((?:"[^"\n]*" +|[^\s"]+ +){0,4}?)%%?([^\s%]) +in *\(/iy;
const REDIRECTION = /\d?>>?&\d|(\d?>>?|<) *((?:"[^"\n]*"?|[^\s"&|<>()])*)/y;

/** A `)` ends a command only inside a group. */
const TEXT = /"[^"\n]*"?|\^[^]|[^\n"^&|<>)\d]+|\d(?!>)/y;

class Parser {
  readonly #scanner: Scanner;
  #openGroups = 0;

  constructor(source: string) {
    this.#scanner = new Scanner(source);
  }

  #take(token: string | RegExp): string | undefined {
    this.#scanner.take(SPACE);
    return this.#scanner.take(token);
  }

  #takeRedirection(found: Redirection[]): boolean {
    const spelling = this.#scanner.take(REDIRECTION);
    const [, operator, target] = /^(\d?>>?|<) *([^&].*)/.exec(spelling ?? "") ?? [];
    if (operator && target && target !== ">") found.push({ operator, target });
    return spelling !== undefined;
  }

  #simple(): Command {
    const scanner = this.#scanner;
    const redirections: Redirection[] = [];
    let text = "";
    while (true) {
      if (this.#takeRedirection(redirections)) continue;
      const part = scanner.take(TEXT) ?? (this.#openGroups === 0 ? scanner.take(")") : undefined);
      if (part === undefined) return { type: "simple", text, redirections };
      if (part !== "^\n") text += part.startsWith("^") ? part.slice(1) : part;
    }
  }

  #group(): Command {
    const body: Chain[] = [];
    this.#openGroups++;
    while (!this.#take(")") && !this.#scanner.isAtEnd) {
      if (!this.#take(/[\n&|^]|:.*/y)) this.#line(body);
    }
    this.#openGroups--;
    const redirections: Redirection[] = [];
    do this.#take(SPACE); while (this.#takeRedirection(redirections));
    return { type: "group", body, redirections };
  }

  #command(): Command {
    const scanner = this.#scanner;
    if (this.#take(/rem\b.*/iy)) return { type: "simple", text: "", redirections: [] };
    if (this.#take("(")) return scanner.nested(() => this.#group());
    const body = (): Sequence => scanner.nested(() => this.#line([]));
    const test = this.#take(IF)?.slice(3);
    if (test) {
      const then = body();
      return { type: "if", test, then, otherwise: this.#take(/else\b/iy) ? body() : undefined };
    }
    const start = scanner.pos;
    const header = this.#take(FOR);
    if (!header) return this.#simple();
    const [, options = "", variable = ""] = new RegExp(FOR.source, "i").exec(header)!;
    const set = scanner.take(/[^]*?(?=\)\s*do\b|$)/iy) ?? "";
    scanner.take(/\)\s*do/iy);
    const loop = { type: "for", options, variable, set, body: body() } as const;
    return { ...loop, text: scanner.source.slice(start, scanner.pos) };
  }

  #pipeline(): Command[] {
    const commands = [this.#command()];
    while (this.#take(/\|(?!\|)/y)) commands.push(this.#command());
    return commands;
  }

  /** Adds the commands up to the end of the line to `body`. */
  #line(body: Chain[]): Chain[] {
    do {
      const first = this.#pipeline();
      const rest: Chain["rest"][number][] = [];
      for (let found = this.#take(/&&|\|\|/y); found; found = this.#take(/&&|\|\|/y)) {
        rest.push({ operator: found === "&&" ? "&&" : "||", pipeline: this.#pipeline() });
      }
      body.push({ first, rest });
    } while (this.#take("&"));
    return body;
  }

  sections(): Section[] {
    const sections: Section[] = [{ label: "", body: [] }];
    while (!this.#scanner.isAtEnd) {
      const label = this.#take(/:.*/y)?.match(/^:([^\s:]+)/)?.[1];
      if (label) sections.push({ label: label.toLowerCase(), body: [] });
      else if (!this.#take(/[\n^]/y)) this.#line(sections.at(-1)!.body);
    }
    return sections;
  }
}

/** cmd has next to no syntax errors: what it cannot place is a command that it will not find. */
export function parseBatch(source: string): Section[] {
  return new Parser(source.replace(/^\ufeff|\r/g, "")).sections();
}
