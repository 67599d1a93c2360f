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
const NEW_TEXT_FIELDS = ["content", "file_text", "new_string", "newString", "new_str", "edits"];

function commandIn(input: Fields | undefined): string | undefined {
  const given = input?.command ?? input?.cmd;
  if (Array.isArray(given) && given.every((arg) => typeof arg === "string")) return quote(given);
  return typeof given === "string" ? given : undefined;
}

/** The tool that an envelope with only these arguments stands for. */
export function impliedTool(input: Fields | undefined): string | undefined {
  if ((input?.command ?? input?.cmd) !== undefined) return "Bash";
  if (firstText(input, ...PATH_FIELDS)) return "Edit";
  return firstText(input, "prompt") && "Agent";
}

/** A host that renames its shell or its editor must not switch the guard off. */
function unknownKind(input: Fields | undefined, assumed?: ToolKind): ToolKind | undefined {
  if (commandIn(input) !== undefined) return "shell";
  if (!firstText(input, ...PATH_FIELDS)) return undefined;
  return NEW_TEXT_FIELDS.some((name) => input?.[name] !== undefined) ? "edit" : assumed;
}

function kindOf(tool: string, input: Fields | undefined, assumed?: ToolKind): ToolKind | undefined {
  const kind = HOSTS.find(({ tools }) => Object.hasOwn(tools, tool))?.tools[tool];
  if (tool === "Shell" && ON_WINDOWS) return "powershell";
  if (tool === "str_replace_editor" && input?.command === "view") return "read";
  // Claude Code's Monitor can watch a socket in place of a command.
  if (tool === "Monitor" && input && input.command === undefined) return undefined;
  // An MCP tool's commands and paths need not be this machine's.
  return kind ?? (/^mcp/i.test(tool) ? undefined : unknownKind(input, assumed));
}

/** A tool's result, or its arguments, which some hosts send as JSON inside a string. */
export function decodedFields(value: unknown): Fields | undefined {
  return asFields(typeof value === "string" ? attempt(() => JSON.parse(value)) : value);
}

/** What a tool call does. It is unreadable when it lacks what its tool needs. */
export function actionOf(
  tool: string,
  rawInput: unknown,
  result: unknown,
  assumed?: ToolKind,
): Action {
  const input = decodedFields(rawInput);
  const kind = kindOf(tool, input, assumed);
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
      const command = needed("command", commandIn(input));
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
