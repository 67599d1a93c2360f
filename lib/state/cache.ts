import { attempt } from "../base/errors.ts";
import { type Check, isObject } from "../base/shape.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { replaceState, statePath } from "./store.ts";

/** What was cached under `name`, if it was worked out from exactly what `key` describes. */
export function readCache<T>(workspace: Workspace, name: string, key: string): T | undefined {
  const text = workspace.disk.text(statePath(workspace, `cache/${name}.json`));
  const entry = text === undefined
    ? undefined
    : attempt(() => JSON.parse(text) as { key: string; value: T });
  return entry?.key === key ? entry.value : undefined;
}

/** What was cached under `name`, if it has the right shape and was worked out from `key`. */
export function readCached<T>(
  workspace: Workspace,
  name: string,
  key: string,
  isValid: Check<T>,
): T | undefined {
  const text = workspace.disk.text(statePath(workspace, `cache/${name}.json`));
  const entry: unknown = text === undefined ? undefined : attempt(() => JSON.parse(text));
  return isObject(entry) && entry.key === key && isValid(entry.value) ? entry.value : undefined;
}

/** A lasting workspace keeps its facts in memory, and leaves no trace on disk. */
export function writeCache(workspace: Workspace, name: string, key: string, value: unknown): void {
  if (workspace.lasting) return;
  attempt(() => replaceState(workspace, `cache/${name}.json`, JSON.stringify({ key, value })));
}
