import { attempt } from "../base/errors.ts";
import { isObject } from "../base/shape.ts";

export type Fields = Readonly<Record<string, unknown>>;

export function asFields(value: unknown): Fields | undefined {
  return isObject(value) ? value : undefined;
}

/** A tool's result, or its arguments, which some hosts send as JSON inside a string. */
export function decodedFields(value: unknown): Fields | undefined {
  return asFields(typeof value === "string" ? attempt(() => JSON.parse(value)) : value);
}

/** The first of these fields that holds text; hosts send an empty string for "none". */
export function firstText(fields: Fields | undefined, ...names: string[]): string | undefined {
  for (const name of names) {
    const value = fields?.[name];
    if (typeof value === "string" && value !== "") return value;
  }
}

/** The value that lies under these nested keys. */
export function valueAt(fields: Fields | undefined, ...keys: readonly string[]): unknown {
  return keys.reduce<unknown>((value, key) => asFields(value)?.[key], fields);
}
