import { roughDuration } from "../../../base/duration.ts";
import { isWithin } from "../../../base/paths.ts";
import { excerpt, firstNames } from "../../../base/text.ts";
import { belongsTo, Catalog } from "../../../snapshots/catalog.ts";
import type { Change } from "../../../snapshots/format.ts";
import { storeToRead } from "../../../snapshots/inbox.ts";
import { mayHold } from "../../../snapshots/plan.ts";
import { gitSteps } from "../../../snapshots/plan_git.ts";
import type { Snapshot } from "../../../snapshots/snapshot.ts";
import { hasContent } from "../../../snapshots/stamp.ts";
import type { Workspace } from "../../../workspace/workspace.ts";
import { misuse } from "../../arguments.ts";
import type { Arguments, Command } from "../../command.ts";
import { print, printError, printJson, table } from "../../terminal.ts";
import {
  currentWorkspace,
  OUTPUT_FLAG,
  pathFlag,
  pathsFrom,
  refName,
  shownPath,
  snapshotJson,
  wantsJson,
} from "./common.ts";

const ROWS_SHOWN = 50;

interface Row {
  readonly snapshot: Snapshot;
  readonly changes: readonly Pick<Change, "path" | "how">[];
  /** Branches, tags and stashes. */
  readonly dropped: readonly { ref: string; commit: string; message?: string }[];
}

function holds(snapshot: Snapshot, top: string): boolean {
  if (!mayHold(snapshot, top)) return false;
  const own = snapshot.entry(top);
  if (own && own.kind !== "folder") return true;
  for (const entry of snapshot.entries()) {
    if (hasContent(entry) && isWithin(entry.path, top)) return true;
  }
  return false;
}

async function rowFor(workspace: Workspace, catalog: Catalog, snapshot: Snapshot): Promise<Row> {
  const saved = catalog.outcomeOf(snapshot).changes.map(({ path, how }) => ({ path, how }));
  const steps = await gitSteps(workspace, catalog, snapshot, { missing: false, force: true });
  const inGit = steps.flatMap((step): Row["changes"] => {
    if (step.kind === "ref" || step.kind === "saved" || snapshot.changeTo(step.path)) return [];
    const isDeleted = step.kind === "committed" && step.present.kind === "absent";
    return [{ path: step.path, how: isDeleted ? "deleted" : "changed" }];
  });
  const dropped = steps.filter((step) => step.kind === "ref")
    .map(({ ref, commit, message }) => ({ ref, commit, message }));
  return { snapshot, changes: [...saved, ...inGit], dropped };
}

async function selectedRows(
  args: Arguments,
  workspace: Workspace,
  catalog: Catalog,
  limit: number,
): Promise<Row[]> {
  const paths = pathsFrom(args, workspace);
  const rows: Row[] = [];
  for (const snapshot of catalog.newestFirst()) {
    const isListed = paths?.some((path) => holds(snapshot, path)) ??
      (args.has("all") || belongsTo(workspace, snapshot));
    if (isListed && rows.push(await rowFor(workspace, catalog, snapshot)) === limit) break;
  }
  return rows;
}

function summary(workspace: Workspace, { snapshot, changes, dropped }: Row): string {
  const parts = [...Map.groupBy(changes, ({ how }) => how)].map(([how, group]) =>
    `${how} ${firstNames(group.map(({ path }) => workspace.shown(path)))}`
  );
  if (dropped.length > 0) parts.push(`dropped ${firstNames(dropped.map(refName))}`);
  if (snapshot.undone !== "no") parts.push("undone");
  return parts.join("; ") || "nothing";
}

function printTable(workspace: Workspace, rows: readonly Row[], showsWorkspace: boolean): void {
  const cells = rows.map((row) => {
    const { id, time, record: { host, label, root } } = row.snapshot;
    return [
      id,
      `${roughDuration(Date.now() - time)} ago`,
      ...showsWorkspace ? [shownPath(workspace, root)] : [],
      excerpt(host ?? "-", 20),
      excerpt(label, 50),
      summary(workspace, row),
    ];
  });
  const headings = ["ID", "WHEN", ...showsWorkspace ? ["WORKSPACE"] : [], "HOST", "CALL", "DID"];
  print(table([headings, ...cells]));
}

export const list: Command = {
  name: "snapshot ls",
  summary: "List snapshots, newest first, with what each call changed or deleted",
  flags: [
    pathFlag("Only those that hold this file, or a file in this folder, in any workspace"),
    { name: "all", help: "Every workspace's, those of a deleted one included" },
    {
      name: "limit",
      short: "n",
      value: "count",
      help:
        `Only the newest; 0 means all. The default is ${ROWS_SHOWN} for the table and all for JSON`,
    },
    OUTPUT_FLAG,
  ],
  examples: ["magus snapshot ls", "magus snapshot ls --all -o json"],
  async run(args) {
    const limit = args.value("limit") ?? String(wantsJson(args) ? 0 : ROWS_SHOWN);
    if (!/^\d+$/.test(limit)) {
      throw misuse(list, `--limit is "${excerpt(limit, 40)}", and must be a whole number`);
    }
    const workspace = currentWorkspace();
    const catalog = new Catalog(storeToRead(workspace));
    const rows = await selectedRows(args, workspace, catalog, Number(limit));
    if (wantsJson(args)) {
      printJson(rows.map(({ snapshot, ...did }) => ({ ...snapshotJson(snapshot), ...did })));
    } else if (rows.length > 0) {
      printTable(workspace, rows, args.has("all"));
    } else {
      printError(
        args.has("all") ? "No snapshots." : "No snapshots here. --all lists every workspace's.",
      );
    }
    for (const id of catalog.damaged()) printError(`magus: Snapshot ${id} is damaged.`);
    return 0;
  },
};
