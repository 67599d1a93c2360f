// VS Code's agent is not wired by itself: it loads the hook files of Copilot CLI and Claude Code,
// and ignores their matchers.

import { isString } from "../base/shape.ts";
import type { Action } from "../request.ts";
import { quote } from "../shell/quote.ts";
import { asFields, type Fields, firstText } from "./fields.ts";
import type { Sender } from "./host.ts";
import { searchTool } from "./search_tool.ts";

/** The items are paths, or objects that each have one. */
function editsOf(items: unknown): Action | undefined {
  const paths = [items].flat()
    .map((item) => isString(item) ? item : firstText(asFields(item), "filePath"))
    .filter(isString);
  if (paths.length === 0) return undefined;
  return { kind: "write", writes: [...new Set(paths)].map((path) => ({ path, how: "edit" })) };
}

function runTask(input: Fields): Action | undefined {
  const task = asFields(input.task);
  const program = firstText(task, "command");
  const args = [task?.args].flat().filter(isString);
  return program ? { kind: "command", command: `${program} ${quote(args)}`.trim() } : undefined;
}

const search = searchTool({ outputMode: "content", ignoresCase: true });

function grepSearch(input: Fields, cwd: string): Action | undefined {
  return search.action({
    pattern: input.query,
    glob: input.includePattern,
    literal: input.isRegexp === false,
    no_ignore: input.includeIgnoredFiles,
  }, cwd);
}

const NOTHING = { kind: "skill", action: (): Action => ({ kind: "none" }) } as const;

export const vscode: Sender = {
  name: "vscode",
  usesPowerShell: true,
  tools: {
    run_in_terminal: "shell",
    send_to_terminal: {
      kind: "shell",
      // The text stays off the trail, as it may be a password.
      action: (input) => ({ kind: "tool", tool: "vscode/send_to_terminal", input }),
    },
    create_and_run_task: { kind: "shell", action: runTask },
    create_file: "write",
    replace_string_in_file: "edit",
    insert_edit_into_file: "edit",
    edit_notebook_file: "edit",
    multi_replace_string_in_file: { kind: "edit", action: (input) => editsOf(input.replacements) },
    editFiles: { kind: "edit", action: (input) => editsOf(input.files) },
    apply_patch: "patch",
    read_file: "read",
    view_image: "read",
    grep_search: { kind: "search", action: grepSearch },
    runSubagent: "spawn",
    // These have a `command` that is no shell's.
    memory: NOTHING,
    run_vscode_command: NOTHING,
  },
  // Copilot CLI sends no call id, and Qwen Code sends its permission mode.
  isSender: (event) =>
    "timestamp" in event && "tool_use_id" in event && !("permission_mode" in event) &&
    /^(Pre|Post)ToolUse$/.test(String(event.hook_event_name ?? event.hookEventName)),
  read: (event, usual) => ({ ...usual, session: usual.session ?? firstText(event, "sessionId") }),
  // It does not read a deny in Copilot CLI's form.
  dialect: { deniesByExitCode: true },
};
