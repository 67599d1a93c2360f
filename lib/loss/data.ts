// Tells data, which nothing makes again, from the other things that git does not track.
import { basename, dirname, extname } from "@std/path";
import { remember } from "../base/memo.ts";
import { ancestry, childOf, isBeneath } from "../base/paths.ts";
import { oneOf } from "../base/text.ts";
import type { Disk } from "../workspace/disk.ts";
import { isLog } from "./caches.ts";

const isDatabaseExtension = oneOf(
  ".db .db3 .sqlite .sqlite3 .duckdb .mdb .accdb .realm .rdb .aof .ibd .mdf .fdb .db-wal .sqlite-wal .sqlite3-wal",
);
const isDumpExtension = oneOf(".sql .dump .pgdump .bson .backup");
const COMPRESSED = /\.(gz|bz2|xz|zst|zip)$/;
/** What a backup of a file adds to its name. */
const BACKUP_ENDING = /\.(bak|old|orig)$/;

/** The first bytes of SQLite, DuckDB and Redis files. */
const DATABASE_HEADER = /^SQLite format 3\0|^[^]{2,8}DUCK[^]\0|^REDIS\d{4}/;
const DUMP_HEADER = /^PGDMP|^-- (PostgreSQL database (cluster )?|MySQL |MariaDB )dump/m;
const HEADER_BYTES = 128;
/** Past this many files in one call, only their names are looked at. */
const MAX_HEADERS = 10_000;
/** Files that a build makes by the thousand, and that are not opened to see what they are. */
const isCodeOrMedia = oneOf(
  `.js .mjs .cjs .jsx .ts .tsx .map .json .css .html .xml .md .py .go .rs .java .c .h .d .a .so .dll
  .png .jpg .jpeg .gif .webp .svg .ico .woff .woff2 .pdf`,
);

/** A file by which PostgreSQL, MySQL, MariaDB, MongoDB or RocksDB marks its folder. */
const DATABASE_MARKS = ["PG_VERSION", "ibdata1", "aria_log_control", "WiredTiger", "IDENTITY"];

const isUploadsName = oneOf("uploads upload attachments backups backup dumps");
/** Names that source folders have too, so they count only at the top or when ignored themselves. */
const DATA_FOLDER_NAME = /^\.?(pgdata|datasets?|db|databases?|storage|media|(.+[-_])?data)$/;
/** What a test run or a framework fills, and fills again. */
const THROWAWAY_NAME = /(^|[-_.])(tests?|testing|caches?|logs|framework)([-_.]|$)/;

const headers = new WeakMap<Disk, Map<string, string>>();

function headerOf(path: string, disk: Disk): string {
  if (isCodeOrMedia(extname(path))) return "";
  const read = remember(headers, disk, () => new Map<string, string>());
  // Over many verdicts there is no bound, or the later ones would see less than the first.
  if (read.size >= MAX_HEADERS && !disk.lasting) return read.get(path) ?? "";
  return remember(read, path, () => disk.head(path, HEADER_BYTES) ?? "");
}

function hasContent(path: string, disk: Disk): boolean {
  const entry = disk.entry(path);
  return entry !== undefined && entry.isFile && entry.size > 0 && !isLog(path);
}

export function isThrowawayName(name: string): boolean {
  return THROWAWAY_NAME.test(name);
}

/** Whether a file is a database, by its name or its first bytes. */
export function isDatabase(path: string, disk: Disk): boolean {
  const name = basename(path).toLowerCase().replace(BACKUP_ENDING, "");
  if (isThrowawayName(name) || !hasContent(path, disk)) return false;
  return isDatabaseExtension(extname(name)) || DATABASE_HEADER.test(headerOf(path, disk));
}

/** Whether a file is what a database's own dump tool wrote, by its first bytes. */
export function isDump(path: string, disk: Disk): boolean {
  return hasContent(path, disk) && DUMP_HEADER.test(headerOf(path, disk));
}

/** Whether a folder holds data. `ignored` is the path that git ignores, at or around it. */
export function isDataFolder(folder: string, ignored: string, root: string, disk: Disk): boolean {
  const name = basename(folder).toLowerCase();
  const nameCounts = dirname(folder) === root || !isBeneath(ignored, folder);
  return isUploadsName(name) || (nameCounts && DATA_FOLDER_NAME.test(name)) ||
    DATABASE_MARKS.some((mark) => disk.exists(childOf(folder, mark)));
}

/** The folders that hold `path`, below the repository's `root`. */
export function foldersAbove(path: string, root: string): string[] {
  return ancestry(dirname(path)).filter((folder) => isBeneath(folder, root));
}

/** Whether a file that git ignores is data. `inDataFolder` says that a folder above it is. */
export function isIgnoredData(path: string, inDataFolder: boolean, disk: Disk): boolean {
  const name = basename(path).toLowerCase();
  if (!inDataFolder && isCodeOrMedia(extname(name))) return false;
  if (!hasContent(path, disk)) return false;
  if (isDatabaseExtension(extname(name)) && isThrowawayName(name)) return false;
  return inDataFolder || isDumpExtension(extname(name.replace(COMPRESSED, ""))) ||
    isDatabase(path, disk) || isDump(path, disk);
}
