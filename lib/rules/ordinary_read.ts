// Agents read more often than they do anything else. Only `secret-read` and a policy's `reads` can
// stop a read, so one that concerns neither is passed without loading the judge.

import { absolute } from "../base/paths.ts";
import type { Action } from "../request.ts";
import { hasSecretName, isConfigFile } from "../secrets/files.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { loadPolicies } from "./policies.ts";

export async function isOrdinaryRead(action: Action, workspace: Workspace): Promise<boolean> {
  if (action.kind !== "read") return false;
  const { disk, cwd } = workspace;
  const typed = workspace.expandHome(action.path);
  const path = disk.locate(cwd, typed, true);
  const names = [absolute(cwd, typed), path];
  if (!disk.entry(path)?.isFile || names.some(hasSecretName) || names.some(isConfigFile)) {
    return false;
  }
  const { inForce } = await loadPolicies(workspace);
  return inForce.every(({ reads }) => reads.length === 0);
}
