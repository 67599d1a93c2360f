// Answers the loss stage's questions about what snapshots could give back.

import { ancestry } from "../base/paths.ts";
import type { Cover, Gap } from "../loss/cover.ts";
import type { Workspace } from "../workspace/workspace.ts";
import type { Caps } from "./caps.ts";
import type { Saved } from "./mod.ts";
import type { Skip, SkipReason } from "./skips.ts";

const FOR_ITS_SIZE: readonly SkipReason[] = ["call-size", "store-size", "time", "count"];

function gapOf({ path, reason }: Skip): Gap {
  return { path, isTooLarge: FOR_ITS_SIZE.includes(reason) };
}

export interface CoverOptions {
  policy(): Promise<{ enabled: boolean; caps: Caps }>;
  /** How saving this call went. With none, what would be skipped is worked out from sizes. */
  readonly saved?: Saved;
}

export function coverOf(workspace: Workspace, { policy, saved }: CoverOptions): Cover {
  const skipped = new Set(saved?.skipped.map(({ path }) => path));
  return {
    async isOwnWork(path) {
      if (saved?.failure || ancestry(path).some((up) => skipped.has(up))) return false;
      if (!(await policy()).enabled) return false;
      return (await import("./authorship.ts")).isMadeByCalls(workspace, path);
    },

    async isKept(path, withStaged) {
      const { isKept, isStagedKept } = await import("./keep.ts");
      return await isKept(workspace, path) && (!withStaged || await isStagedKept(workspace, path));
    },

    async gapsAt(paths) {
      if (saved?.failure) return paths.map((path) => ({ path, isTooLarge: false }));
      if (saved) return saved.skipped.map(gapOf);
      const { enabled, caps } = await policy();
      const bytes = paths.reduce((sum, path) => sum + (workspace.disk.entry(path)?.size ?? 0), 0);
      if (!enabled || bytes <= Math.min(caps.callBytes, caps.totalBytes)) return [];
      const { unsavable } = await import("./coverage.ts");
      return (await unsavable(workspace, paths.map((path) => ({ path })), caps)).map(gapOf);
    },
  };
}
