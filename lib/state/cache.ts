import { digest } from "../base/digest.ts";
import { attempt } from "../base/errors.ts";
import { type Check, isObject } from "../base/shape.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { readJson, replaceStateUnlessSecret, stateFolderId } from "./store.ts";

/** A key may hold a file's text, so it is not kept. One from another state folder never fits. */
function storedKey(workspace: Workspace, key: string): string {
  return digest(stateFolderId(workspace), key);
}

/** What was cached under `name`, if it has the right shape and was worked out from `key`. */
export function readCached<T>(
  workspace: Workspace,
  name: string,
  key: string,
  isValid: Check<T>,
): T | undefined {
  const entry = readJson(workspace, `cache/${name}.json`);
  if (!isObject(entry) || entry.key !== storedKey(workspace, key)) return undefined;
  return isValid(entry.value) ? entry.value : undefined;
}

/** A value with a credential in it is not cached, and a lasting workspace leaves no trace on disk. */
export function writeCache(workspace: Workspace, name: string, key: string, value: unknown): void {
  if (workspace.lasting) return;
  attempt(() => {
    const json = JSON.stringify({ key: storedKey(workspace, key), value });
    replaceStateUnlessSecret(workspace, `cache/${name}.json`, json);
  });
}
