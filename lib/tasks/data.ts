// Looks into parsed JSON, YAML and TOML, of which no shape can be assumed.
import { parse } from "@std/jsonc";
import { attempt } from "../base/errors.ts";
import { isObject } from "../base/shape.ts";

export type Fields = Readonly<Record<string, unknown>>;

/** A value's fields; anything but a mapping has none. */
export function fieldsOf(value: unknown): Fields {
  return isObject(value) ? value : {};
}

export function entriesOf(value: unknown): [string, unknown][] {
  return Object.entries(fieldsOf(value));
}

/** A list's items. Any other value is a list of one, unless it is absent. */
export function itemsOf(value: unknown): readonly unknown[] {
  if (value === undefined || value === null) return [];
  return Array.isArray(value) ? value : [value];
}

/** The strings among some values, or in the lists among them. */
export function stringsOf(...values: unknown[]): string[] {
  return values.flat().filter((value) => typeof value === "string");
}

/** A string, a number or a boolean, as text. */
export function textOf(value: unknown): string | undefined {
  return ["string", "number", "boolean"].includes(typeof value) ? String(value) : undefined;
}

/** A manifest's fields. One that is absent or broken declares nothing. */
export function parseManifest(text: string | undefined): Fields {
  return fieldsOf(text && attempt(() => parse(text)));
}
