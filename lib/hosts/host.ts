import type { Abilities, Action, Phase } from "../request.ts";
import type { Fields } from "./fields.ts";
import type { McpName } from "./mcp_names.ts";
import type { Wiring } from "./wiring.ts";

/**
 * What a tool does. `write` replaces a whole file, and `edit` changes part of one. `message`
 * goes to a subagent that is already running.
 */
export type ToolKind =
  | "shell"
  | "powershell"
  | "write"
  | "edit"
  | "patch"
  | "delete"
  | "read"
  | "search"
  | "spawn"
  | "message"
  | "skill";

/** A tool whose arguments are not the usual ones for its kind. */
export interface SpecialTool {
  /** Decides which hook is wired for it, and how a call is read when `action` gives nothing. */
  readonly kind: ToolKind;
  action(input: Fields, cwd: string): Action | undefined;
}

export type Tool = ToolKind | SpecialTool;

export function kindOf(tool: Tool): ToolKind {
  return typeof tool === "string" ? tool : tool.kind;
}

/** What an event says, whatever its host calls each field. */
export interface EventFacts {
  readonly name?: string;
  /** Only for an event that has no name. */
  readonly phase?: Phase;
  readonly tool?: string;
  /** Set when the tool is an MCP server's. */
  readonly mcp?: McpName;
  readonly input?: unknown;
  readonly result?: unknown;
  /** The session's folder. A call's arguments may name another. */
  readonly cwd?: string;
  readonly session?: string;
  readonly parentSession?: string;
  readonly transcript?: string;
  readonly callId?: string;
  /** The call that the host split up to make this one. */
  readonly parentCallId?: string;
  readonly agent?: string;
  readonly agentType?: string;
}

/** What there is to tell a host about one event. With no decision and no context, it is a pass. */
export interface Answer {
  /** The host's name for the event; absent for a guard event. */
  readonly event?: string;
  /** There is no "allow": it would skip the user's own prompts and rules. */
  readonly decision?: "deny" | "ask";
  readonly reason?: string;
  readonly context?: string;
  /** The tool's arguments, rewritten. */
  readonly input?: Fields;
}

/** How a host is answered. */
export interface Dialect {
  /** Whether an ask on this event is put to a person. Where not, it is a deny. */
  asks?(event: Fields): boolean;
  readonly stdin?: Abilities["stdin"];
  /** The variable that names a file which the host's shell reads before each command. */
  readonly shellPreamble?: string;
  /** Advice reaches the model only from the event that follows the tool. */
  readonly advisesAfter?: boolean;
  /** A deny needs exit code 2 and its reason on stderr, also from another host's hook. */
  readonly deniesByExitCode?: boolean;
  /** The JSON for stdout, or nothing for silence. `event` is what is being answered. */
  reply(answer: Answer, event?: Fields): unknown;
}

/** A program that sends events. One that only runs other hosts' hooks needs no more than this. */
export type Sender =
  & Pick<Host, "name" | "tools" | "runsHooksOf" | "isSender" | "read" | "usesPowerShell">
  & { readonly dialect: Pick<Dialect, "deniesByExitCode"> };

/** All that magus knows about one agent host. */
export interface Host {
  readonly name: string;
  /** The commands that start it. */
  readonly programs: readonly string[];
  /** The variable that holds the project's root, for its hooks and its shell alike. */
  readonly projectVariable?: string;
  /** What runs its commands outside Windows: always bash, or the user's own shell. */
  readonly shell: "bash" | "user";
  /** On Windows its shell tool is PowerShell, although its events do not say so. */
  readonly usesPowerShell?: boolean;
  /** The variable that names a shell for it, ahead of `SHELL`. */
  readonly shellVariable?: string;
  /** By the names that its events give them. */
  readonly tools: Readonly<Record<string, Tool>>;
  /** How a hook is fired for MCP calls: by a pattern for their tools' names, or by an event. */
  readonly mcpCalls?: { readonly tools: string } | { readonly event: string };
  /** The first event of each phase is the one that gets wired. */
  readonly events: Readonly<Record<string, Phase>>;
  /** It also runs that host's hooks, and may then call its tools by that host's names. */
  readonly runsHooksOf?: Host;
  /** Whether the event has a field that only this host sends. */
  isSender?(event: Fields): boolean;
  /** What it spells in its own way. `usual` is the event read by the names that most hosts use. */
  read?(event: Fields, usual: EventFacts): EventFacts;
  readonly dialect: Dialect;
  /** The key in an MCP call's metadata which shows that the model made the call, and no hook. */
  readonly modelCallMark?: string;
  /** The event behind a call to `magus mcp`, where the call's own metadata adds to it. */
  residentEvent?(input: Fields, meta: Fields): Fields;
  /** A function, so that an ordinary call never builds it. */
  wiring(): Wiring;
}
