import { InputError } from "../base/errors.ts";
import { absolute } from "../base/paths.ts";
import { isString, listOf } from "../base/shape.ts";
import { excerpt } from "../base/text.ts";
import { isPatch, patchWrites } from "../effects/patch.ts";
import type { Action } from "../request.ts";
import { quote } from "../shell/quote.ts";
import { dialectOf } from "../shell/names.ts";
import { Workspace } from "../workspace/workspace.ts";
import { asFields, decodedFields, type Fields, firstText } from "./fields.ts";
import { type EventFacts, kindOf, type SpecialTool, type Tool, type ToolKind } from "./host.ts";
import type { McpName } from "./mcp_names.ts";

// The names that tools usually give their arguments. They also show what an unknown tool does.
const PATH_FIELDS = ["file_path", "filePath", "notebook_path", "path"];
const CONTENT_FIELDS = ["content", "file_text"];
const EDIT_FIELDS = ["new_string", "newString", "new_str", "edits"];
const PATCH_FIELDS = ["patchText", "patch", "input", "command"];
const FOLDER_FIELDS = ["cwd", "working_directory", "workdir", "dir_path", "directory"];
const AGENT_TYPE_FIELDS = ["subagent_type", "agent_type", "agent_name", "agent"];

export interface ToolCall {
  /** Absent where the event gives only arguments. */
  readonly name: string | undefined;
  /** What the sending host declares under that name. */
  readonly tool: Tool | undefined;
  readonly mcp: McpName | undefined;
  /** The arguments as they came, which for a patch may be bare text. */
  readonly rawInput: unknown;
  readonly input: Fields | undefined;
  readonly result: unknown;
  readonly cwd: string;
  /** What runs a command that names no shell. */
  readonly defaultShell?: string;
}

/** A shell tool that can also do something which takes no command. */
export const shellIfCommand: SpecialTool = {
  kind: "shell",
  action: ({ command }) => command === undefined ? { kind: "none" } : undefined,
};

/** For a host whose file tools expand `~` only after the hook has seen their path. */
export function withHomeExpanded(facts: EventFacts): EventFacts {
  const input = asFields(facts.input);
  const path = firstText(input, "path");
  if (facts.mcp || !path || !/^~(\/|$)/.test(path)) return facts;
  const { home } = new Workspace(facts.cwd ?? "/");
  return { ...facts, input: { ...input, path: absolute(home, `.${path.slice(1)}`) } };
}

function commandIn(input: Fields | undefined): string | undefined {
  const given = input?.command ?? input?.cmd;
  if (isString(given)) return given;
  return listOf(isString)(given) ? quote(given) : undefined;
}

function patchIn({ input, rawInput }: ToolCall): string | undefined {
  if (input) return firstText(input, ...PATCH_FIELDS);
  return isString(rawInput) ? rawInput : undefined;
}

/** The folder that a call's arguments say it runs in. */
export function folderIn(input: Fields | undefined): string | undefined {
  return firstText(input, ...FOLDER_FIELDS);
}

/** What an event that has these arguments, and names no tool, stands for. */
export function impliedKind(input: Fields | undefined): ToolKind | undefined {
  if ((input?.command ?? input?.cmd) !== undefined) return "shell";
  if (firstText(input, ...PATH_FIELDS)) return "edit";
  return firstText(input, "prompt") ? "spawn" : undefined;
}

/** A host that renames its shell or its editor must not switch the guard off. */
function guessedKind(call: ToolCall, assumed: ToolKind | undefined): ToolKind | undefined {
  const { name, input } = call;
  if (name === undefined) return impliedKind(input);
  if (isPatch(patchIn(call)?.trimStart().split("\n", 1)[0] ?? "")) return "patch";
  if (commandIn(input) !== undefined) return "shell";
  if (!firstText(input, ...PATH_FIELDS)) return undefined;
  const has = (field: string): boolean => input?.[field] !== undefined;
  if (CONTENT_FIELDS.some(has)) return "write";
  return EDIT_FIELDS.some(has) ? "edit" : assumed;
}

function needed({ name = "tool" }: ToolCall, what: string, value: string | undefined): string {
  if (value !== undefined) return value;
  throw new InputError(`The envelope's ${excerpt(name)} call has no ${what}`);
}

function patchAction(call: ToolCall): Action {
  const writes = patchWrites(needed(call, "patch", patchIn(call)));
  needed(call, "file in its patch", writes[0]?.path);
  return { kind: "write", writes };
}

function writeAction(call: ToolCall, how: "edit" | "replace" | "empty" | "delete"): Action {
  const path = needed(call, "path", firstText(call.input, ...PATH_FIELDS));
  const text = firstText(call.input, ...CONTENT_FIELDS, ...EDIT_FIELDS);
  return { kind: "write", writes: [{ path, how }], text };
}

function writesNothing(input: Fields | undefined): boolean {
  return CONTENT_FIELDS.map((field) => input?.[field]).find(isString)?.trim() === "";
}

function mcpAction({ server, name }: McpName, input: Fields = {}): Action {
  // In resident mode each hook is itself this call, and the server refuses one from the model.
  if (server === "magus" && name === "hook") return { kind: "none" };
  return { kind: "tool", tool: `${server}/${name}`, input };
}

/**
 * What a tool call does. It is unreadable when it lacks what its tool needs. `assumed` is what the
 * caller says that an unknown tool does to its path.
 */
export function actionOf(call: ToolCall, assumed?: ToolKind): Action {
  const { tool, mcp, input, result, cwd } = call;
  if (mcp) return mcpAction(mcp, input);
  const special = typeof tool === "object" && input && tool.action(input, cwd);
  if (special) return special;
  const kind = tool ? kindOf(tool) : guessedKind(call, assumed);
  switch (kind) {
    case "shell":
    case "powershell": {
      const command = needed(call, "command", commandIn(input));
      const named = (input && firstText(input, "shell")) ?? call.defaultShell;
      const powershell = kind === "powershell" || /(powershell|pwsh)(\.exe)?$/i.test(named ?? "");
      const shell = dialectOf(named);
      return { kind: "command", command, powershell, ...shell && { shell } };
    }
    case "patch":
      return patchAction(call);
    case "edit":
      return isPatch(patchIn(call) ?? "") ? patchAction(call) : writeAction(call, "edit");
    case "write":
      return writeAction(call, writesNothing(input) ? "empty" : "replace");
    case "delete":
      return writeAction(call, "delete");
    case "read":
      return { kind: "read", path: firstText(input, ...PATH_FIELDS) ?? "" };
    case "skill":
      return { kind: "skill", name: firstText(input, "skill", "name", "id") ?? "" };
    case "spawn":
      return {
        kind: "spawn",
        prompt: firstText(input, "prompt", "message") ?? "",
        agentType: firstText(input, ...AGENT_TYPE_FIELDS) ?? "",
        model: firstText(input, "model"),
        child: firstText(decodedFields(result), "agentId", "agent_id"),
      };
    case "message": {
      const prompt = firstText(input, "message", "content") ?? "";
      return { kind: "spawn", prompt, agentType: "", isMessage: true };
    }
    // A search with no arguments finds nothing.
    case "search":
    case undefined:
      return { kind: "none" };
  }
}
