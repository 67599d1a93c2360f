import { type Policies, readPolicies } from "../policy/policies.ts";
import { snapshotSettings } from "../policy/snapshots.ts";
import { type Caps, DAY_MS, DEFAULT_CAPS } from "../snapshots/caps.ts";
import type { Workspace } from "../workspace/workspace.ts";

/** The policies of every layer, checked against the built-in rules. */
export function loadPolicies(workspace: Workspace): Promise<Policies> {
  return workspace.memo(
    "policies",
    () => readPolicies(workspace, async () => (await import("./mod.ts")).RULES),
  );
}

interface SnapshotPolicy {
  readonly enabled: boolean;
  readonly caps: Caps;
}

/** Whether the policy has hooked calls saved, and within which caps. */
export function loadSnapshotPolicy(workspace: Workspace): Promise<SnapshotPolicy> {
  return workspace.memo("snapshot policy", () => readSnapshotPolicy(workspace));
}

async function readSnapshotPolicy(workspace: Workspace): Promise<SnapshotPolicy> {
  const settings = snapshotSettings(await loadPolicies(workspace), {
    enabled: true,
    fileSize: DEFAULT_CAPS.fileBytes,
    callSize: DEFAULT_CAPS.callBytes,
    totalSize: DEFAULT_CAPS.totalBytes,
    freeSpace: DEFAULT_CAPS.freeBytes,
    keepFor: DEFAULT_CAPS.days * DAY_MS,
    callTime: DEFAULT_CAPS.callMs,
  });
  const caps: Caps = {
    fileBytes: settings.fileSize,
    callBytes: settings.callSize,
    totalBytes: settings.totalSize,
    freeBytes: settings.freeSpace,
    days: settings.keepFor / DAY_MS,
    callMs: settings.callTime,
  };
  return { enabled: settings.enabled, caps };
}
