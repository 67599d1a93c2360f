import { attempt, InputError } from "../base/errors.ts";
import { ON_WINDOWS } from "../base/paths.ts";
import { excerpt } from "../base/text.ts";
import { isPatch, patchWrites } from "../effects/patch.ts";
import type { Action } from "../request.ts";
import { quote } from "../shell/quote.ts";
import { asFields, type Fields, firstText } from "./fields.ts";
import type { ToolKind } from "./host.ts";
import { HOSTS } from "./mod.ts";

const PATH_FIELDS = ["file_path", "filePath", "notebook_path", "path"];

function kindOf(tool: string, input: Fields | undefined): ToolKind | undefined {
  const kind = HOSTS.find(({ tools }) => Object.hasOwn(tools, tool))?.tools[tool];
  if (tool === "Shell" && ON_WINDOWS) return "powershell";
  if (tool === "str_replace_editor" && input?.command === "view") return "read";
  // Claude Code's Monitor can watch a socket in place of a command.
  if (tool === "Monitor" && input && input.command === undefined) return undefined;
  // A host that renames its shell must not switch the guard off; an MCP tool is no shell.
  return kind ??
    (typeof input?.command === "string" && !tool.startsWith("mcp") ? "shell" : undefined);
}

/** A tool's result, or its arguments, which some hosts send as JSON inside a string. */
export function decodedFields(value: unknown): Fields | undefined {
  return asFields(typeof value === "string" ? attempt(() => JSON.parse(value)) : value);
}

/** What a tool call does. It is unreadable when it lacks what its tool needs. */
export function actionOf(tool: string, rawInput: unknown, result: unknown): Action {
  const input = decodedFields(rawInput);
  const kind = kindOf(tool, input);
  const needed = (what: string, value: string | undefined): string => {
    if (value === undefined) {
      throw new InputError(`The envelope's ${excerpt(tool)} call has no ${what}`);
    }
    return value;
  };
  const patch = input
    ? firstText(input, "patchText", "patch", "input", "command")
    : firstText({ rawInput }, "rawInput");
  if (kind === "patch" || (kind === "edit" && patch && isPatch(patch))) {
    const writes = patchWrites(needed("patch", patch));
    needed("file in its patch", writes[0]?.path);
    return { kind: "write", writes };
  }
  switch (kind) {
    case "shell":
    case "powershell": {
      const given = input?.command ?? input?.cmd;
      const isArgv = Array.isArray(given) && given.every((arg) => typeof arg === "string");
      const command = needed(
        "command",
        isArgv ? quote(given) : typeof given === "string" ? given : undefined,
      );
      return { kind: "command", command, powershell: kind === "powershell" };
    }
    case "write":
    case "edit":
    case "delete": {
      const content = input?.content ?? input?.file_text;
      const how = kind !== "write"
        ? kind
        : typeof content === "string" && content.trim() === ""
        ? "empty"
        : "replace";
      return {
        kind: "write",
        writes: [{ path: needed("path", firstText(input, ...PATH_FIELDS)), how }],
      };
    }
    case "read":
      return { kind: "read", path: firstText(input, ...PATH_FIELDS) ?? "" };
    case "skill":
      return { kind: "skill", name: firstText(input, "skill", "name", "id") ?? "" };
    case "spawn":
      return {
        kind: "spawn",
        prompt: firstText(input, "prompt", "message") ?? "",
        agentType: firstText(input, "subagent_type", "agent_type", "agent_name", "agent") ?? "",
        child: firstText(decodedFields(result), "agentId", "agent_id"),
      };
    case undefined:
      return { kind: "none" };
  }
}
