import { dirname } from "@std/path";
import { Deferred } from "../base/deferred.ts";
import { isWithin } from "../base/paths.ts";
import type { Workspace } from "../workspace/workspace.ts";

export type Tracking = "unchanged" | "changed" | "untracked" | "unknown";

/** How a file that exists stands with git. Call it under `whenReady`. */
export function trackingOf(path: string, workspace: Workspace): Tracking {
  const repository = workspace.repositoryAt(dirname(path));
  if (!repository || isWithin(path, repository.commonDir)) return "untracked";
  const asked = workspace.memo(
    `tracking:${path}`,
    () =>
      new Deferred(async () =>
        (await import("./status.ts")).statusWithin(workspace, repository, [path], true)
      ),
  );
  const entries = asked.get();
  if (!entries) return "unknown";
  if (entries.length === 0) return "unchanged";
  return entries.some(({ untracked, ignored }) => untracked || ignored) ? "untracked" : "changed";
}
