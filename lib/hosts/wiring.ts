import type { Fields } from "./fields.ts";

/** What people put in a settings file that plain JSON does not allow. */
export type JsonExtension = "comments" | "trailing commas" | "a byte order mark";

export interface HookCommands {
  /** For a host that has one command for all systems: both sh and PowerShell can run it. */
  readonly command: string;
  readonly posix: string;
  readonly powershell: string;
}

/** How a host runs a hook's command. By default it is by sh, and on Windows by PowerShell. */
export interface HookShell {
  readonly posix?: "bash" | "the user's";
  readonly prefersGitBash?: boolean;
  /** The key of a handler's own command for Windows. */
  readonly windowsKey?: string;
  /** The event is a here-document after the command, or is piped to it in PowerShell. */
  readonly putsEventInCommand?: boolean;
}

/** One hook that magus wants, in no host's format. */
export interface Hook extends HookCommands {
  readonly event: string;
  /** The tools that it fires for; absent on a lifecycle event. */
  readonly tools?: readonly string[];
  /** Whether it may block. */
  readonly guards: boolean;
  readonly timeoutSeconds: number;
}

/** Where a host looks, from the repository's root or from the user's folder for that host. */
export interface ScopePaths {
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

/** One of magus's handlers, with its place in a settings file. */
export interface PlacedHandler {
  readonly event: string;
  readonly group: number;
  readonly index: number;
  readonly matcher?: string;
  readonly handler: Fields;
}

/** One host's wiring in one scope, as the host is asked about it. Paths are absolute. */
export interface Installation {
  readonly isProject: boolean;
  readonly root: string;
  /** The main checkout's root, which differs from `root` only in a linked worktree. */
  readonly mainRoot: string;
  /** The user's folder for this host, whatever the scope. */
  readonly userFolder: string;
  readonly hooksFile: string;
  readonly handlers: readonly PlacedHandler[];
  env(name: string): string | undefined;
}

/** A setting or a variable with which someone can keep the host from running magus. */
export interface OffSwitch {
  /** JSON or TOML files, of which the last to set the key wins. `folder/*.json` is each there. */
  readonly files: readonly string[];
  readonly key: readonly string[];
  /** The same switch in the environment, which counts where no file sets the key. */
  readonly variable?: string;
  isOff(value: unknown): boolean;
}

/** A JSON or TOML file's contents; nothing when it is absent or broken. */
export type SettingsReader = (path: string) => Fields | undefined;

/** How hooks are written in a host's settings. In TOML each entry is a `[[hooks]]` table. */
export interface SettingsFormat {
  /** The keys above the events' lists in JSON, where they are not just `hooks`. */
  readonly hooksAt?: readonly string[];
  /** Top-level keys that the file must have. */
  readonly required?: Fields;
  /** What the host cannot read, and takes as no hooks at all. */
  readonly rejects?: readonly JsonExtension[];
  /** The host skips the file when it, or its folder, is a symbolic link. */
  readonly skipsLinks?: boolean;
  readonly shell?: HookShell;
  /** One element of the event's list. */
  entry(hook: Hook): Fields;
  /** The reply to a guard event that shows a person a warning and decides nothing. */
  warning(text: string): Fields;
  /** The host lets the call run when its hook crashes, unless the shell says otherwise. */
  readonly blocksByShell?: boolean;
  /** Why the host would discard this file, which holds magus's hooks. */
  fault?(settings: Fields): string | undefined;
  /** Another file, whose hooks the host would stop running once magus's are written. */
  hiddenFile?(installation: Installation, read: SettingsReader): string | undefined;
}

/** For a host that loads a script in place of hook settings. The script keeps one `magus mcp`. */
export interface PluginFormat {
  /** Whose plugin interface the host has. */
  readonly api: "cline" | "opencode" | "pi";
  /** How long the plugin waits for magus, where the host would not wait as long as is usual. */
  readonly timeoutMs?: number;
  /** The digests of what earlier releases wrote, which still guards commands and edits. */
  readonly earlierReleases?: readonly string[];
}

/** How a hook calls `magus mcp`. */
export interface ResidentFormat {
  entry(hook: Hook): Fields;
  /** Where the server is registered, like `ScopePaths`; a path in `~` moves with that folder. */
  readonly servers: { readonly project: string; readonly user: string };
  /** The key under which those files list servers. */
  readonly serversKey: string;
  /** What the server's entry needs beside its command and arguments. */
  readonly serverSettings?: Fields;
  readonly trust?: string;
}

interface CommonWiring {
  readonly title: string;
  /** Paths in a repository which show that the host is used there. */
  readonly signs: readonly string[];
  /** Absent where the host reads only the user's hooks. */
  readonly project?: ScopePaths;
  readonly user: ScopePaths & {
    /** From the home folder. */
    readonly folder: string;
    /** The variable that moves the folder, and the folder's path from where it points. */
    readonly movedBy?: { readonly variable: string; readonly path: string };
  };
  readonly ownFiles?: readonly OwnFile[];
  /** Every skill load reaches the hook. */
  readonly seesSkillLoads?: boolean;
  /** It skips the project's hooks when started below the root. */
  readonly needsRoot?: boolean;
  /** Absent where a hook cannot call an MCP server. */
  readonly resident?: ResidentFormat;
  /** `doctor` reads these, and `hook-wiring` guards their files. */
  offSwitches?(installation: Installation): OffSwitch[];
  readonly trust: {
    /** What the user still has to do before the host runs the project's hooks. */
    readonly project?: string;
    readonly user?: string;
    /** The file in the user's folder that records it, where that is worth guarding. */
    readonly file?: string;
  };
  isTrusted?(installation: Installation, read: SettingsReader): boolean | Promise<boolean>;
  /** The event that the host sends before it runs `command`. */
  sampleEvent(command: string, cwd: string): Fields;
}

/** How magus is installed in a host: by hooks in its settings, or as a plugin. */
export type Wiring =
  & CommonWiring
  & (
    | { readonly settings: SettingsFormat; readonly plugin?: undefined }
    | { readonly plugin: PluginFormat; readonly settings?: undefined }
  );
