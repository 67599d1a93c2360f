import { InputError } from "../../../base/errors.ts";
import { counted } from "../../../base/text.ts";
import { loadSnapshotPolicy } from "../../../rules/policies.ts";
import { quote } from "../../../shell/quote.ts";
import { KEPT_DAYS } from "../../../snapshots/caps.ts";
import { keep } from "../../../snapshots/keep.ts";
import { statusWithin } from "../../../git/status.ts";
import { shownSize } from "../../../snapshots/sizes.ts";
import type { Workspace } from "../../../workspace/workspace.ts";
import type { Command } from "../../command.ts";
import { print, printError, printJson } from "../../terminal.ts";
import {
  currentWorkspace,
  INCOMPLETE,
  listed,
  locate,
  OUTPUT_FLAG,
  shownPath,
  skipLine,
  snapshotJson,
  wantsJson,
} from "./common.ts";

/** A mistyped name must stop the rest of the line. A deleted file may still have a staged version. */
async function checkExists(workspace: Workspace, path: string): Promise<void> {
  if (workspace.disk.exists(path)) return;
  const repository = workspace.repositoryAt(path);
  const known = repository && await statusWithin(workspace, repository, [path]);
  if (!known?.some(({ untracked }) => !untracked)) {
    throw new InputError(`${shownPath(workspace, path)} does not exist, so nothing was saved.`);
  }
}

export const save: Command = {
  name: "snapshot save",
  summary: `Save files now, and keep them for ${KEPT_DAYS} days`,
  operands: "[path]...",
  details:
    "With no path it saves all that git could not give back in the workspace. It exits 1 when anything was skipped, so that what follows `&&` does not run.",
  flags: [OUTPUT_FLAG],
  examples: ["magus snapshot save", "magus snapshot save .env src"],
  async run(args) {
    const workspace = currentWorkspace();
    const paths = args.operands.map((path) => locate(workspace, path));
    for (const path of paths) await checkExists(workspace, path);
    const label = quote(["magus", "snapshot", "save", ...args.operands]);
    const { caps } = await loadSnapshotPolicy(workspace);
    const { snapshot, skipped } = await keep(workspace, paths, label, caps);
    if (!snapshot) throw new InputError("There is nothing here that magus can save.");
    const { id, record: { files, bytes } } = snapshot;
    const amount = `${counted(files, "file")} (${shownSize(bytes)})`;
    if (wantsJson(args)) printJson({ ...snapshotJson(snapshot), skipped });
    else print(`Saved ${amount}. To restore: magus undo ${id}`);
    if (skipped.length === 0) return 0;
    const lines = listed(skipped.map((skip) => skipLine(workspace, skip)));
    printError(["magus: These were not saved:", ...lines].join("\n"));
    return INCOMPLETE;
  },
};
