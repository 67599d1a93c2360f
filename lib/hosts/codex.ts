import { commandGroup, hookSpecificOutput, residentGroup } from "./hook_groups.ts";
import type { Host } from "./host.ts";

export const codex: Host = {
  name: "codex",
  tools: {
    Bash: "shell",
    apply_patch: "patch",
    view_image: "read",
    spawn_agent: "spawn",
    collaborationspawn_agent: "spawn",
  },
  events: {
    PreToolUse: "before",
    PostToolUse: "after",
    SessionStart: "session-start",
    SubagentStart: "subagent-start",
    Stop: "stop",
    SubagentStop: "stop",
  },
  // An ask counts as a failed hook, and a stdin prefix would switch off the user's own rules.
  dialect: { stdin: "closed", reply: hookSpecificOutput },
  // A template that names `agent_id` fails outside a subagent, but each call says which thread
  // made it, and a subagent's id is its thread's.
  residentEvent: (input, { threadId }) =>
    threadId === input.session_id ? input : { agent_id: threadId, ...input },
  wiring: () => ({
    title: "Codex",
    signs: [".codex"],
    project: { hooks: ".codex/hooks.json", skills: ".codex/skills" },
    user: { folder: ".codex", movedBy: ["CODEX_HOME", "."], hooks: "hooks.json", skills: "skills" },
    settings: {
      chokesOn: ["comments", "trailing commas", "a byte order mark"],
      entry: commandGroup,
      warning: (systemMessage) => ({ systemMessage }),
      fault(settings) {
        const stray = Object.keys(settings).find((key) => key !== "hooks" && key !== "description");
        return stray && `Codex discards a file with the top-level key "${stray}"`;
      },
    },
    ownFiles: [{
      path: "rules/magus.rules",
      text: `# Written by magus. The sandbox keeps .git read-only, and the job ledger lives there.
prefix_rule(pattern = ["magus", "job"], decision = "allow")
`,
      purpose: "lets `magus job`, and nothing else, run outside the sandbox to write .git/magus",
    }],
    resident: {
      entry: residentGroup,
      servers: { project: ".codex/config.toml", user: "config.toml" },
    },
    trust: {
      project:
        "Start `codex` here, trust the folder, and approve the hooks in the review it offers. Until then Codex skips them with no warning.",
      user:
        "Start `codex` and approve the hooks in the review it offers. Until then Codex skips them with no warning.",
    },
    isTrusted: async (query) => (await import("./codex_trust.ts")).isTrustedByCodex(query),
    sampleEvent: (command, cwd) => ({
      hook_event_name: "PreToolUse",
      turn_id: "1",
      cwd,
      tool_name: "Bash",
      tool_input: { command },
    }),
  }),
};
