/** One file that an edit tool or a patch touches. */
export interface FileWrite {
  /** As the host gave it: absolute, or relative to the request's `cwd`. */
  readonly path: string;
  readonly how: "edit" | "replace" | "empty" | "delete" | "move";
}

/** A call to an MCP server's tool, or to a host's own that is none of the other actions. */
export interface ToolAction {
  readonly kind: "tool";
  /** `server/name`, however the host spells it. */
  readonly tool: string;
  readonly input: Readonly<Record<string, unknown>>;
}

export type Action =
  | {
    readonly kind: "command";
    readonly command: string;
    readonly powershell?: boolean;
    /** Only where the call itself names its shell. */
    readonly shell?: "bash" | "zsh";
  }
  /** `text` is the new text, where the tool gives it. */
  | { readonly kind: "write"; readonly writes: readonly FileWrite[]; readonly text?: string }
  | { readonly kind: "read"; readonly path: string }
  /** `args` are the options and the pattern with which `rg` would do the same in `paths`. */
  | { readonly kind: "search"; readonly paths: readonly string[]; readonly args: readonly string[] }
  | ToolAction
  | { readonly kind: "skill"; readonly name: string }
  | {
    readonly kind: "spawn";
    readonly prompt: string;
    readonly agentType: string;
    readonly model?: string;
    /** The subagent's id, which hosts give only once the spawn has returned. */
    readonly child?: string;
    /** The prompt goes to a subagent that is already running, and starts none. */
    readonly isMessage?: boolean;
  }
  /** A lifecycle event, or a tool that no rule concerns. */
  | { readonly kind: "none" };

/** When a host called. Only `before` is a guard event: the others never block. */
export type Phase = "before" | "after" | "session-start" | "subagent-start" | "stop" | "other";

/** Who is calling. All of it is attribution, but for `agent` and `lease`, which pick the lease. */
export interface Caller {
  readonly host?: string;
  readonly transport?: string;
  readonly session?: string;
  readonly transcript?: string;
  readonly event?: string;
  /** The same for every hook that fires for one tool call. */
  readonly callId?: string;
  /** The host split that call up, and has asked about the whole of it already. */
  readonly isPartOfCall?: boolean;
  /** A subagent's id; absent in the main conversation. */
  readonly agent?: string;
  readonly agentType?: string;
  /** The session that spawned this one, on hosts that give a subagent its own. */
  readonly parentSession?: string;
  readonly lease?: string;
}

/** What the calling wiring can do with a verdict. */
export interface Abilities {
  readonly rendersAsk?: boolean;
  readonly observesSkillLoads?: boolean;
  /** The model hears what is said at the event that follows a tool. */
  readonly hearsAfter?: boolean;
  /** Two hook files may fire for one call, and the host would show the advice of both. */
  readonly mayFireTwice?: boolean;
  /** The shell's stdin is closed already, or is closed by a prefix on all lines or on readers. */
  readonly stdin?: "closed" | "rewrites-all" | "rewrites-readers";
}

/** A call, in no host's terms. */
export interface Request {
  readonly action: Action;
  readonly phase: Phase;
  readonly cwd: string;
  readonly caller: Caller;
  readonly abilities: Abilities;
  /** A hook sent it, so what is allowed will now happen. A person may only be asking. */
  readonly hooked: boolean;
  /** It is only to be recorded, and no rule applies. */
  readonly observes?: boolean;
}
