import { LimitError } from "../base/errors.ts";
import { MAX_NESTING } from "../base/limits.ts";

/** A position in a script, for a parser whose tokens depend on where they stand. */
export class Scanner {
  pos = 0;
  #depth = 0;

  constructor(readonly source: string) {}

  get isAtEnd(): boolean {
    return this.pos >= this.source.length;
  }

  /** What stands here, if it is this text or matches this sticky pattern. */
  peek(token: string | RegExp): string | undefined {
    if (typeof token === "string") {
      return this.source.startsWith(token, this.pos) ? token : undefined;
    }
    token.lastIndex = this.pos;
    return token.exec(this.source)?.[0];
  }

  sees(token: string | RegExp): boolean {
    return this.peek(token) !== undefined;
  }

  take(token: string | RegExp): string | undefined {
    const found = this.peek(token);
    this.pos += found?.length ?? 0;
    return found;
  }

  /** Parses something that stands inside something else. */
  nested<T>(parse: () => T): T {
    if (this.#depth >= MAX_NESTING) {
      throw new LimitError(`The command nests deeper than the limit of ${MAX_NESTING} levels`);
    }
    this.#depth++;
    try {
      return parse();
    } finally {
      this.#depth--;
    }
  }
}
