import { hookSpecificOutput } from "./hook_output.ts";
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
  wiring: () => ({
    title: "Codex",
    signs: [".codex"],
    project: { hooks: ".codex/hooks.json", skills: ".codex/skills" },
    user: { folder: ".codex", movedBy: ["CODEX_HOME", "."], hooks: "hooks.json", skills: "skills" },
    settings: {
      chokesOn: ["comments", "trailing commas", "a byte order mark"],
      entry: ({ tools, guards, command, timeoutSeconds: timeout }) => ({
        matcher: tools?.join("|"),
        hooks: [{ type: "command", command, timeout, onFailure: guards ? "block" : undefined }],
      }),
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
    resident:
      "its templates cannot carry a subagent's id: naming one that is absent skips the hook",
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
