import { ancestry, childOf } from "../base/paths.ts";
import type { Action } from "../request.ts";
import { quote } from "../shell/quote.ts";
import { Disk } from "../workspace/disk.ts";
import { type Fields, valueAt } from "./fields.ts";
import { isTrustedFolder, settingsFiles, TRUST_FILE } from "./gemini.ts";
import { anchoredGroup, hookSpecificOutput } from "./hook_groups.ts";
import type { Host } from "./host.ts";
import { isSetOn, isTrue, systemFolder } from "./off_switches.ts";
import { searchTool } from "./search_tool.ts";
import type { Installation, OffSwitch, SettingsReader } from "./wiring.ts";

/** The git command that does what `exit_worktree` does. It never drops a branch's own commits. */
function exitWorktree({ action, name, discard_changes }: Fields, cwd: string): Action {
  const disk = new Disk();
  // The session may be in that worktree, or in any folder of the main one.
  const worktree = ancestry(cwd).map((up) => childOf(up, `.qwen/worktrees/${name}`))
    .find((folder) => disk.isFolder(folder));
  if (action !== "remove" || !worktree) return { kind: "none" };
  const force = discard_changes ? ["--force"] : [];
  return { kind: "command", command: quote(["git", "worktree", "remove", ...force, worktree]) };
}

function allSettings(installation: Installation): string[] {
  const system = systemFolder({
    linux: "/etc/qwen-code",
    darwin: "/Library/Application Support/QwenCode",
    windows: "C:/ProgramData/qwen-code",
  });
  return settingsFiles(installation, { system, project: ".qwen", variablePrefix: "QWEN_CODE" });
}

function offSwitches(installation: Installation): OffSwitch[] {
  return [
    { files: allSettings(installation), key: ["disableAllHooks"], isOff: isTrue },
    ...["QWEN_CODE_SIMPLE", "QWEN_CODE_SAFE_MODE"].map((variable) => ({
      files: [],
      key: [],
      variable,
      isOff: isSetOn,
    })),
  ];
}

/** Every folder is trusted until someone turns the check on. */
function isTrusted(installation: Installation, read: SettingsReader): boolean {
  const isChecked = allSettings(installation).some((file) =>
    valueAt(read(file), "security", "folderTrust", "enabled") === true
  );
  return !isChecked || isTrustedFolder(installation, read);
}

/** A fork of Gemini CLI that took Claude Code's hooks. */
export const qwen: Host = {
  name: "qwen",
  programs: ["qwen"],
  shell: "bash",
  tools: {
    run_shell_command: "shell",
    monitor: "shell",
    exit_worktree: { kind: "shell", action: exitWorktree },
    write_file: "write",
    edit: "edit",
    notebook_edit: "edit",
    read_file: "read",
    grep_search: searchTool({ outputMode: "content", ignoresCase: true }),
    agent: "spawn",
    send_message: "message",
    skill: "skill",
  },
  mcpCalls: { tools: "mcp__.+" },
  events: {
    PreToolUse: "before",
    PostToolUse: "after",
    PostToolUseFailure: "after",
    SessionStart: "session-start",
    SubagentStart: "subagent-start",
    Stop: "stop",
    SubagentStop: "stop",
  },
  dialect: { asks: () => true, stdin: "closed", advisesAfter: true, reply: hookSpecificOutput },
  wiring: () => ({
    title: "Qwen Code",
    signs: [".qwen", "QWEN.md"],
    project: { hooks: ".qwen/settings.json", skills: ".qwen/skills" },
    user: {
      folder: ".qwen",
      movedBy: { variable: "QWEN_HOME", path: "." },
      hooks: "settings.json",
      skills: "skills",
    },
    settings: {
      rejects: ["trailing commas"],
      shell: { posix: "bash" },
      entry: anchoredGroup,
      warning: (systemMessage) => ({ systemMessage }),
      blocksByShell: true,
    },
    seesSkillLoads: true,
    needsRoot: true,
    offSwitches,
    trust: { project: "Start `qwen` here, and trust the folder if it asks.", file: TRUST_FILE },
    isTrusted,
    sampleEvent: (command, cwd) => ({
      hook_event_name: "PreToolUse",
      cwd,
      tool_name: "run_shell_command",
      tool_input: { command },
    }),
  }),
};
