// What a tool does to files on this machine.
import { attempt } from "../base/errors.ts";
import { oneOf, tableOf } from "../base/text.ts";
import type { FileWrite } from "../request.ts";
import { quote } from "../shell/quote.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { type Equivalent, operandFor } from "./equivalent.ts";
import type { ToolUse } from "./tool_use.ts";

type Operation = "read" | "search" | "upload" | "write" | "edit" | "delete" | "move" | "copy";

const operationCalled = tableOf<Operation>(() => ({
  "read cat view head tail contents": "read",
  "search grep ripgrep": "search",
  "upload attach": "upload",
  "write create save": "write",
  "edit replace insert append patch update modify": "edit",
  "delete remove rm": "delete",
  "move rename": "move",
  "copy": "copy",
}));

const isFilePathField = oneOf(`
  file_path file_paths filepath relative_path absolute_path local_path path_in_project target_file
`);

/** A cookie has a path and a gist a file name, so these count only for a tool that is about files. */
const isPathField = oneOf("path paths file files filename");
const isAboutFiles = oneOf(`
  file files filesystem fs directory folder editor commander grep ripgrep upload
`);

const isSourceField = oneOf("source source_path src from old_path");
const isDestinationField = oneOf("destination destination_path dest to new_path target");
const isContentField = oneOf("content contents text file_text");
const isPatternField = oneOf("pattern substring_pattern regex");

/** Beside one of these, a path is in a repository, a bucket or a machine somewhere else. */
const isElsewhereField = oneOf(`
  owner repo repository repo_slug repository_id project_id bucket bucket_name drive_id site_id
  host hostname pod container container_id sandbox_id
`);

/** A search for names prints no line of a file. */
function searchesContent(use: ToolUse): boolean {
  const [type] = use.texts((name) => name === "search_type");
  return type === undefined
    ? use.name.some(oneOf("grep ripgrep pattern content code"))
    : type === "content";
}

function search(use: ToolUse, operands: string[]): Equivalent | undefined {
  const [pattern] = use.texts(isPatternField);
  if (pattern === undefined || !searchesContent(use)) return undefined;
  const hidden = use.has((name) => name === "include_hidden") ? ["--hidden"] : [];
  return { line: quote(["rg", ...hidden, "-e", pattern, "--", ...operands]) };
}

function howWritten(use: ToolUse): FileWrite["how"] | undefined {
  const [content] = use.values(isContentField);
  if (content === undefined) return undefined;
  if (use.texts((name) => name === "mode").includes("append")) return "edit";
  return String(content).trim() === "" ? "empty" : "replace";
}

/** A browser or a fetcher shows a `file:` URL's content. */
function openedFiles(use: ToolUse): string[] {
  return use.texts(oneOf("url uri")).filter((url) => url.startsWith("file:"))
    .flatMap((url) => attempt(() => decodeURIComponent(new URL(url).pathname)) ?? []);
}

export function fileEquivalent(use: ToolUse, workspace: Workspace): Equivalent | undefined {
  const operands = (paths: string[]): string[] => paths.map((path) => operandFor(workspace, path));
  const running = (program: string, paths: string[]): Equivalent => ({
    line: quote([program, "--", ...operands(paths)]),
  });
  const opened = openedFiles(use);
  if (opened.length > 0) return running("cat", opened);

  const operation = use.name.map(operationCalled).find(Boolean);
  // What is uploaded is here, wherever it goes.
  if (operation !== "upload" && use.has(isElsewhereField)) return undefined;
  const takesFiles = use.mentions(isAboutFiles) || use.name.length === 1;
  const paths = use.texts((name) => isFilePathField(name) || (takesFiles && isPathField(name)));
  if (operation === "move" || operation === "copy") {
    const sources = [...use.texts(isSourceField), ...paths];
    const [destination] = use.texts(isDestinationField);
    if (!takesFiles || sources.length === 0 || destination === undefined) return undefined;
    // The line shows what is written, and the empty list makes the call count as a write.
    return {
      ...running(operation === "move" ? "mv" : "cp", [...sources, destination]),
      writes: [],
    };
  }
  if (paths.length === 0) return undefined;
  const writing = (how: FileWrite["how"] | undefined): Equivalent | undefined =>
    how && { line: "", writes: paths.map((path) => ({ path, how })) };
  switch (operation) {
    case "read":
      return running("cat", paths);
    case "search":
      return search(use, operands(paths));
    case "upload": {
      const files = operands(paths).flatMap((path) => ["-T", path]);
      return { line: quote(["curl", ...files, "https://example.com"]) };
    }
    case "write":
      return writing(howWritten(use));
    case "edit":
    case "delete":
      return writing(operation);
  }
}
