import type { Abilities, Phase } from "../request.ts";
import type { Fields } from "./fields.ts";
import type { Wiring } from "./wiring.ts";

/** What a tool does. `write` replaces a whole file, and `edit` changes part of one. */
export type ToolKind =
  | "shell"
  | "powershell"
  | "write"
  | "edit"
  | "patch"
  | "delete"
  | "read"
  | "spawn"
  | "skill";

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
  /** The JSON for stdout, or nothing for silence. */
  reply(answer: Answer): unknown;
}

/** All that magus knows about one agent host. */
export interface Host {
  readonly name: string;
  /** By the names that its envelopes give them. */
  readonly tools: Readonly<Record<string, ToolKind>>;
  /** The first event of each phase is the one that gets wired. */
  readonly events: Readonly<Record<string, Phase>>;
  readonly dialect: Dialect;
  /** Whether this host sent the event and may miss a quick hook's stdout, whoever it is named as. */
  needsExitCode?(event: Fields): boolean;
  /** The event behind a call to `magus mcp`, where the call's own metadata adds to it. */
  residentEvent?(input: Fields, meta: Fields): Fields;
  /** A function, so that answering a hook never builds it. */
  wiring(): Wiring;
}
