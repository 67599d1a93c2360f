import { absolute } from "../base/paths.ts";
import type { Host } from "../hosts/host.ts";
import type { Wiring } from "../hosts/wiring.ts";
import type { Workspace } from "../workspace/workspace.ts";

export type Scope = "project" | "user";

/** Where one host is wired: in this repository, or for all of the user's. */
export interface Site {
  readonly host: Host;
  readonly wiring: Wiring;
  readonly scope: Scope;
  readonly workspace: Workspace;
  /** The user's folder for this host, whatever the scope. */
  readonly userFolder: string;
  readonly hooksFile: string;
  readonly skillsFolder: string;
  /** Where the resident server is registered, on a host that can call one. */
  readonly serversFile: string | undefined;
}

export function siteOf(host: Host, scope: Scope, workspace: Workspace): Site {
  const wiring = host.wiring();
  const { user, resident } = wiring;
  const moved = user.movedBy && workspace.env(user.movedBy[0]);
  const userFolder = moved
    ? absolute(absolute(workspace.cwd, moved), user.movedBy![1])
    : absolute(workspace.home, user.folder);
  const base = scope === "user" ? userFolder : workspace.root;
  const servers = resident?.servers[scope].replace(/^~/, () => moved ? "." : workspace.home);
  return {
    host,
    wiring,
    scope,
    workspace,
    userFolder,
    hooksFile: absolute(base, wiring[scope].hooks),
    skillsFolder: absolute(base, wiring[scope].skills),
    serversFile: servers && absolute(base, servers),
  };
}

/** Whether the repository, or the user's home, shows that the host is used. */
export function showsSigns(
  { wiring, scope, workspace: { disk, root }, userFolder }: Site,
): boolean {
  if (scope === "user") return disk.exists(userFolder);
  return wiring.signs.some((sign) => disk.exists(absolute(root, sign)));
}
