import { dirname } from "@std/path";
import { isWithin } from "../base/paths.ts";
import { asFields } from "./fields.ts";
import type { Host } from "./host.ts";

export const gemini: Host = {
  name: "gemini",
  tools: {
    run_shell_command: "shell",
    write_file: "write",
    replace: "edit",
    read_file: "read",
    invoke_agent: "spawn",
    activate_skill: "skill",
  },
  events: {
    BeforeTool: "before",
    AfterTool: "after",
    SessionStart: "session-start",
    AfterAgent: "stop",
  },
  // An ask hangs a headless run, and turns the user's deny rule into a prompt.
  dialect: {
    stdin: "rewrites-readers",
    advisesAfter: true,
    reply({ event: hookEventName = "BeforeTool", decision, reason, context, input }) {
      if (decision) return { decision, reason };
      return (context ?? input) &&
        { hookSpecificOutput: { hookEventName, additionalContext: context, tool_input: input } };
    },
  },
  wiring: () => ({
    title: "Gemini CLI",
    signs: [".gemini", "GEMINI.md"],
    project: { hooks: ".gemini/settings.json", skills: ".gemini/skills" },
    user: {
      folder: ".gemini",
      movedBy: ["GEMINI_CLI_HOME", ".gemini"],
      hooks: "settings.json",
      skills: "skills",
    },
    settings: {
      chokesOn: ["trailing commas", "a byte order mark"],
      entry: ({ tools, command, timeoutSeconds }) => ({
        matcher: tools && `^(${tools.join("|")})$`,
        hooks: [{ type: "command", name: "magus", command, timeout: timeoutSeconds * 1000 }],
      }),
      warning: (systemMessage) => ({ systemMessage }),
      blocksByShell: true,
      fault({ hooksConfig }) {
        const { enabled, disabled } = asFields(hooksConfig) ?? {};
        const isOff = enabled === false || [disabled].flat().includes("magus");
        return isOff ? "hooksConfig switches them off" : undefined;
      },
    },
    seesSkillLoads: true,
    needsRoot: true,
    trust: {
      project:
        "Start `gemini` here and trust the folder. `--skip-trust` runs tools without the project's hooks.",
    },
    isTrusted({ roots, userJson }) {
      const [, level] = Object.entries(userJson("trustedFolders.json") ?? {})
        .filter(([path, level]) =>
          isWithin(roots[0]!, level === "TRUST_PARENT" ? dirname(path) : path)
        )
        .sort(([a], [b]) => b.length - a.length)[0] ?? [];
      return level === "TRUST_FOLDER" || level === "TRUST_PARENT";
    },
    sampleEvent: (command, cwd) => ({
      hook_event_name: "BeforeTool",
      cwd,
      tool_name: "run_shell_command",
      tool_input: { command },
    }),
  }),
};
