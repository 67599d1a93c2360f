import { attempt, InputError } from "../../../base/errors.ts";
import { counted, excerpt, printable } from "../../../base/text.ts";
import { MIB } from "../../../snapshots/caps.ts";
import { Catalog } from "../../../snapshots/catalog.ts";
import { isSound, piecesOfFile, savedBytes, savedPieces } from "../../../snapshots/contents.ts";
import type { Entry } from "../../../snapshots/format.ts";
import { storeToRead } from "../../../snapshots/inbox.ts";
import { differenceFrom, howChanged } from "../../../snapshots/look.ts";
import { SKIP_REASONS } from "../../../snapshots/skips.ts";
import type { Snapshot } from "../../../snapshots/snapshot.ts";
import { hasContent, sight } from "../../../snapshots/stamp.ts";
import { writeBytes } from "../../../snapshots/store.ts";
import { hasSecretName } from "../../../secrets/files.ts";
import { masked } from "../../../secrets/mask.ts";
import { shownSize } from "../../../snapshots/sizes.ts";
import type { Workspace } from "../../../workspace/workspace.ts";
import type { Command } from "../../command.ts";
import { print, printError, printJson, table } from "../../terminal.ts";
import {
  currentWorkspace,
  INCOMPLETE,
  locate,
  OUTPUT_FLAG,
  shownPath,
  skipLine,
  snapshotJson,
  wantsJson,
} from "./common.ts";
import { unifiedDiff } from "./diff.ts";

/** A file this small is a single piece. */
const MAX_DIFFED_BYTES = MIB;

interface SavedFile {
  readonly entry: Entry;
  readonly today: "same" | "changed" | "emptied" | "deleted" | "created";
  readonly isDamaged: boolean;
}

async function savedFiles(snapshot: Snapshot): Promise<SavedFile[]> {
  const files: SavedFile[] = [];
  for (const entry of snapshot.entries()) {
    if (entry.content === undefined) continue;
    const now = differenceFrom(snapshot, entry);
    const isDamaged = !await isSound(snapshot.store, entry.content);
    files.push({ entry, today: now ? howChanged(entry, now) : "same", isDamaged });
  }
  return files.sort((a, b) => a.entry.path < b.entry.path ? -1 : 1);
}

function asText(bytes: Uint8Array): string | undefined {
  const decoder = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });
  return bytes.includes(0) ? undefined : attempt(() => decoder.decode(bytes));
}

/** From the saved version to today's. Nothing for a binary or a large file. */
async function diffOf({ store }: Snapshot, file: SavedFile): Promise<string | undefined> {
  const { entry: { path, size, content = "" }, today, isDamaged } = file;
  // Masking knows a credential by its look or its name, and a secrets file may hold any value.
  if (today === "same" || isDamaged || hasSecretName(path)) return undefined;
  const now = sight(path);
  if (Math.max(size, now.size) > MAX_DIFFED_BYTES) return undefined;
  const pieces = hasContent(now) ? attempt(() => [...piecesOfFile(path, now)]) : [];
  const before = asText(await savedBytes(store, content));
  const after = pieces && asText(pieces[0] ?? new Uint8Array());
  if (before === undefined || after === undefined) return undefined;
  return masked(unifiedDiff(before, after).join("\n")) || undefined;
}

function headLines(workspace: Workspace, { id, time, record }: Snapshot): string[] {
  const rows = [
    ["Snapshot", id],
    ["Taken", new Date(time).toISOString()],
    ["Workspace", excerpt(record.root, 1024)],
    ["Host", excerpt(record.host ?? "-")],
    ["Call", excerpt(record.label, 300)],
    ...record.repositories.filter(({ head }) => head).map(({ root, head, branch }) => [
      "Commit",
      `${head} (${excerpt(branch ?? "detached")} in ${shownPath(workspace, root)})`,
    ]),
    ["Holds", `${counted(record.files, "file")}, ${shownSize(record.bytes)}`],
  ];
  return [table(rows)];
}

async function printText(
  workspace: Workspace,
  snapshot: Snapshot,
  files: readonly SavedFile[],
): Promise<void> {
  const { repositories, skipped, skippedCount } = snapshot.record;
  const rows = [
    ...files.map(({ entry, today, isDamaged }) => [
      isDamaged ? "damaged" : today,
      shownSize(entry.size),
      shownPath(workspace, entry.path),
    ]),
    ...repositories.flatMap(({ staged }) => staged)
      .map(({ path }) => ["staged", "", shownPath(workspace, path)]),
  ];
  const lines = headLines(workspace, snapshot);
  if (rows.length > 0) lines.push("", table([["TODAY", "SIZE", "PATH"], ...rows]));
  if (skippedCount > 0) lines.push("", "Skipped:");
  for (const skip of skipped) lines.push(`  ${skipLine(workspace, skip)}`);
  if (skippedCount > skipped.length) lines.push(`  and ${skippedCount - skipped.length} more`);
  print(lines.join("\n"));
  for (const file of files) {
    const [diff, path] = [await diffOf(snapshot, file), shownPath(workspace, file.entry.path)];
    if (diff) print(`\n--- ${path} (saved)\n+++ ${path} (today)\n${printable(diff)}`);
  }
}

async function printAsJson(snapshot: Snapshot, files: readonly SavedFile[]): Promise<void> {
  const rows: object[] = [];
  for (const file of files) {
    const { entry: { path, kind, size, mode }, today, isDamaged: damaged } = file;
    const diff = await diffOf(snapshot, file);
    rows.push({ path, kind, size, mode: mode.toString(8), today, damaged, diff });
  }
  const { repositories, skipped } = snapshot.record;
  printJson({
    ...snapshotJson(snapshot),
    files: rows,
    skipped: skipped.map((skip) => ({ ...skip, detail: SKIP_REASONS[skip.reason] })),
    repositories: repositories.map((state) => {
      const { root, head, branch, staged } = state;
      const { commits: refs, stashes } = snapshot.refsOf(state) ?? {};
      return { root, head, branch, refs, stashes, staged: staged.map(({ path }) => path) };
    }),
  });
}

async function printFile(snapshot: Snapshot, path: string, isStaged: boolean): Promise<void> {
  const { id, store, record } = snapshot;
  const staged = record.repositories.flatMap((state) => state.staged)
    .find((entry) => entry.path === path);
  const content = (isStaged ? undefined : snapshot.entry(path)?.content) ?? staged?.content;
  const name = excerpt(path, 1024);
  if (content === undefined) {
    const reason = record.skipped.find((skip) => skip.path === path)?.reason;
    throw new InputError(
      `Snapshot ${id} does not hold ${name}${reason ? `: ${SKIP_REASONS[reason]}` : ""}.`,
    );
  }
  // Checked first, so that a redirect never receives part of a damaged file.
  if (!await isSound(store, content)) throw new InputError(`The saved copy of ${name} is damaged.`);
  try {
    for await (const piece of savedPieces(store, content)) writeBytes(Deno.stdout, piece);
  } catch (error) {
    if (!(error instanceof Deno.errors.BrokenPipe)) throw error;
  }
}

export const show: Command = {
  name: "snapshot show",
  summary: "Show a snapshot's files and a diff against today, or print one saved file",
  operands: "<id> [path]",
  details:
    "With a path it prints that file's exact bytes, or a link's target. The diff leaves out secrets files, binary files and those over 1 MiB, and masks credentials. It exits 1 when a saved copy is damaged.",
  flags: [
    { name: "staged", help: "With a path, print the version that was only in git's index" },
    OUTPUT_FLAG,
  ],
  async run(args) {
    const [id = "", path] = args.operands;
    const workspace = currentWorkspace();
    const snapshot = new Catalog(storeToRead(workspace)).require(id);
    if (path !== undefined) {
      await printFile(snapshot, locate(workspace, path), args.has("staged"));
      return 0;
    }
    const files = await savedFiles(snapshot);
    if (wantsJson(args)) await printAsJson(snapshot, files);
    else await printText(workspace, snapshot, files);
    if (snapshot.isDamaged) printError("magus: Part of this snapshot's list of files is damaged.");
    return snapshot.isDamaged || files.some(({ isDamaged }) => isDamaged) ? INCOMPLETE : 0;
  },
};
