import {
  createScanner,
  findNodeAtLocation,
  getNodeValue,
  type Node,
  parse,
  type ParseError,
  parseTree,
  printParseErrorCode,
} from "jsonc-parser";
import { InputError } from "../base/errors.ts";
import { positionOf } from "../base/text.ts";
import type { JsonExtension } from "../hosts/wiring.ts";

export type JsonPath = (string | number)[];

const BOM = "\ufeff";

/** The value of JSON that may have comments, or nothing when it does not parse. */
export function readJsonc(text: string): unknown {
  const errors: ParseError[] = [];
  const value: unknown = parse(text, errors, { allowTrailingComma: true });
  return errors.length === 0 ? value : undefined;
}

/**
 * A JSON file with comments, edited by splicing so that every other byte stays as it is. The
 * library's own `modify` reformats the lines around an edit, and drops comments beside a removal.
 */
export class JsonFile {
  #text: string;
  #root: Node;
  readonly #bom: string;
  readonly #newline: string;
  readonly #indent: string;

  /** `name` is for messages. A blank text counts as an empty object. */
  constructor(readonly name: string, text: string) {
    this.#bom = text.startsWith(BOM) ? BOM : "";
    this.#newline = text.includes("\r\n") ? "\r\n" : "\n";
    this.#indent = /^[ \t]+(?=")/m.exec(text)?.[0] ?? "  ";
    this.#text = text.slice(this.#bom.length);
    if (this.#nextToken(0) === this.#text.length) {
      this.#text += `${/[^\n]$/.test(this.#text) ? this.#newline : ""}{}${this.#newline}`;
    }
    this.#root = this.#parse();
    if (this.#root.type !== "object") throw this.#fault(this.#root.offset, "expected an object");
  }

  get text(): string {
    return this.#bom + this.#text;
  }

  get(path: JsonPath): unknown {
    const node = findNodeAtLocation(this.#root, path);
    return node && getNodeValue(node);
  }

  /** What the file has that plain JSON does not. */
  extensions(): JsonExtension[] {
    const faults = (options: object): boolean => {
      const errors: ParseError[] = [];
      parseTree(this.#text, errors, options);
      return errors.length > 0;
    };
    return ([
      faults({ disallowComments: true, allowTrailingComma: true }) && "comments",
      faults({}) && "trailing commas",
      this.#bom !== "" && "a byte order mark",
    ] as const).filter((extension) => extension !== false);
  }

  /** Sets a value, making the objects and lists above it. An index past the end appends. */
  set(path: JsonPath, value: unknown): void {
    const node = findNodeAtLocation(this.#root, path);
    if (node) {
      if (JSON.stringify(getNodeValue(node)) === JSON.stringify(value)) return;
      const isInline = !this.#source(node.parent ?? node).includes("\n");
      const text = isInline
        ? JSON.stringify(value)
        : this.#laidOut(value, this.#marginAt(node.offset));
      return this.#splice([node.offset, endOf(node), text]);
    }
    const [above, key] = [path.slice(0, -1), path.at(-1)!];
    const parent = findNodeAtLocation(this.#root, above);
    if (!parent) return this.set(above, typeof key === "number" ? [value] : { [key]: value });
    const wanted = typeof key === "number" ? "array" : "object";
    if (parent.type !== wanted) throw this.#fault(parent.offset, `expected an ${wanted}`);
    this.#append(parent, typeof key === "number" ? "" : `${JSON.stringify(key)}: `, value);
  }

  remove(path: JsonPath): void {
    const value = findNodeAtLocation(this.#root, path);
    const node = value?.parent?.type === "property" ? value.parent : value;
    const siblings = node?.parent?.children;
    if (!node || !siblings) return;
    const before = this.#text.slice(0, node.offset).trimEnd().length;
    const previous = siblings[siblings.indexOf(node) - 1];
    const next = this.#nextToken(endOf(node));
    const comma = this.#text[next] === "," ? next : previous && this.#nextToken(endOf(previous));
    // The line break above goes too, unless something else on this line would move up with it.
    const endsLine = /^,?[ \t]*\r?\n/.test(this.#text.slice(endOf(node)));
    const keepsBreak = !endsLine && this.#text.slice(before, node.offset).includes("\n");
    const { offset } = node.parent!;
    if (
      before === offset + 1 &&
      /^,?\s*[\]}]$/.test(this.#text.slice(endOf(node), endOf(node.parent!)))
    ) {
      return this.#splice([offset + 1, endOf(node.parent!) - 1, ""]);
    }
    const cuts: Splice[] = [[keepsBreak ? node.offset : before, endOf(node), ""]];
    if (comma !== undefined) cuts.push([comma, comma + 1, ""]);
    this.#splice(...cuts);
  }

  /** Removes the list or object at `path` if it holds nothing, not even a comment. */
  prune(path: JsonPath): void {
    const node = findNodeAtLocation(this.#root, path);
    if (node && /^[[{]\s*[\]}]$/.test(this.#source(node))) this.remove(path);
  }

  #append(parent: Node, label: string, value: unknown): void {
    const last = parent.children?.at(-1);
    const hasComma = last !== undefined && this.#text[this.#nextToken(endOf(last))] === ",";
    const at = this.#text.slice(0, endOf(parent) - 1).trimEnd().length;
    const outer = this.#marginAt(parent.offset);
    if (last && !this.#source(parent).includes("\n")) {
      return this.#splice([endOf(last), endOf(last), `, ${label}${JSON.stringify(value)}`]);
    }
    const isOwnLine = last && this.#text.slice(parent.offset, last.offset).includes("\n");
    const margin = isOwnLine ? this.#marginAt(last.offset) : outer + this.#indent;
    const entry = this.#newline + margin + label + this.#laidOut(value, margin);
    if (!last) return this.#splice([at, endOf(parent) - 1, entry + this.#newline + outer]);
    if (hasComma) return this.#splice([at, at, `${entry},`]);
    this.#splice([at, at, entry], [endOf(last), endOf(last), ","]);
  }

  #laidOut(value: unknown, margin: string): string {
    return JSON.stringify(value, null, this.#indent).replaceAll("\n", this.#newline + margin);
  }

  #marginAt(offset: number): string {
    return /^[ \t]*/.exec(this.#text.slice(this.#text.lastIndexOf("\n", offset) + 1))![0];
  }

  #source(node: Node): string {
    return this.#text.slice(node.offset, endOf(node));
  }

  /** Where the next token starts, past any space and comments. */
  #nextToken(offset: number): number {
    const scanner = createScanner(this.#text, true);
    scanner.setPosition(offset);
    scanner.scan();
    return scanner.getTokenOffset();
  }

  #splice(...splices: Splice[]): void {
    for (const [from, to, text] of splices.sort(([a], [b]) => b - a)) {
      this.#text = this.#text.slice(0, from) + text + this.#text.slice(to);
    }
    this.#root = this.#parse();
  }

  #parse(): Node {
    const errors: ParseError[] = [];
    const root = parseTree(this.#text, errors, { allowTrailingComma: true });
    const [first] = errors;
    if (first) {
      throw this.#fault(
        first.offset,
        printParseErrorCode(first.error).replace(/\B[A-Z]/g, " $&").toLowerCase(),
      );
    }
    this.#refuseRepeatedKeys(root!);
    return root!;
  }

  /** A host reads the last of two keys, and an edit would go into the first. */
  #refuseRepeatedKeys(object: Node): void {
    const seen = new Set<string>();
    for (
      const { children: [key, value] = [] } of object.type === "object" ? object.children! : []
    ) {
      if (seen.has(key!.value)) {
        throw this.#fault(
          key!.offset,
          `${this.#source(key!)} appears twice`,
        );
      }
      seen.add(key!.value);
      if (key!.value === "hooks") this.#refuseRepeatedKeys(value!);
    }
  }

  #fault(offset: number, problem: string): InputError {
    const { line, column } = positionOf(this.#text, offset);
    return new InputError(`Cannot parse ${this.name}:${line}:${column}: ${problem}`);
  }
}

type Splice = [from: number, to: number, text: string];

function endOf({ offset, length }: Node): number {
  return offset + length;
}
