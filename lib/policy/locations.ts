import { absolute } from "../base/paths.ts";
import { onWindows } from "../base/platform.ts";
import { folderNamedBy } from "../workspace/folders.ts";
import type { Workspace } from "../workspace/workspace.ts";

/** The layers that lie outside every workspace, outermost first. */
export const OUTER_LAYERS = ["organisation", "user"] as const;

export type OuterLayerName = typeof OUTER_LAYERS[number];

/** The folder of a layer's files. It need not exist. */
export function layerFolder(workspace: Workspace, layer: OuterLayerName): string {
  if (layer === "user") {
    const base = folderNamedBy(workspace, onWindows() ? "APPDATA" : "XDG_CONFIG_HOME");
    return absolute(base ?? `${workspace.home}/.config`, "magus");
  }
  const standard = onWindows()
    ? `${folderNamedBy(workspace, "ProgramData") ?? "C:/ProgramData"}/magus`
    : "/etc/magus";
  // The variable can supply a policy where there is none, and never replaces an installed one.
  const trial = folderNamedBy(workspace, "MAGUS_ORGANISATION_DIR");
  return trial && !workspace.disk.exists(standard) ? trial : standard;
}

/** The folder that an `in` names: the main worktree, so that it holds for the others too. */
export function repositoryFolder({ repository, root }: Workspace): string {
  return repository?.commonDir.match(/^(.+)\/\.git$/)?.[1] ?? root;
}

/** A path as a policy file would spell it. */
export function portablePath({ home }: Workspace, path: string): string {
  return path.startsWith(`${home}/`) ? `~${path.slice(home.length)}` : path;
}
