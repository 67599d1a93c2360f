import type { Phase } from "../request.ts";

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

/** All that magus knows about one agent host. */
export interface Host {
  readonly name: string;
  /** By the names that its envelopes give them. */
  readonly tools: Readonly<Record<string, ToolKind>>;
  readonly events: Readonly<Record<string, Phase>>;
}
