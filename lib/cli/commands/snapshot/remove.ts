import { counted, firstNames } from "../../../base/text.ts";
import { Catalog } from "../../../snapshots/catalog.ts";
import { storeToRead } from "../../../snapshots/inbox.ts";
import { purgePaths, purgeSnapshots } from "../../../snapshots/purge.ts";
import type { Workspace } from "../../../workspace/workspace.ts";
import { misuse } from "../../arguments.ts";
import type { Command } from "../../command.ts";
import { print, printJson } from "../../terminal.ts";
import {
  currentWorkspace,
  INCOMPLETE,
  OUTPUT_FLAG,
  pathFlag,
  pathsFrom,
  wantsJson,
} from "./common.ts";

/** A damaged snapshot can be removed too. */
function checkIds(workspace: Workspace, ids: readonly string[]): void {
  const catalog = new Catalog(storeToRead(workspace));
  for (const id of ids) {
    if (!catalog.get(id) && !catalog.damaged().includes(id)) catalog.require(id);
  }
}

export const remove: Command = {
  name: "snapshot rm",
  summary: "Purge snapshots, or one path from all of them, as after saving a key",
  operands: "[id]...",
  details: "The saved bytes go from the disk at once, unless another snapshot holds the same.",
  flags: [
    pathFlag("Every saved version of this file, or of all in this folder"),
    { name: "all", help: "Every snapshot of every workspace" },
    OUTPUT_FLAG,
  ],
  examples: ["magus snapshot rm --path .env"],
  async run(args) {
    const workspace = currentWorkspace();
    const paths = pathsFrom(args, workspace);
    const ids = args.operands.length > 0 ? [...new Set(args.operands)] : undefined;
    if ([ids, paths, args.has("all")].filter(Boolean).length !== 1) {
      throw misuse(remove, "Give ids, or --path, or --all");
    }
    if (ids) checkIds(workspace, ids);
    const { snapshots, copies } = paths
      ? await purgePaths(workspace, paths)
      : await purgeSnapshots(workspace, ids);
    if (wantsJson(args)) {
      printJson({ schema_version: 1, snapshots, copies });
    } else {
      print(`${paths ? "Purged from" : "Removed"} ${counted(snapshots, "snapshot")}.`);
      const names = firstNames(copies.map((path) => workspace.shown(path)));
      if (copies.length > 0) print(`The same bytes are still saved as ${names}.`);
    }
    return paths && snapshots === 0 ? INCOMPLETE : 0;
  },
};
