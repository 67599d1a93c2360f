// Every host's search tool runs ripgrep with `--hidden`: it reads dot-files, and leaves out what
// git ignores unless a glob or the path names it.
import { isString } from "../base/shape.ts";
import type { Action } from "../request.ts";
import { type Fields, firstText } from "./fields.ts";
import type { SpecialTool } from "./host.ts";

/** What a search tool does when its arguments do not say. */
interface SearchDefaults {
  readonly outputMode: "content" | "files_with_matches";
  readonly ignoresCase?: boolean;
}

const CONTEXT_FIELDS = {
  "--after-context": ["-A", "after", "context_after"],
  "--before-context": ["-B", "before", "context_before"],
  "--context": ["-C", "context"],
};

function pathsIn(input: Fields): string[] {
  const given = [input.paths, input.path, input.dir_path, input.file_path].flat();
  const paths = given.filter(isString).filter((path) => path !== "");
  return paths.length > 0 ? paths : ["."];
}

/** One argument may hold several globs, but a comma between braces belongs to its glob. */
function globsIn(input: Fields): string[] {
  const given = firstText(input, "glob", "include", "include_pattern", "glob_pattern") ?? "";
  return given.split(/\s+/).flatMap((part) => part.includes("{") ? part : part.split(","))
    .filter((glob) => glob !== "");
}

function contextOptions(input: Fields): string[] {
  return Object.entries(CONTEXT_FIELDS).flatMap(([option, fields]) => {
    const lines = fields.map((field) => Number(input[field])).find((count) => count > 0);
    return lines === undefined ? [] : `${option}=${lines}`;
  });
}

function searchAction(input: Fields, defaults: SearchDefaults): Action {
  const mode = firstText(input, "output_mode") ?? defaults.outputMode;
  const isCaseSensitive = input.case_sensitive ?? input.caseSensitive ?? !defaults.ignoresCase;
  const switches = {
    "--hidden": true,
    "--no-ignore": input.no_ignore || input.include_ignored,
    "--files-with-matches": mode === "files_with_matches" || mode === "file_paths" ||
      input.names_only,
    "--count": mode === "count" || mode === "count_matches",
    "--ignore-case": input["-i"] || input.ignoreCase || input.case_insensitive || !isCaseSensitive,
    "--only-matching": input["-o"],
    "--fixed-strings": input.fixed_strings || input.fixed_string || input.literal,
    "--multiline": input.multiline,
  };
  const type = firstText(input, "type");
  const args = [
    ...Object.entries(switches).flatMap(([option, isOn]) => isOn ? option : []),
    ...contextOptions(input),
    ...type ? ["--type", type] : [],
    ...globsIn(input).flatMap((glob) => ["--glob", glob]),
    ...["-e", firstText(input, "pattern") ?? ""],
  ];
  return { kind: "search", paths: pathsIn(input), args };
}

export function searchTool(defaults: SearchDefaults): SpecialTool {
  return { kind: "search", action: (input) => searchAction(input, defaults) };
}
