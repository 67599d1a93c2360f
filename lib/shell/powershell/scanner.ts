import { Scanner as TextScanner } from "../scanner.ts";

/** Text that this parser cannot read. */
export class ParseError extends Error {
  constructor(message: string, readonly pos: number) {
    super(message);
  }
}

const BLANK = /[^\S\r\n]+|`\r?\n|<#[^]*?(?:#>|$)|#[^\r\n]*/y;
const LINE_BREAKS = /[\r\n]+/y;

/** A scanner that knows PowerShell's blanks, comments and line breaks. */
export class Scanner extends TextScanner {
  /** Takes a token that may stand on a later line. If it is not there, nothing is passed over. */
  takeAhead(token: string | RegExp): string | undefined {
    const start = this.pos;
    const found = this.skipLines().take(token);
    if (found === undefined) this.pos = start;
    return found;
  }

  expect(token: string | RegExp, what = `\`${token}\``): string {
    return this.takeAhead(token) ?? this.fail(`expected ${what}`);
  }

  /** Passes over spaces and comments. */
  skipBlanks(): this {
    while (this.take(BLANK));
    return this;
  }

  skipLines(): this {
    while (this.skipBlanks().take(LINE_BREAKS));
    return this;
  }

  fail(message: string): never {
    throw new ParseError(message, this.pos);
  }
}
