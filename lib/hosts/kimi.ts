import { type Fields, firstText } from "./fields.ts";
import { anchored, PATIENT_SECONDS } from "./hook_groups.ts";
import type { Answer, EventFacts, Host } from "./host.ts";
import { searchTool } from "./search_tool.ts";
import { withHomeExpanded } from "./tool_call.ts";

/** A hook is shown this many characters of a tool's output. */
const OUTPUT_SHOWN = 2000;

function read(event: Fields, usual: EventFacts): EventFacts {
  const output = firstText(event, "tool_output") ?? "";
  return withHomeExpanded({
    ...usual,
    callId: firstText(event, "tool_call_id"),
    // Its subagents are numbered afresh in each session.
    agent: usual.agent === "main" ? undefined : qualified(usual.session, usual.agent),
    result: { agentId: qualified(usual.session, /^agent_id: (\S+)/m.exec(output)?.[1]) },
  });
}

function qualified(session: string | undefined, agent: string | undefined): string | undefined {
  return agent && `${agent}@${session}`;
}

/** A tool's whole output, where the event has all of it. An MCP tool's may also hold images. */
function wholeOutput(event: Fields | undefined): string | undefined {
  const output = event?.tool_output;
  const isMcp = firstText(event, "tool_name")?.startsWith("mcp__");
  return typeof output === "string" && output.length < OUTPUT_SHOWN && !isMcp ? output : undefined;
}

function reply({ event: name, decision, reason, context }: Answer, event?: Fields): unknown {
  if (decision) {
    return {
      hookSpecificOutput: { permissionDecision: decision, permissionDecisionReason: reason },
    };
  }
  if (!context) return undefined;
  if (name !== "PostToolUse") return { hookSpecificOutput: { additionalContext: context } };
  // After a tool it takes no context, only an output to put in place of the tool's.
  const output = wholeOutput(event);
  if (output === undefined) return undefined;
  return { hookSpecificOutput: { updatedToolOutput: `${output}\n\n${context}` } };
}

export const kimi: Host = {
  name: "kimi",
  programs: ["kimi"],
  shell: "bash",
  tools: {
    Bash: "shell",
    Write: {
      kind: "write",
      action: ({ mode, path, content }) =>
        mode === "append" && typeof path === "string"
          ? { kind: "write", writes: [{ path, how: "edit" }], text: String(content ?? "") }
          : undefined,
    },
    Edit: "edit",
    Read: "read",
    ReadMediaFile: "read",
    Grep: searchTool({ outputMode: "files_with_matches" }),
    Agent: "spawn",
    Skill: "skill",
  },
  mcpCalls: { tools: "mcp__.+" },
  // Its `SubagentStart` does not say which subagent has started.
  events: {
    PreToolUse: "before",
    PostToolUse: "after",
    SessionStart: "session-start",
    Stop: "stop",
  },
  isSender: (event) => firstText(event, "client_type")?.startsWith("kimi") === true,
  read,
  // It takes an ask as no answer.
  dialect: { stdin: "closed", advisesAfter: true, reply },
  wiring: () => ({
    title: "Kimi Code",
    signs: [],
    user: {
      folder: ".kimi-code",
      movedBy: { variable: "KIMI_CODE_HOME", path: "." },
      hooks: "config.toml",
      skills: "skills",
    },
    settings: {
      // Its schema allows no other key, not even the `fail_mode` of its docs.
      entry: ({ event, tools, posix }) => ({
        event,
        matcher: anchored(tools),
        command: posix,
        timeout: PATIENT_SECONDS,
      }),
      warning: (message) => ({ message }),
      blocksByShell: true,
    },
    seesSkillLoads: true,
    trust: {},
    sampleEvent: (command, cwd) => ({
      hook_event_name: "PreToolUse",
      cwd,
      tool_name: "Bash",
      tool_input: { command },
    }),
  }),
};
