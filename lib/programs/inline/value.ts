import { HOLE_MARK } from "../../shell/word.ts";
import type { Scope } from "./scope.ts";
import type { FunctionNode, Language } from "./syntax.ts";

/** A piece of code: what was given on the line, a script, or a module that one of them imports. */
export interface Source {
  readonly language: Language;
  /** Absent for code on the line. */
  readonly file: string | undefined;
}

/** A file that is open for writing. */
export interface Sink {
  append(text: string): void;
}

/** What is known of an expression. */
export interface Value {
  /** With a hole for each unknown part, as in a shell word. */
  readonly text: string;
  /** For a value that is no string. `uncertain` is a string or path that may also be null. */
  readonly type?: "null" | "number" | "boolean" | "uncertain";
  /** The holes of the files, outputs and variables whose content may be part of it. */
  readonly holds?: string;
  readonly items?: Value[];
  readonly fields?: Map<string, Value>;
  /** There may be more or fewer items and fields than are listed. */
  isPartial?: boolean;
  /** A path object, whose methods act on the file. */
  readonly isPath?: boolean;
  /** It says whether a path exists, or what kind of entry it is. */
  readonly isFileTest?: boolean;
  /** It says whether the listing's entry that `hole` stands for has a name with this ending. */
  readonly selects?: { readonly hole: string; readonly ending: string };
  readonly sink?: Sink;
  /** The dotted name of something that the code does not define, such as `os.path.join`. */
  readonly library?: string;
  readonly closure?: {
    readonly node: FunctionNode;
    readonly scope: Scope;
    readonly source: Source;
  };
  /** The object that a method was taken from. */
  readonly self?: Value;
  readonly isClass?: boolean;
}

/** The hole that has no origin. */
export const ANYTHING: Value = { text: `${HOLE_MARK}\uefff\uefff` };
/** The name of any one variable, as a loop over the environment sees it. */
export const VARIABLE_NAME: Value = { text: `${HOLE_MARK}\uefff\ueffe` };
export const NULL: Value = { text: "null", type: "null" };

/** Past these, a string or a list is unknown, so that doubling one in a loop costs little. */
const MAX_TEXT_LENGTH = 65_536;
export const MAX_ITEMS = 1000;

export function string(text: string): Value {
  return text.length > MAX_TEXT_LENGTH ? ANYTHING : { text };
}

export function number(value: number): Value {
  return Number.isNaN(value) ? ANYTHING : { text: String(value), type: "number" };
}

export function boolean(value: boolean | undefined): Value {
  return value === undefined ? ANYTHING : { text: String(value), type: "boolean" };
}

export function list(items: Value[], isPartial = false): Value {
  return items.length > MAX_ITEMS ? ANYTHING : { ...ANYTHING, items, isPartial };
}

export function record(fields: Iterable<[string, Value]> = [], isPartial = false): Value {
  return { ...ANYTHING, fields: new Map(fields), isPartial };
}

export function isKnown({ text }: Value): boolean {
  return !text.includes(HOLE_MARK);
}

export function truthOf(value: Value): boolean | undefined {
  if (value.type === "uncertain") return undefined;
  if (value.type) return !["null", "false", "0"].includes(value.text);
  if (value.items) return value.isPartial ? undefined : value.items.length > 0;
  if (value.closure || value.isPath || value.fields?.size) return true;
  return isKnown(value) ? value.text !== "" : undefined;
}

/** What a loop over the value sees. A listing or a file stands for each of its own entries. */
export function itemsOf(value: Value): readonly Value[] {
  if (value.items) return value.items;
  if (value.fields?.size) return [...value.fields.keys()].map(string);
  if (value.library === "env") return [VARIABLE_NAME];
  return [value.library || value.fields || (isKnown(value) && !value.isPath) ? ANYTHING : value];
}

/** Whether `itemsOf` gives exactly its items. */
export function isWhole(value: Value): boolean {
  return value.items !== undefined && !value.isPartial;
}
