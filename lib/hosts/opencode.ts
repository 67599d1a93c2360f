import type { Host } from "./host.ts";

export const opencode: Host = {
  name: "opencode",
  tools: {
    bash: "shell",
    shell: "shell",
    write: "write",
    edit: "edit",
    apply_patch: "patch",
    patch: "patch",
    read: "read",
    task: "spawn",
    subagent: "spawn",
    skill: "skill",
  },
  // These are the plugin's names for them.
  events: {
    "execute.before": "before",
    "execute.after": "after",
    "session.start": "session-start",
    "subagent.start": "subagent-start",
    "session.idle": "stop",
  },
  // The reply is read by magus's own plugin, which keeps advice until the tool has run.
  dialect: {
    stdin: "closed",
    reply: ({ decision, reason, context }) =>
      (decision ?? context) && { decision, reason, context },
  },
  wiring: () => ({
    title: "OpenCode",
    signs: [".opencode", "opencode.json", "opencode.jsonc"],
    project: { hooks: ".opencode/plugins/magus.js", skills: ".opencode/skills" },
    user: {
      folder: ".config/opencode",
      movedBy: ["XDG_CONFIG_HOME", "opencode"],
      hooks: "plugins/magus.js",
      skills: "skills",
    },
    seesSkillLoads: true,
    trust: {},
    sampleEvent: (command, cwd) => ({ cwd, tool: "bash", input: { command } }),
  }),
};
