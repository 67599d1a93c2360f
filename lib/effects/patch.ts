import { LimitError } from "../base/errors.ts";
import { MAX_COMMANDS } from "../base/limits.ts";
import type { FileWrite } from "../request.ts";

const DIRECTIVE = /^[ \t]*\*\*\* (Add File|Update File|Delete File|Move to):(.*)$/gm;

/** A file that is added, or moved to, is replaced. */
const WRITE_KINDS: Readonly<Record<string, FileWrite["how"]>> = {
  "Update File": "edit",
  "Delete File": "delete",
};

export function isPatch(text: string): boolean {
  return /^[ \t]*\*\*\* Begin Patch/m.test(text);
}

/** The files that an `apply_patch` text touches. */
export function patchWrites(patch: string): FileWrite[] {
  const writes: FileWrite[] = [];
  for (const [, directive = "", name = ""] of patch.matchAll(DIRECTIVE)) {
    const path = name.trim();
    const moved = directive === "Move to" ? writes.pop() : undefined;
    if (moved) writes.push({ path: moved.path, how: "move" });
    writes.push({ path, how: WRITE_KINDS[directive] ?? "replace" });
    if (writes.length > MAX_COMMANDS) {
      throw new LimitError("The patch touches more files than the limit of 40,000");
    }
  }
  return writes.filter(({ path }) => path !== "");
}

/** The files that a unified diff touches, less `strip` leading folders. */
export function diffPaths(diff: string, strip: number): string[] {
  const names = [...diff.matchAll(/^(?:---|\+\+\+) "?([^\t\r\n"]+)/gm)].map(([, name]) => name!);
  const stripped = names.filter((name) => name !== "/dev/null").map((name) =>
    name.split("/").slice(strip).join("/")
  );
  return [...new Set(stripped)].filter(Boolean);
}
