// Whether `magus undo` could be relied on here.

import { counted, excerpt, firstNames } from "../base/text.ts";
import { loadSnapshotPolicy } from "../rules/policies.ts";
import { healthOf } from "../snapshots/health.ts";
import { shownSize } from "../snapshots/sizes.ts";
import { SKIP_REASONS } from "../snapshots/skips.ts";
import type { Workspace } from "../workspace/workspace.ts";
import type { Check } from "./workspace_checks.ts";

const subject = "snapshots";

function warning(message: string, fix: string): Check {
  return { subject, status: "warning", message, fix };
}

export async function checkSnapshots(workspace: Workspace): Promise<Check[]> {
  const { enabled, caps } = await loadSnapshotPolicy(workspace);
  if (!enabled) return [{ subject, status: "ok", message: "turned off by the policy" }];
  const { failure, bytes, snapshots, isDiskLow, gaps, gapCount, damaged, ...health } = healthOf(
    workspace,
    caps,
  );
  const folder = workspace.shown(health.folder);
  if (failure !== undefined) {
    const message = `nothing can be saved, so nothing can be undone: ${excerpt(failure, 300)}`;
    const fix = `Make ${folder} a folder that you can write, or set MAGUS_SNAPSHOT_DIR.`;
    return [{ subject, status: "problem", message, fix }];
  }
  const size = `${shownSize(bytes)} of ${shownSize(caps.totalBytes)} used in ${folder}`;
  const checks: Check[] = [
    { subject, status: "ok", message: `${snapshots || "none"} of this workspace; ${size}` },
  ];
  if (isDiskLow) {
    const message = `under ${
      shownSize(caps.freeBytes)
    } of disk is free, so large saves are skipped`;
    checks.push(warning(message, "Free some space, or lower snapshots.freeSpace in magus.jsonc."));
  }
  if (gapCount > 0) {
    const causes = [...Map.groupBy(gaps, ({ reason }) => reason)].map(([reason, skips]) => {
      const paths = new Set(skips.map(({ path }) => workspace.shown(path)));
      return `${firstNames([...paths])} (${SKIP_REASONS[reason]})`;
    });
    checks.push(warning(
      `not saved lately: ${causes.join("; ")}`,
      "Keep what matters with `magus snapshot save <path>`, or raise the caps in magus.jsonc.",
    ));
  }
  if (damaged.length > 0) {
    const message = `${counted(damaged.length, "snapshot")} damaged: ${firstNames(damaged)}`;
    checks.push(warning(message, "`magus snapshot rm <id>` removes one."));
  }
  return checks;
}
