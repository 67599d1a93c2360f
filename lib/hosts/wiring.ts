import type { Fields } from "./fields.ts";

/** What people put in a settings file that plain JSON does not allow. */
export type Liberty = "comments" | "trailing commas" | "a byte order mark";

/** One hook that magus wants, in no host's format. */
export interface Hook {
  readonly event: string;
  /** The tools that it fires for; absent on a lifecycle event. */
  readonly tools?: readonly string[];
  /** Whether it may block. */
  readonly guards: boolean;
  readonly command: string;
  readonly powershell: string;
  readonly timeoutSeconds: number;
}

/** Where a host looks, from the repository's root or from the user's folder for that host. */
export interface Places {
  readonly hooks: string;
  readonly skills: string;
}

/** A file that is magus's own from first line to last. */
export interface OwnFile {
  /** From the folder that holds the hooks. */
  readonly path: string;
  readonly text: string;
  /** What the user is told about it. */
  readonly purpose: string;
}

/** What a host's record of trust is read with. */
export interface TrustQuery {
  /** The repository's root, and the main checkout's when it is a linked worktree. */
  readonly roots: readonly string[];
  readonly isProject: boolean;
  readonly hooksFile: string;
  /** Each of magus's handlers, with its place in that file. */
  readonly handlers: readonly {
    event: string;
    group: number;
    index: number;
    matcher?: string;
    handler: Fields;
  }[];
  /** The text of a file in the user's folder for this host. */
  userText(name: string): string | undefined;
  userJson(name: string): Fields | undefined;
}

/** How magus is installed in a host. */
export interface Wiring {
  readonly title: string;
  /** Paths in a repository which show that the host is used there. */
  readonly signs: readonly string[];
  readonly project: Places;
  readonly user: Places & {
    /** From the home folder. */
    readonly folder: string;
    /** The variable that moves the folder, and the folder's path from where it points. */
    readonly movedBy?: readonly [variable: string, path: string];
  };
  /** Absent where a plugin does the calling. */
  readonly settings?: {
    /** Top-level keys that the file must have. */
    readonly required?: Fields;
    /** What the host cannot read, and takes as no hooks at all. */
    readonly chokesOn?: readonly Liberty[];
    /** The host skips the file when it, or its folder, is a symbolic link. */
    readonly skipsLinks?: boolean;
    /** One element of the event's list. */
    entry(hook: Hook): Fields;
    /** The reply to a guard event that shows a person a warning and decides nothing. */
    warning(text: string): Fields;
    /** The host lets the call run when its hook crashes, unless the shell says otherwise. */
    readonly blocksByShell?: boolean;
    /** Why these settings, which hold magus's hooks, do not run them. */
    fault?(settings: Fields): string | undefined;
    /** Files beside it whose settings win, and can be at fault too. */
    readonly overrides?: readonly string[];
  };
  readonly ownFiles?: readonly OwnFile[];
  /** Every skill load reaches the hook. */
  readonly seesSkillLoads?: boolean;
  /** It skips the project's hooks when started below the root. */
  readonly needsRoot?: boolean;
  /** Absent where a hook cannot call an MCP server. */
  readonly resident?: {
    entry(hook: Hook): Fields;
    /** Where the server is registered, like `Places`; a path in `~` moves with that folder. */
    readonly servers: { readonly project: string; readonly user: string };
    readonly trust?: string;
  };
  /** What the user still has to do before the host runs the hooks. */
  readonly trust: { readonly project?: string; readonly user?: string };
  isTrusted?(query: TrustQuery): boolean | Promise<boolean>;
  /** The event that the host sends before it runs `command`. */
  sampleEvent(command: string, cwd: string): Fields;
}
