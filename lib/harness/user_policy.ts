// Changes to the user's own magus.jsonc.

import { isObject } from "../base/shape.ts";
import { layerFolder, portablePath } from "../policy/locations.ts";
import { type Exception, POLICY_FILE } from "../policy/policy.ts";
import { USER_TEMPLATE } from "../policy/template.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { carryOut, readExactly } from "./files.ts";
import { JsonFile } from "./json_file.ts";

export function userPolicyPath(workspace: Workspace): string {
  return `${layerFolder(workspace, "user")}/${POLICY_FILE}`;
}

/** An exception on one line, as it could be pasted into a file. */
export function entryText(exception: Exception): string {
  const fields = Object.entries(exception).filter(([, value]) => value !== undefined);
  return `{ ${fields.map(([key, value]) => `"${key}": ${JSON.stringify(value)}`).join(", ")} }`;
}

function scopeOf(entry: unknown): string {
  return JSON.stringify(Object.entries({ ...isObject(entry) ? entry : {}, reason: "" }).sort());
}

/** Appends those that the file lacks. Every other byte of it stays as it is. */
export function addExceptions(
  workspace: Workspace,
  exceptions: readonly Exception[],
): { file: string; isChanged: boolean } {
  const path = userPolicyPath(workspace);
  const [file, before] = [portablePath(workspace, path), readExactly(workspace, path)];
  const json = new JsonFile(file, before ?? USER_TEMPLATE);
  for (const exception of exceptions) {
    const present = [json.get(["exceptions"]) ?? []].flat();
    if (present.map(scopeOf).includes(scopeOf(exception))) continue;
    json.set(["exceptions", present.length], exception);
  }
  carryOut(workspace, { path, before, after: json.text });
  return { file, isChanged: json.text !== before };
}
