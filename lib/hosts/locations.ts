import { dirname } from "@std/path";
import { absolute } from "../base/paths.ts";
import type { Workspace } from "../workspace/workspace.ts";
import type { Host } from "./host.ts";
import type { Installation, OwnFile, Wiring } from "./wiring.ts";

export type Scope = "project" | "user";

export const SCOPES: readonly Scope[] = ["project", "user"];

/** Where one host is wired: in one repository, or for all of the user's. Paths are absolute. */
export interface HookLocation {
  readonly host: Host;
  readonly wiring: Wiring;
  readonly scope: Scope;
  readonly workspace: Workspace;
  readonly root: string;
  /** The user's folder for this host, whatever the scope. */
  readonly userFolder: string;
  readonly hooksFile: string;
  readonly ownFiles: readonly OwnFile[];
  readonly skillsFolder: string;
  /** Where the resident server is registered, on a host that can call one. */
  readonly serversFile: string | undefined;
}

/** A host that reads no project's hooks has only the user's location, whichever is `wanted`. */
export function locationOf(
  host: Host,
  wanted: Scope,
  workspace: Workspace,
  root = workspace.root,
): HookLocation {
  const wiring = host.wiring();
  const { user: { folder, movedBy }, resident, ownFiles = [] } = wiring;
  const scope = wiring.project ? wanted : "user";
  const paths = wiring[scope] ?? wiring.user;
  const movedTo = movedBy && workspace.env(movedBy.variable);
  const userFolder = movedTo
    ? absolute(absolute(workspace.cwd, movedTo), movedBy.path)
    : absolute(workspace.home, folder);
  const base = scope === "user" ? userFolder : root;
  const hooksFile = absolute(base, paths.hooks);
  const servers = resident?.servers[scope].replace(/^~/, () => movedTo ? "." : workspace.home);
  return {
    host,
    wiring,
    scope,
    workspace,
    root,
    userFolder,
    hooksFile,
    ownFiles: ownFiles.map((file) => ({ ...file, path: absolute(dirname(hooksFile), file.path) })),
    skillsFolder: absolute(base, paths.skills),
    serversFile: servers && absolute(base, servers),
  };
}

/** The location as its host is asked about it, before any file has been read. */
export function installationAt(location: HookLocation): Installation {
  const { scope, root, userFolder, hooksFile, workspace } = location;
  return {
    isProject: scope === "project",
    root,
    mainRoot: root,
    userFolder,
    hooksFile,
    handlers: [],
    env: (name) => workspace.env(name),
  };
}

/** Each file that holds the location's hooks, or can switch them off. */
export function filesDecidingHooks(location: HookLocation): string[] {
  const { wiring: { offSwitches, trust }, hooksFile, ownFiles, userFolder } = location;
  return [
    hooksFile,
    ...ownFiles.map(({ path }) => path),
    ...offSwitches?.(installationAt(location)).flatMap(({ files }) => files) ?? [],
    ...trust.file ? [absolute(userFolder, trust.file)] : [],
  ];
}

/** Whether the repository shows that the host is used there. */
export function showsSigns({ wiring, workspace: { disk }, root }: HookLocation): boolean {
  return wiring.signs.some((sign) => disk.exists(absolute(root, sign)));
}

/** Whether the user has the host. One that has never been started has no folder yet. */
export function isInstalled({ host, workspace, userFolder }: HookLocation): boolean {
  return workspace.disk.exists(userFolder) ||
    host.programs.some((program) => workspace.findProgram(program));
}
