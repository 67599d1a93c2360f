import { basename, dirname } from "@std/path";
import { absolute, ancestry } from "../base/paths.ts";
import type { Action } from "../request.ts";
import { quote } from "../shell/quote.ts";
import { currentBranch } from "../workspace/repository.ts";
import { Workspace } from "../workspace/workspace.ts";
import { type Fields, valueAt } from "./fields.ts";
import { commandGroup, hookSpecificOutput, residentGroup } from "./hook_groups.ts";
import type { Host } from "./host.ts";
import { isSetOn, isTrue, systemFolder } from "./off_switches.ts";
import { searchTool } from "./search_tool.ts";
import { shellIfCommand } from "./tool_call.ts";
import type { Installation, OffSwitch } from "./wiring.ts";

/** The linked worktree that a session in `cwd` has entered, and the branch that goes with it. */
function enteredWorktree(cwd: string): { root: string; branch?: string } | undefined {
  const { cwd: folder, disk, repository } = new Workspace(cwd);
  // The branch that was made with the worktree is deleted, whichever is checked out by then.
  const root = ancestry(folder).find((up) => dirname(up).endsWith("/.claude/worktrees"));
  if (root) return { root, branch: `worktree-${basename(root)}` };
  if (!repository || repository.gitDir === repository.commonDir) return undefined;
  return { root: repository.root, branch: currentBranch(disk, repository) };
}

/** The git commands that do what `ExitWorktree` does. */
function exitWorktree(input: Fields, cwd: string): Action {
  if (input.action !== "remove") return { kind: "none" };
  // Without this the tool refuses to drop edits or commits, as git does without force.
  const isForced = Boolean(input.discard_changes);
  const worktree = enteredWorktree(cwd);
  const operand = worktree ? quote([worktree.root]) : '"$WORKTREE"';
  const commands = [`git worktree remove ${isForced ? "--force " : ""}${operand}`];
  if (isForced && worktree?.branch) commands.push(quote(["git", "branch", "-D", worktree.branch]));
  return { kind: "command", command: commands.join(" && ") };
}

function offSwitches({ root, userFolder }: Installation): OffSwitch[] {
  const system = systemFolder({
    linux: "/etc/claude-code",
    darwin: "/Library/Application Support/ClaudeCode",
    windows: "C:/Program Files/ClaudeCode",
  });
  const managed = [`${system}/managed-settings.json`, `${system}/managed-settings.d/*.json`];
  const user = `${userFolder}/settings.json`;
  const all = [
    user,
    absolute(root, ".claude/settings.json"),
    absolute(root, ".claude/settings.local.json"),
    ...managed,
  ];
  return [
    { files: all, key: ["disableAllHooks"], isOff: isTrue },
    { files: managed, key: ["allowManagedHooksOnly"], isOff: isTrue },
    {
      files: managed,
      key: ["strictPluginOnlyCustomization"],
      isOff: (value) => value === true || (Array.isArray(value) && value.includes("hooks")),
    },
    ...["CLAUDE_CODE_SIMPLE", "CLAUDE_CODE_SAFE_MODE"].map((variable) => ({
      // A project's settings cannot set these.
      files: [user, ...managed],
      key: ["env", variable],
      variable,
      isOff: isSetOn,
    })),
  ];
}

export const claudeCode: Host = {
  name: "claude-code",
  programs: ["claude"],
  shell: "user",
  shellVariable: "CLAUDE_CODE_SHELL",
  projectVariable: "CLAUDE_PROJECT_DIR",
  tools: {
    Bash: "shell",
    // It can watch a socket in place of a command.
    Monitor: shellIfCommand,
    PowerShell: "powershell",
    Write: "write",
    Edit: "edit",
    MultiEdit: "edit",
    NotebookEdit: "edit",
    Read: "read",
    Grep: searchTool({ outputMode: "files_with_matches" }),
    Agent: "spawn",
    Task: "spawn",
    SendMessage: "message",
    Skill: "skill",
    ExitWorktree: { kind: "shell", action: exitWorktree },
  },
  mcpCalls: { tools: "^mcp__.+" },
  events: {
    PreToolUse: "before",
    PostToolUse: "after",
    PostToolUseFailure: "after",
    SessionStart: "session-start",
    SubagentStart: "subagent-start",
    Stop: "stop",
    SubagentStop: "stop",
  },
  dialect: {
    // Claude Code sends no timestamp, so an event that has one is from some other program that
    // runs its hooks.
    asks: (event) => !("timestamp" in event),
    stdin: "closed",
    shellPreamble: "CLAUDE_ENV_FILE",
    reply: hookSpecificOutput,
  },
  modelCallMark: "claudecode/toolUseId",
  wiring: () => ({
    title: "Claude Code",
    signs: [".claude", "CLAUDE.md"],
    project: { hooks: ".claude/settings.json", skills: ".claude/skills" },
    user: {
      folder: ".claude",
      movedBy: { variable: "CLAUDE_CONFIG_DIR", path: "." },
      hooks: "settings.json",
      skills: "skills",
    },
    settings: {
      rejects: ["comments", "trailing commas"],
      shell: { prefersGitBash: true },
      entry: commandGroup,
      warning: (systemMessage) => ({ systemMessage }),
    },
    seesSkillLoads: true,
    needsRoot: true,
    resident: {
      entry: (hook) => residentGroup(hook, ["permission_mode", "agent_id", "agent_type"]),
      servers: { project: ".mcp.json", user: "~/.claude.json" },
      serversKey: "mcpServers",
      trust: "Approve the `magus` MCP server when Claude Code asks.",
    },
    offSwitches,
    trust: { project: "Start `claude` here and accept the folder dialog." },
    isTrusted({ root, mainRoot, userFolder }, read) {
      const record = read(`${userFolder}/.claude.json`) ??
        read(absolute(userFolder, "../.claude.json"));
      return [root, mainRoot].flatMap(ancestry).some((folder) =>
        valueAt(record, "projects", folder, "hasTrustDialogAccepted")
      );
    },
    sampleEvent: (command, cwd) => ({
      hook_event_name: "PreToolUse",
      cwd,
      tool_name: "Bash",
      tool_input: { command },
    }),
  }),
};
