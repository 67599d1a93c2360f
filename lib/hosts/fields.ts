export type Fields = Readonly<Record<string, unknown>>;

export function asFields(value: unknown): Fields | undefined {
  return typeof value === "object" && value !== null && !Array.isArray(value)
    ? value as Fields
    : undefined;
}

/** The first of these fields that holds text; hosts send an empty string for "none". */
export function firstText(fields: Fields | undefined, ...names: string[]): string | undefined {
  for (const name of names) {
    const value = fields?.[name];
    if (typeof value === "string" && value !== "") return value;
  }
}
