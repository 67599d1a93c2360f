import type { StepOf, ToolCall } from "./script.ts";
import type { WireName } from "./wires/mod.ts";
import type { Workspace } from "./workspace.ts";

/** The user's own settings, as they stand before magus is wired. */
export interface UserSettings {
  /** Lets everything run that no rule denies. Otherwise the host's default mode applies. */
  permissive: boolean;
  /** Prefixes of shell commands, such as `git tag`. */
  allow: string[];
  deny: string[];
  /** Whether the script needs a model that is offered the patch tool. */
  patches: boolean;
  /** By name. */
  mcpServers: Record<string, { command: string; args: string[] }>;
}

export interface Launch {
  args: string[];
  env: Record<string, string>;
  /** What goes in the driver's `configFile`. */
  config: Config;
  /** Further files, by path under HOME. */
  files?: Record<string, string>;
}

export type Config = Record<string, unknown>;

/** A step's tool is left out where the host has none. Paths arrive absolute. */
export type Tools =
  & {
    [Kind in "shell" | "read" | "search" | "sql" | "write" | "edit" | "patch" | "skill"]?: (
      step: StepOf<Kind>,
    ) => ToolCall;
  }
  & { spawn?: (prompt: string, name: string) => ToolCall };

/** All that the rig knows about one host. */
export interface Driver {
  name: string;
  /** The name that magus knows the host by. */
  id: string;
  /** `bin` is from `node_modules/.bin`. */
  npm: { name: string; version: string; bin: string };
  wire: WireName;
  tools: Tools;
  /** The call with which a subagent has to end, where plain text will not do. */
  subagentFinish?: ToolCall;
  /** The same for the main conversation. */
  finish?: ToolCall;
  /** The kinds of user's rule that the host lacks, or that this driver cannot put in force. */
  untestedRules?: ("allow" | "deny")[];
  /** Whether a spawn returns while the subagent is still at work. */
  spawnsInBackground?: boolean;
  /** The user's settings file, under HOME. */
  configFile: string;
  /** Where a project keeps its skills, if the host has a tool that loads them. */
  skillsFolder?: string;
  /** Supplies what the host would download on first use. */
  provision?(workspace: Workspace): Promise<void>;
  launch(prompt: string, user: UserSettings, workspace: Workspace): Launch;
  /** Leaves behind what the host stores when a user accepts its trust dialogs. */
  trust(workspace: Workspace): void | Promise<void>;
}
