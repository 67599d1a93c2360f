import { parse, stringify, TomlError } from "smol-toml";
import { attempt, InputError } from "../base/errors.ts";
import { asFields, type Fields, valueAt } from "../hosts/fields.ts";

const BOM = "\ufeff";

function parsed(text: string): Fields {
  return parse(text, { integersAsBigInt: "asNeeded" });
}

function isBlankOrComment(line: string): boolean {
  return line.trim() === "" || line.trimStart().startsWith("#");
}

/** The lines before the first table, and then each table's from its header on. */
function sectionsOf(text: string): string[][] {
  const sections: string[][] = [[]];
  for (const line of text.split(/(?<=\n)/)) {
    const current = sections.at(-1)!;
    // Inside a string or a list of several lines, what stands above does not parse.
    const isHeader = line.trimStart().startsWith("[") && attempt(() => parsed(current.join("")));
    if (isHeader) sections.push([line]);
    else current.push(line);
  }
  return sections;
}

/** A TOML file that is edited a whole table at a time, so that every other byte stays as it is. */
export class TomlFile {
  #text: string;
  readonly #bom: string;
  readonly #newline: string;

  /** `name` is for messages. */
  constructor(readonly name: string, text: string) {
    this.#bom = text.startsWith(BOM) ? BOM : "";
    this.#newline = text.includes("\r\n") ? "\r\n" : "\n";
    this.#text = text.slice(this.#bom.length);
    this.get([]);
  }

  get text(): string {
    return this.#bom + this.#text;
  }

  get(path: readonly string[]): unknown {
    try {
      return valueAt(parsed(this.#text), ...path);
    } catch (error) {
      if (!(error instanceof TomlError)) throw error;
      // The lines after the first quote the file, which may hold a credential.
      const [problem] = error.message.split("\n");
      throw new InputError(`Cannot parse ${this.name}:${error.line}:${error.column}: ${problem}`);
    }
  }

  /** Writes the table at the end of the file, in place of any that was there. */
  setTable(path: readonly string[], table: Fields): void {
    this.removeTable(path);
    this.#append(path.reduceRight<Fields>((inner, key) => ({ [key]: inner }), table));
    if (!attempt(() => this.get(path))) throw this.#uneditable(path[0], `[${path[0]}.<name>]`);
  }

  /** Removes a table and those beneath it. */
  removeTable(path: readonly string[]): void {
    this.#removeSections((lines) => valueAt(parsed(lines[0]!), ...path) !== undefined);
    if (this.get(path) !== undefined) throw this.#uneditable(path[0], `[${path[0]}.<name>]`);
  }

  /** Removes the `[[key]]` tables that `isOld` picks, and writes `tables` at the end of the file. */
  replaceInList(key: string, isOld: (table: Fields) => boolean, tables: readonly Fields[]): void {
    const holdsOld = (list: unknown): boolean =>
      Array.isArray(list) && list.some((table) => isOld(asFields(table) ?? {}));
    this.#removeSections((lines) => holdsOld(parsed(lines.join(""))[key]));
    if (holdsOld(this.get([key]))) throw this.#uneditable(key, `[[${key}]]`);
    if (tables.length === 0) return;
    // No table can be added to a list that is written in brackets, even an empty one.
    const [opening = [], ...rest] = sectionsOf(this.#text);
    const emptyList = new RegExp(`^${key}\\s*=\\s*\\[\\s*\\]`);
    this.#text = [...opening.filter((line) => !emptyList.test(line)), ...rest.flat()].join("");
    this.#append({ [key]: tables });
    if (!attempt(() => this.get([key]))) throw this.#uneditable(key, `[[${key}]]`);
  }

  #append(tables: Fields): void {
    const lines = `${stringify(tables).trim()}\n`.replaceAll("\n", this.#newline);
    const gap = this.#text === "" ? "" : this.#newline.repeat(this.#text.endsWith("\n") ? 1 : 2);
    this.#text += gap + lines;
  }

  /** Removes the tables whose lines `isRemoved` picks, each with the blank line above it. */
  #removeSections(isRemoved: (lines: readonly string[]) => boolean): void {
    const kept: string[] = [];
    for (const [index, lines] of sectionsOf(this.#text).entries()) {
      if (index === 0 || !isRemoved(lines)) {
        for (const line of lines) kept.push(line);
        continue;
      }
      if (kept.at(-1)?.trim() === "") kept.pop();
      // Comments after its last key are about what follows.
      kept.push(...lines.slice(lines.findLastIndex((line) => !isBlankOrComment(line)) + 1));
    }
    this.#text = kept.join("");
  }

  #uneditable(key: string | undefined, header: string): InputError {
    return new InputError(
      `${this.name} sets ${key} in a form that magus cannot add to or take from. Write each entry as a ${header} table`,
    );
  }
}
