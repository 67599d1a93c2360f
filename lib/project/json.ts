import { parse } from "@std/jsonc";
import { attempt } from "../base/errors.ts";
import { childOf } from "../base/paths.ts";
import type { Workspace } from "../workspace/workspace.ts";

export type JsonObject = Readonly<Record<string, unknown>>;

/** A value's fields; anything but an object has none. */
export function fieldsOf(value: unknown): JsonObject {
  return typeof value === "object" && value !== null ? value as JsonObject : {};
}

/** The strings among some values, or in the lists among them. */
export function stringsOf(...values: unknown[]): string[] {
  return values.flat().filter((value) => typeof value === "string");
}

/** A manifest's fields. One that is absent or broken declares nothing. */
export function parseManifest(text: string | undefined): JsonObject {
  return fieldsOf(text && attempt(() => parse(text)));
}

export function manifestIn(workspace: Workspace, folder: string, name: string): JsonObject {
  const path = childOf(folder, name);
  return workspace.memo(`manifest:${path}`, () => parseManifest(workspace.disk.text(path)));
}
