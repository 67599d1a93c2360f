import { LimitError } from "../../base/errors.ts";
import { MAX_NESTING } from "../../base/limits.ts";

/** The text breaks zsh's grammar, or uses a part of it that magus does not read. */
export class Unreadable extends Error {
  constructor(message: string, readonly pos: number, readonly isSyntaxError = false) {
    super(message);
  }
}

interface Edit {
  readonly pos: number;
  readonly end: number;
  readonly text: string;
}

/** A place in a script, and the changes that have been noted on the way there. */
export class Cursor {
  pos = 0;
  readonly #edits: Edit[] = [];
  #depth = 0;

  constructor(readonly source: string) {}

  get atEnd(): boolean {
    return this.pos >= this.source.length;
  }

  /** What a sticky `pattern` matches here. */
  peek(pattern: RegExp): string | undefined {
    pattern.lastIndex = this.pos;
    return pattern.exec(this.source)?.[0];
  }

  /** Moves past what `pattern` matches here, and puts `replacement` in its place if one is given. */
  take(pattern: RegExp, replacement?: string): string | undefined {
    const text = this.peek(pattern);
    if (text === undefined) return undefined;
    this.pos += text.length;
    if (replacement !== undefined) this.replaceFrom(this.pos - text.length, replacement);
    return text;
  }

  expect(pattern: RegExp, name: string, replacement?: string): void {
    if (this.take(pattern, replacement) === undefined) {
      throw new Unreadable(`expected ${name}`, this.pos, this.atEnd);
    }
  }

  insert(text: string, pos = this.pos): void {
    this.#edits.push({ pos, end: pos, text });
  }

  replace(pos: number, end: number, text: string): void {
    this.#edits.push({ pos, end, text });
  }

  /** Replaces all from `pos` to here, with whatever changes had been noted inside it. */
  replaceFrom(pos: number, text: string): void {
    while (this.#edits.length > 0 && this.#edits.at(-1)!.end > pos) this.#edits.pop();
    this.replace(pos, this.pos, text);
  }

  nest<T>(read: () => T): T {
    // A level of the shell's takes two of these: a command, and a word in it.
    if (++this.#depth > 2 * MAX_NESTING) {
      throw new LimitError(`The command nests deeper than the limit of ${MAX_NESTING} levels`);
    }
    const result = read();
    this.#depth--;
    return result;
  }

  edited(): string {
    let [result, done] = ["", 0];
    for (
      const { pos, end, text } of this.#edits.toSorted((a, b) => a.pos - b.pos || a.end - b.end)
    ) {
      result += this.source.slice(done, pos) + text;
      done = end;
    }
    return result + this.source.slice(done);
  }
}
