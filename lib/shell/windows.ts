// What PowerShell and cmd have in common: Windows's paths, wildcards and variables.
import { escapeGlob } from "../base/glob.ts";
import type { Context } from "./context.ts";
import { valuesOf } from "./parameters.ts";
import { HOLES, type Holes, type Word } from "./word.ts";

const MAX_CHOICE_DEPTH = 4;

/** `\\?\` only turns off Windows's own tidying of the path that follows. */
export function forwardSlashed(path: string): string {
  return path.replaceAll("\\", "/").replace(/^\/\/\?\/(?=[a-z]:)/i, "");
}

/** A path as a word. Windows has no brackets in its wildcards, and its `*.*` needs no dot. */
export function pathWord(text: string, holes: Holes, hasWildcards = true, depth = 0): Word {
  const path = forwardSlashed(text).replace(HOLES, (hole) => {
    const origin = holes.originOf(hole);
    if (origin.kind !== "choice" || depth >= MAX_CHOICE_DEPTH) return hole;
    const words = origin.values.map((value) => pathWord(value, holes, hasWildcards, depth + 1));
    return holes.either(words.map((word) => holes.asValue(word)));
  });
  if (!hasWildcards || !/[*?]/.test(path)) return holes.word(path);
  const pattern = path.replace(/(?<=^|\/)\*\.\*$/, "*");
  return holes.word(pattern, pattern.replace(/[^*?]+/g, escapeGlob));
}

/** `word`, and beside it the dot files that its leading `*` matches on Windows. */
export function withDotFiles(word: Word, holes: Holes): Word[] {
  const dotted = (text: string): string => text.replace(/(?<=^|\/)\*$/, ".*");
  if (word.glob === undefined || dotted(word.glob) === word.glob) return [word];
  return [word, holes.word(dotted(word.text), dotted(word.glob))];
}

/** An argument of any program. Its backslashes are turned only if it can be nothing but a path. */
export function argumentWord(text: string, holes: Holes): Word {
  const isRooted = /^(\.\.?|~|[a-z]:|\\\\\?)\\/i.test(text);
  const isPath = !/^\\(?!\\\?)|["'`|;<>^+{}\n]/.test(text) && (isRooted || !/[\s()[$]/.test(text));
  return isPath ? pathWord(text, holes) : holes.word(text);
}

/** The places that Windows always names, for when magus's own environment does not. */
function usualPlace(name: string, { walk: { workspace }, scope }: Context): string | undefined {
  const places: Record<string, string | undefined> = {
    USERPROFILE: workspace.home,
    HOMEPATH: workspace.home,
    APPDATA: `${workspace.home}/AppData/Roaming`,
    LOCALAPPDATA: `${workspace.home}/AppData/Local`,
    TEMP: workspace.tempFolders[0],
    TMP: workspace.tempFolders[0],
    SYSTEMDRIVE: "C:",
    SYSTEMROOT: "C:/Windows",
    WINDIR: "C:/Windows",
    PROGRAMFILES: "C:/Program Files",
    PROGRAMDATA: "C:/ProgramData",
  };
  const usual = scope.variable(name) ? undefined : places[name];
  return usual && (workspace.env(name) ?? usual);
}

/** An environment variable, in whose name case does not count. */
export function environmentValue(name: string, context: Context): readonly string[] {
  const place = context.place === "here" ? usualPlace(name.toUpperCase(), context) : undefined;
  return place === undefined ? valuesOf(name.toUpperCase(), context) : [place];
}

/** A command's words, with their quotes taken off. A backslash never escapes one. */
export function splitWords(text: string, separators = String.raw`\s`): string[] {
  const words = text.match(new RegExp(`(?:"[^"]*"?|[^"${separators}])+`, "g")) ?? [];
  return words.map((word) => word.replaceAll('"', ""));
}
