import { LimitError } from "../errors.ts";
import { MAX_NESTING } from "../limits.ts";
import { ANY_CHARACTER, bracketsAt, type CharacterSet, characterSetOf } from "./brackets.ts";
import { StepBudget } from "./budget.ts";

/** What a glob's syntax has besides `*`, `?`, brackets and backslashes. */
export interface Dialect {
  /** Wildcards stay inside one name of a path, and a name that is `**` is any number of names. */
  readonly paths?: boolean;
  /** `{a,b}` is either of its parts. */
  readonly braces?: boolean;
  /** Brackets also stand for themselves, and around a whole name, as in `[id]`, only that. */
  readonly literalBrackets?: boolean;
}

export type Token =
  | { readonly kind: "text"; readonly text: string }
  | { readonly kind: "star" }
  | { readonly kind: "globstar" }
  | {
    readonly kind: "set";
    readonly set: CharacterSet;
    readonly source: string;
    /** It also matches `source` as plain text. */
    readonly orSource: boolean;
  }
  | { readonly kind: "either"; readonly branches: readonly (readonly Token[])[] };

/** A stretch of lexemes: a whole glob, or one branch of its braces. */
interface Span {
  readonly start: number;
  readonly end: number;
  /** Whether a name of the path starts where it starts, and ends where it ends. */
  readonly startsName: boolean;
  readonly endsName: boolean;
}

/** An escape, a run of stars, a run of plain text, or one character. */
const LEXEME = /\\.|\*+|[^\\*?[{},/]+|./ysu;

/** `[[...slug]]` and `[[lang]]`, as web frameworks name folders. */
const DOUBLE_BRACKETS = /\[\[[^[\]:/*?\\]+\]\]/y;

/** Brackets that nobody would name a folder: a negation, a named class, or nothing but ranges. */
const CERTAINLY_A_SET = /^\[[!^]|\[:|^\[(?:\w-\w)+\]$/;

function stickyMatch(pattern: RegExp, text: string, offset: number): string | undefined {
  pattern.lastIndex = offset;
  return pattern.exec(text)?.[0];
}

/** Splits a glob so that each bracket expression, brace, comma and slash stands alone. */
function lexemesOf(glob: string, dialect: Dialect): string[] {
  const budget = new StepBudget();
  const lexemes: string[] = [];
  for (let offset = 0; offset < glob.length; offset += lexemes.at(-1)!.length) {
    if (glob[offset] !== "[") {
      lexemes.push(stickyMatch(LEXEME, glob, offset)!);
      continue;
    }
    const folder = dialect.literalBrackets ? stickyMatch(DOUBLE_BRACKETS, glob, offset) : undefined;
    const brackets = folder ?? bracketsAt(glob, offset);
    budget.spend(brackets?.length ?? glob.length - offset);
    lexemes.push(!brackets || (dialect.paths && brackets.includes("/")) ? "[" : brackets);
  }
  return lexemes;
}

/** For each `{` that is closed, the positions of its commas and then of its `}`. */
function bracesIn(lexemes: readonly string[]): Map<number, number[]> {
  const closed = new Map<number, number[]>();
  const open: { start: number; commas: number[] }[] = [];
  lexemes.forEach((lexeme, index) => {
    if (lexeme === "{") open.push({ start: index, commas: [] });
    if (lexeme === ",") open.at(-1)?.commas.push(index);
    const group = lexeme === "}" ? open.pop() : undefined;
    if (group) closed.set(group.start, [...group.commas, index]);
  });
  return closed;
}

export function unescapeGlob(glob: string): string {
  return glob.replace(/\\(.)/gs, "$1");
}

function append(tokens: Token[], token: Token): void {
  const last = tokens.at(-1);
  if (last?.kind === "text" && token.kind === "text") {
    tokens[tokens.length - 1] = { kind: "text", text: last.text + token.text };
  } else tokens.push(token);
}

class Parser {
  readonly #dialect: Dialect;
  readonly #lexemes: readonly string[];
  readonly #braces: Map<number, number[]> | undefined;

  constructor(glob: string, dialect: Dialect) {
    this.#dialect = dialect;
    this.#lexemes = lexemesOf(glob, dialect);
    this.#braces = dialect.braces ? bracesIn(this.#lexemes) : undefined;
  }

  parse(): Token[] {
    return this.#span({ start: 0, end: this.#lexemes.length, startsName: true, endsName: true }, 0);
  }

  #span(outer: Span, depth: number): Token[] {
    const tokens: Token[] = [];
    for (let start = outer.start; start < outer.end;) {
      const branchEnds = this.#braces?.get(start);
      const end = (branchEnds?.at(-1) ?? start) + 1;
      const startsName = start === outer.start
        ? outer.startsName
        : this.#lexemes[start - 1] === "/";
      const endsName = end === outer.end ? outer.endsName : this.#lexemes[end] === "/";
      const lexeme = this.#lexemes[start]!;
      const isWholeName = this.#dialect.paths === true && startsName && endsName;
      if (branchEnds) {
        append(tokens, this.#either({ start, end, startsName, endsName }, branchEnds, depth + 1));
      } else if (isWholeName && lexeme === "." && end < outer.end) {
        // `./` says nothing, so its slash is passed over too.
        start = end + 1;
        continue;
      } else if (!(this.#dialect.paths && lexeme === "/" && endsName)) {
        // What is left out here is a slash that is doubled or ends the glob.
        append(tokens, this.#token(lexeme, isWholeName));
      }
      start = end;
    }
    return tokens;
  }

  #either(group: Span, branchEnds: readonly number[], depth: number): Token {
    if (depth > MAX_NESTING) {
      throw new LimitError(
        `A pattern's braces nest deeper than the limit of ${MAX_NESTING} levels`,
      );
    }
    const branches = branchEnds.map((end, index) =>
      this.#span({ ...group, start: (branchEnds[index - 1] ?? group.start) + 1, end }, depth)
    );
    // With no comma, `*.{ts}` is a list of one and `{{name}}` is a template's folder.
    if (branches.length === 1) {
      const text = unescapeGlob(this.#lexemes.slice(group.start, group.end).join(""));
      branches.push([{ kind: "text", text }]);
    }
    return { kind: "either", branches };
  }

  #token(source: string, isWholeName: boolean): Token {
    if (source === "**" && isWholeName) return { kind: "globstar" };
    if (source[0] === "*") return { kind: "star" };
    if (source === "?") return { kind: "set", set: ANY_CHARACTER, source, orSource: false };
    if (source[0] !== "[" || source === "[") return { kind: "text", text: unescapeGlob(source) };
    const orSource = this.#dialect.literalBrackets === true;
    const mayBeFolder = isWholeName || stickyMatch(DOUBLE_BRACKETS, source, 0) !== undefined;
    if (orSource && mayBeFolder && !CERTAINLY_A_SET.test(source)) {
      return { kind: "text", text: unescapeGlob(source) };
    }
    return { kind: "set", set: characterSetOf(source), source, orSource };
  }
}

/** Reads a glob. A bracket or a brace that is never closed is plain text. */
export function parseGlob(glob: string, dialect: Dialect): Token[] {
  return new Parser(glob, dialect).parse();
}
