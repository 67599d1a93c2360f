// Which files a snapshot would leave out, asked before deciding to let a call destroy them.

import type { Workspace } from "../workspace/workspace.ts";
import type { Caps } from "./caps.ts";
import { Room } from "./room.ts";
import type { KnownPath } from "./scope.ts";
import type { Skip } from "./skips.ts";
import { hasContent } from "./stamp.ts";
import { Store } from "./store.ts";
import { Survey } from "./survey.ts";

/** What would be skipped for its size or number if a call named these paths. It reads no file. */
export async function unsavable(
  workspace: Workspace,
  paths: readonly KnownPath[],
  caps: Caps,
): Promise<Skip[]> {
  const survey = new Survey(workspace, Date.now() + caps.callMs);
  await survey.addKnown(paths, false);
  const callBytes = Math.min(caps.callBytes, caps.totalBytes);
  const room = new Room(Store.of(workspace), { ...caps, callBytes }, Infinity);
  const skipped = [...survey.skipped];
  for (const { path, size } of survey.inOrder().filter(hasContent)) {
    const reason = room.refusalToHold(size, true);
    if (reason) skipped.push({ path, reason });
    else room.hold(size);
  }
  return skipped;
}
