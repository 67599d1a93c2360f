import { isString } from "../base/shape.ts";
import { oneOf } from "../base/text.ts";
import type { ToolAction } from "../request.ts";

/** `deleteProject`, `delete-project` and `delete_project` have the same words. */
export function wordsOf(name: string): string[] {
  return name.replace(/([a-z\d])([A-Z])/g, "$1 $2").toLowerCase().match(/[a-z\d]+/g) ?? [];
}

/** A name that has one of these words only looks at what it is given. */
export const isLooking = oneOf(`
  get list search find read describe show check preview plan validate explain count
  analyze analyse format lint suggest docs documentation
`);

/** A call to a tool that magus has never seen, known only by the words in its names. */
export class ToolUse {
  readonly server: readonly string[];
  readonly name: readonly string[];
  readonly #input = new Map<string, unknown>();

  constructor({ tool, input }: ToolAction) {
    const slash = tool.indexOf("/");
    this.server = wordsOf(tool.slice(0, slash));
    this.name = wordsOf(tool.slice(slash + 1));
    for (const [key, value] of Object.entries(input)) {
      this.#input.set(wordsOf(key).join("_"), value);
    }
  }

  /** Whether the server's name or the tool's has such a word. */
  mentions(isWord: (word: string) => boolean): boolean {
    return this.server.some(isWord) || this.name.some(isWord);
  }

  /** The arguments whose names, in snake case, pass the test. A list counts as its members. */
  values(isName: (name: string) => boolean): unknown[] {
    return [...this.#input].flatMap(([name, value]) => isName(name) ? value ?? [] : []);
  }

  texts(isName: (name: string) => boolean): string[] {
    return this.values(isName).filter(isString).filter((text) => text !== "");
  }

  has(isName: (name: string) => boolean): boolean {
    return this.values(isName).some(Boolean);
  }
}
