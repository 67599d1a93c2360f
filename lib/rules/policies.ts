import { type Policies, readPolicies } from "../policy/policies.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { RULES } from "./mod.ts";

/** The workspace's policies, checked against the built-in rules. */
export function loadPolicies(workspace: Workspace): Promise<Policies> {
  return workspace.memo("policies", () => readPolicies(workspace, RULES));
}
