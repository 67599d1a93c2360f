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
  events: {},
};
