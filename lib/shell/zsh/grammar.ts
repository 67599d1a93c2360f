// Walks zsh's grammar, and respells each form that bash lacks as the bash that does the same.
// Text that both shells read alike is left exactly as it is.
import { Cursor, Unreadable } from "./cursor.ts";
import { readQuotedText, readWord, skipBalanced, type WordReader } from "./words.ts";

function keyword(names: string): RegExp {
  return new RegExp(String.raw`(?:${names})(?=[\s;&|()<>}]|$)`, "y");
}

const [IF, THEN, ELIF, ELSE, FI] = [
  keyword("if"),
  keyword("then"),
  keyword("elif"),
  keyword("else"),
  keyword("fi"),
];
const [FOR, FOREACH, REPEAT] = [keyword("for|select"), keyword("foreach"), keyword("repeat")];
const [WHILE, DO, DONE, END] = [
  keyword("while|until"),
  keyword("do"),
  keyword("done"),
  keyword("end"),
];
const [CASE, IN, ESAC] = [keyword("case"), keyword("in"), keyword("esac")];
const FUNCTION = keyword("function");
const CLOSING_WORD = keyword("then|elif|else|fi|do|done|esac|end");
const CLOSING_MARK = /[)}]|;[;&|]|$/y;
const BLANKS = /(?:[ \t\r]|\\\n)*(?:#.*)?/y;
const SEMICOLON = /;(?![;&|])/y;
const HERE_DOCUMENT = /\d*<<(?!<)-?/y;
const REDIRECTION = /(?:\d*|\{\w+\})(?:<<<|<[>&]|<(?!\(|\d*-\d*>)|&>>?[|!]?|>>?&?[|!]?(?!\())/y;
const ARRAY_ASSIGNMENT = /\w+(?:\[[^\]\s]{1,80}\])?\+?=\(/y;
const ANONYMOUS_OPENING = /\(\)|function\s*(?:\(\)|(?=\{))/y;
const ANONYMOUS = "anonymous-function";

interface HereDocument {
  readonly delimiter: string;
  readonly expands: boolean;
  readonly stripsTabs: boolean;
}

/** How a list of commands ended. bash wants a command in each, and a `;` before most closers. */
type Ending = "empty" | "open" | "terminated";

class Respeller implements WordReader {
  readonly cursor: Cursor;
  readonly extendedGlob: boolean;
  /** Those whose bodies start after the next newline. */
  readonly #documents: HereDocument[] = [];

  constructor(source: string, readonly unknown: () => string) {
    this.cursor = new Cursor(source);
    this.extendedGlob = /\bsetopt\b[\w \t]{0,200}\bextended_?glob\b/i.test(source);
  }

  script(): string {
    this.#list();
    if (!this.cursor.atEnd) throw new Unreadable("unexpected text", this.cursor.pos);
    return this.cursor.edited();
  }

  substitution(): void {
    this.#list();
    this.cursor.expect(/\)/y, "`)`");
  }

  /** As `take`, after any blanks. */
  #next(pattern: RegExp, replacement?: string): string | undefined {
    this.cursor.take(BLANKS);
    return this.cursor.take(pattern, replacement);
  }

  #isNext(pattern: RegExp): boolean {
    this.cursor.take(BLANKS);
    return this.cursor.peek(pattern) !== undefined;
  }

  #word(use?: "pattern" | "regex"): string {
    this.cursor.take(BLANKS);
    return readWord(this, use);
  }

  #documentBody({ delimiter, expands, stripsTabs }: HereDocument): void {
    const { cursor } = this;
    while (!cursor.atEnd) {
      const line = cursor.peek(/[^\n]*/y)!;
      const isLast = (stripsTabs ? line.replace(/^\t+/, "") : line) === delimiter;
      if (expands && !isLast) readQuotedText(this, () => cursor.source[cursor.pos] === "\n");
      cursor.take(/[^\n]*\n?/y);
      if (isLast) return;
    }
  }

  #newlines(): boolean {
    let found = false;
    while (this.#next(/\n/y)) {
      found = true;
      for (const document of this.#documents.splice(0)) this.#documentBody(document);
    }
    return found;
  }

  /** zsh allows any number of `;` and newlines where bash allows one `;` at the start. */
  #separators(isSeparated: boolean): boolean {
    let found = isSeparated || this.#next(SEMICOLON) !== undefined;
    while (this.#newlines() || this.#next(SEMICOLON, " ")) found = true;
    return found;
  }

  #atCloser(): boolean {
    return this.#isNext(CLOSING_MARK) || this.#isNext(CLOSING_WORD);
  }

  #list(): Ending {
    this.#separators(true);
    if (this.#atCloser()) return "empty";
    do {
      this.#andOr();
      const inBackground = this.#next(/&[!|]/y, "&") ?? this.#next(/&/y);
      if (!this.#separators(inBackground !== undefined)) return "open";
    } while (!this.#atCloser());
    return "terminated";
  }

  /** A list that a keyword or a brace follows. */
  #body(): void {
    const ending = this.#list();
    if (ending !== "terminated") this.cursor.insert(ending === "empty" ? " :; " : "; ");
  }

  #andOr(): void {
    do {
      this.#newlines();
      while (this.#next(/(?:!|time|coproc)(?=[ \t])/y) ?? this.#next(/nocorrect[ \t]/y, ""));
      this.cursor.nest(() => this.#command());
    } while (this.#next(/&&|\|\||\|&?/y));
  }

  #command(): void {
    if (!this.#compound()) return this.#simpleCommand();
    while (this.#redirection());
  }

  #compound(): boolean {
    if (this.#isNext(/\(\(/y)) skipBalanced(this, "(", ")");
    else if (this.#next(ANONYMOUS_OPENING, `{ ${ANONYMOUS}() `)) this.#anonymousFunction();
    else if (this.#next(/\(/y)) this.#subshell();
    else if (this.#isNext(/\{/y)) this.#group();
    else if (this.#next(/\[\[(?=\s)/y)) this.#condition();
    else if (this.#next(IF)) this.#if();
    else if (this.#next(FOR)) this.#for(false);
    else if (this.#next(FOREACH, "for")) this.#for(true);
    else if (this.#next(REPEAT, "for _ in")) this.#repeat();
    else if (this.#next(WHILE)) this.#while();
    else if (this.#next(CASE)) this.#case();
    else if (this.#next(FUNCTION)) this.#namedFunction();
    else return false;
    return true;
  }

  #subshell(): void {
    if (this.#list() === "empty") this.cursor.insert(":");
    this.cursor.expect(/\)/y, "`)`");
  }

  /** `{ ... }`, with other text for each brace. */
  #braces(open: string, close: string): void {
    this.cursor.expect(/\{/y, "`{`", open);
    this.#body();
    this.cursor.expect(/\}/y, "`}`", close);
  }

  #group(): void {
    const { cursor } = this;
    const start = cursor.pos;
    this.#braces(cursor.peek(/\{\s/y) ? "{" : "{ ", "}");
    if (!this.#next(/always\s*(?=\{)/y, "; ")) return;
    cursor.insert("{ ", start);
    this.#braces("{ ", "}; }");
  }

  #condition(): void {
    let use: "pattern" | "regex" | undefined;
    while (this.#newlines(), !this.#next(/\]\]/y)) {
      if (!use && this.#next(/&&|\|\||[()<>]/y)) continue;
      const word = this.#word(use ?? "regex");
      if (word === "") this.cursor.expect(/[|<>]/y, "`]]`");
      use = /^[=!]?=$/.test(word) ? "pattern" : undefined;
      if (word === "=~") use = "regex";
    }
  }

  /** The one command of a short form, between the keywords that bash wants around it. */
  #shortBody(open: string, close: string): void {
    this.cursor.insert(`${open} `);
    this.#andOr();
    this.cursor.insert(`; ${close} `);
  }

  #if(): void {
    const { cursor } = this;
    do {
      this.#body();
      if (this.#next(THEN)) this.#body();
      else if (!this.#isNext(/\{/y)) return this.#shortBody("then", "fi");
      else {
        this.#braces("then ", " ");
        if (!this.#isNext(ELIF) && !this.#isNext(ELSE)) return cursor.insert("fi ");
        if (this.#next(/else\s*(?=\{)/y)) return this.#braces(" ", "fi ");
      }
    } while (this.#next(ELIF));
    if (this.#next(ELSE)) this.#body();
    cursor.expect(FI, "`fi`");
  }

  #loopBody(isSeparated: boolean, isForeach = false): void {
    const { cursor } = this;
    const open = this.#separators(isSeparated) ? "" : "; ";
    if (this.#next(DO, `${open}do`)) {
      this.#body();
      cursor.expect(DONE, "`done`");
    } else if (this.#isNext(/\{/y)) this.#braces(`${open}do `, "done ");
    else if (!isForeach && this.#atCloser()) cursor.insert(`${open}do :; done `);
    else if (!isForeach) this.#shortBody(`${open}do`, "done");
    else {
      cursor.insert(`${open}do `);
      this.#body();
      cursor.expect(END, "`end`", "done");
    }
  }

  /** The words of a list in parentheses, which may span lines. */
  #items(newline?: string): void {
    while (this.#word() !== "" || this.#next(/\n/y, newline));
  }

  #for(isForeach: boolean): void {
    const { cursor } = this;
    if (this.#isNext(/\(\(/y)) {
      skipBalanced(this, "(", ")");
      return this.#loopBody(false);
    }
    cursor.expect(/\w+/y, "a variable's name");
    // Several variables are joined into one word, which the loop takes apart again.
    while (cursor.take(/[ \t]+(?!(?:in|do)\b)(?=\w)/y, ",")) cursor.take(/\w+/y);
    if (cursor.take(/\s+in(?=[\s;])/y)) { while (this.#word() !== ""); }
    else if (this.#next(/\(/y, " in ")) {
      this.#items(" ");
      cursor.expect(/\)/y, "`)`", " ");
    }
    this.#loopBody(false, isForeach);
  }

  /** One round shows what every round does. */
  #repeat(): void {
    this.#word();
    this.#loopBody(false);
  }

  #while(): void {
    this.#body();
    this.#loopBody(true);
  }

  #case(): void {
    const { cursor } = this;
    this.#word();
    this.#newlines();
    const closer = this.#next(/\{/y, "in ") ? /\}/y : ESAC;
    if (closer === ESAC) cursor.expect(IN, "`in`");
    while (this.#separators(true), !this.#next(closer, "esac")) {
      // A parenthesis opens the item, unless it is a group in the pattern: `(a|b)*)`.
      if (!this.#isNext(/\([^()]{0,200}\)(?:[^\s;]{0,200}\)| *\|)/y)) this.#next(/\(/y);
      do this.#word("pattern"); while (this.#next(/\|/y));
      cursor.expect(/\)/y, "`)`");
      if (this.#list() === "open" && !this.#isNext(/;/y)) cursor.insert(";; ");
      if (!this.#next(/;\|/y, ";;&")) this.#next(/;[;&]/y);
    }
  }

  #functionBody(): void {
    this.#newlines();
    if (this.#isNext(/[{(]/y)) this.cursor.nest(() => this.#command());
    else this.cursor.nest(() => this.#shortBody("{", "}"));
  }

  #namedFunction(): void {
    this.cursor.take(BLANKS);
    this.cursor.expect(/[^\s(){};]+/y, "a function's name");
    this.#next(/\(\s*\)/y);
    this.#functionBody();
  }

  #anonymousFunction(): void {
    this.#functionBody();
    this.cursor.insert(`; ${ANONYMOUS} `);
    while (this.#word() !== "");
    this.cursor.insert("; }");
  }

  #redirection(): boolean {
    const { cursor } = this;
    const opener = this.#next(HERE_DOCUMENT);
    if (opener) {
      const word = this.#word("regex");
      const delimiter = word.replace(/['"\\]/g, "");
      this.#documents.push({
        delimiter,
        expands: delimiter === word,
        stripsTabs: opener.endsWith("-"),
      });
      return true;
    }
    const operator = cursor.take(REDIRECTION);
    if (!operator) return false;
    // `!` and `|` only override `noclobber`.
    const plain = operator.replace(/!$|(?<=>>|&>|>&)\|$/, "").replace(/^\d*>>&/, "&>>");
    cursor.replaceFrom(cursor.pos - operator.length, plain);
    this.#word();
    return true;
  }

  #simpleCommand(): void {
    const { cursor } = this;
    const start = cursor.pos;
    // `=rm` is the path of `rm`.
    cursor.take(/=(?=\w)/y, "");
    while (true) {
      if (this.#redirection()) continue;
      if (cursor.take(ARRAY_ASSIGNMENT)) {
        this.#items();
        cursor.expect(/\)/y, "`)`");
      } else if (cursor.take(/\(\)/y)) return this.#functionBody();
      else if (this.#word() === "") break;
    }
    if (cursor.pos === start) throw new Unreadable("expected a command", start, true);
  }
}

/** A zsh script in bash's grammar. Throws `Unreadable`. */
export function respelled(source: string, unknown: () => string): string {
  return new Respeller(source, unknown).script();
}
