import { isWithin } from "../base/paths.ts";
import type { Host } from "./host.ts";

export const copilot: Host = {
  name: "copilot",
  tools: {
    bash: "shell",
    powershell: "powershell",
    create: "write",
    edit: "edit",
    str_replace_editor: "edit",
    apply_patch: "patch",
    view: "read",
    task: "spawn",
    skill: "skill",
  },
  events: {
    preToolUse: "before",
    postToolUse: "after",
    sessionStart: "session-start",
    subagentStart: "subagent-start",
    agentStop: "stop",
  },
  // It can prompt, but a Yes would override the user's own deny rules.
  dialect: {
    stdin: "closed",
    reply: ({ decision, reason, context }) =>
      (decision ?? context) &&
      {
        permissionDecision: decision,
        permissionDecisionReason: reason,
        additionalContext: context,
      },
  },
  wiring: () => ({
    title: "Copilot CLI",
    signs: [".github/hooks", ".github/copilot", ".github/copilot-instructions.md"],
    project: { hooks: ".github/hooks/magus.json", skills: ".github/skills" },
    user: {
      folder: ".copilot",
      movedBy: ["COPILOT_HOME", "."],
      hooks: "hooks/magus.json",
      skills: "skills",
    },
    settings: {
      required: { version: 1 },
      chokesOn: ["comments", "trailing commas", "a byte order mark"],
      entry: ({ tools, command, powershell, timeoutSeconds }) => ({
        type: "command",
        matcher: tools?.join("|"),
        bash: command,
        powershell,
        timeoutSec: timeoutSeconds,
      }),
      warning: (message) => ({ type: "progress", message }),
      fault: ({ disableAllHooks }) => disableAllHooks ? "disableAllHooks is set" : undefined,
    },
    seesSkillLoads: true,
    trust: {
      project:
        "Start `copilot` here and trust the folder. Until then `copilot -p` skips the hooks with no warning.",
    },
    isTrusted: ({ roots, userJson }) =>
      [userJson("config.json")?.trustedFolders].flat().some((folder) =>
        typeof folder === "string" && isWithin(roots[0]!, folder)
      ),
    sampleEvent: (command, cwd) => ({ cwd, toolName: "bash", toolArgs: { command } }),
  }),
};
