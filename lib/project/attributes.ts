// Reads .gitattributes without running git.
import { dirname } from "@std/path";
import { ignoreRules } from "../base/ignore.ts";
import { childOf, seenFrom } from "../base/paths.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { projectFolders } from "./folders.ts";

const ATTRIBUTE = "linguist-generated";

/** A line of .gitattributes as a gitignore pattern, which is negative if it clears the attribute. */
function attributePattern(line: string): string | undefined {
  const [, quoted, bare, rest = ""] = /^\s*(?:"([^"]*)"|([^\s#!]\S*))\s(.*)/.exec(line) ?? [];
  const setting = rest.split(/\s+/).findLast((word) =>
    word.replace(/^[-!]|=.*/g, "") === ATTRIBUTE
  );
  if (setting === undefined) return undefined;
  return (/^[-!]|=false$/.test(setting) ? "!" : "") + (quoted ?? bare);
}

/** What the nearest .gitattributes that speaks of `path` says of `linguist-generated`. */
export function linguistGenerated(workspace: Workspace, path: string): boolean | undefined {
  for (const folder of projectFolders(workspace, dirname(path))) {
    const text = workspace.disk.text(childOf(folder, ".gitattributes"));
    if (!text?.includes(ATTRIBUTE)) continue;
    const rules = workspace.memo(`attributes:${folder}`, () =>
      // Unlike being ignored, a folder's attribute does not pass to the files in it.
      ignoreRules([...text.split("\n").flatMap((line) => attributePattern(line) ?? []), "!*/"]));
    const { ignored, unignored } = rules.test(seenFrom(folder, path));
    if (ignored || unignored) return ignored;
  }
}
