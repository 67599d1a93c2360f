// Reads .gitignore and .gitattributes without running git.
import { dirname } from "@std/path";
import type { Ignore } from "ignore";
import { Deferred } from "../base/deferred.ts";
import { childOf, seenFrom } from "../base/paths.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { projectFolders } from "./folders.ts";

const library = new Deferred(async () => (await import("ignore")).default);

const ATTRIBUTE = "linguist-generated";

/** Whether the last pattern that matches `path` is positive, asking the nearest file first. */
function lastMatch(
  workspace: Workspace,
  path: string,
  file: string,
  patternsOf: (text: string) => string[],
): boolean | undefined {
  for (const folder of projectFolders(workspace, dirname(path))) {
    const matcher = workspace.memo(`patterns:${folder}/${file}`, (): Ignore | undefined => {
      const patterns = patternsOf(workspace.disk.text(childOf(folder, file)) ?? "");
      if (patterns.length === 0) return undefined;
      return library.get()({ ignorecase: false, allowRelativePaths: true }).add(patterns);
    });
    const { ignored, unignored } = matcher?.test(seenFrom(folder, path)) ?? {};
    if (ignored || unignored) return ignored;
  }
}

/** Whether a .gitignore names this folder, or all that is in it. */
export function isIgnoredFolder(workspace: Workspace, path: string): boolean {
  const patternsOf = (text: string): string[] =>
    text.split(/\r?\n/).filter(Boolean).map((line) =>
      line.replace(/^(!?)\/?(.+)\/\*\*?$/, "$1/$2/")
    );
  return lastMatch(workspace, `${path}/`, ".gitignore", patternsOf) === true;
}

/** A line of .gitattributes as a gitignore pattern, which is negative if it clears the attribute. */
function attributePattern(line: string): string | undefined {
  const [, quoted, bare, rest = ""] = /^\s*(?:"([^"]*)"|([^\s#!]\S*))\s(.*)/.exec(line) ?? [];
  const setting = rest.split(/\s+/).findLast((word) =>
    word.replace(/^[-!]|=.*/g, "") === ATTRIBUTE
  );
  if (setting === undefined) return undefined;
  return (/^[-!]|=false$/.test(setting) ? "!" : "") + (quoted ?? bare);
}

/** What .gitattributes says of `linguist-generated`, if anything. */
export function linguistGenerated(workspace: Workspace, path: string): boolean | undefined {
  return lastMatch(workspace, path, ".gitattributes", (text) => {
    if (!text.includes(ATTRIBUTE)) return [];
    // Unlike being ignored, a folder's attribute does not pass to the files in it.
    return [...text.split("\n").flatMap((line) => attributePattern(line) ?? []), "!*/"];
  });
}
