import { basename } from "@std/path";
import { pathMatcher } from "../base/glob.ts";
import { childOf, seenFrom } from "../base/paths.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { projectFolders } from "./folders.ts";

/** A line of a .gitignore or .gitattributes: its pattern, and what it says of a match. */
type Setting = [pattern: string, isOn: boolean];

type Test = [matches: (path: string) => boolean, isOn: boolean];

function testFor(folder: string, [pattern, isOn]: Setting): Test {
  // git has no brace patterns, and one with no slash in it matches a name at any depth.
  const matches = pathMatcher(pattern.replace(/^\//, "").replace(/[{}]/g, "\\$&"));
  const isAnchored = pattern.includes("/");
  return [(path) => matches(isAnchored ? seenFrom(folder, path) : basename(path)), isOn];
}

/** What the last matching line says, the nearest file first. It is read without running git. */
function lastWord(
  workspace: Workspace,
  path: string,
  file: string,
  settingOf: (line: string) => Setting | undefined,
): boolean | undefined {
  for (const folder of projectFolders(workspace, path.slice(0, path.lastIndexOf("/")) || "/")) {
    const tests = workspace.memo(`${file}:${folder}`, () => {
      const lines = workspace.disk.text(childOf(folder, file))?.split("\n") ?? [];
      return lines.map((line) => line.trim()).flatMap((line) => {
        const setting = /^[^#]/.test(line) && settingOf(line);
        return setting ? [testFor(folder, setting)] : [];
      });
    });
    const last = tests.findLast(([matches]) => matches(path));
    if (last) return last[1];
  }
}

/** Whether a .gitignore names this very folder. */
export function isIgnoredFolder(workspace: Workspace, path: string): boolean {
  return lastWord(
    workspace,
    path,
    ".gitignore",
    (line) => [line.replace(/^!|\/\**$/g, ""), !line.startsWith("!")],
  ) === true;
}

/** What .gitattributes says of `linguist-generated`, if anything. */
export function linguistGenerated(workspace: Workspace, path: string): boolean | undefined {
  return lastWord(workspace, path, ".gitattributes", (line) => {
    const [, sign, value] = /\s([-!]?)linguist-generated(?:=(\S*))?(?!\S)/.exec(line) ?? [];
    const [, quoted, bare] = /^"([^"]*)"|^(\S+)/.exec(line)!;
    return sign === undefined ? undefined : [quoted ?? bare!, sign === "" && value !== "false"];
  });
}
