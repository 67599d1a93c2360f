// The workspaces that this user has guarded, so that their trails can be found from any folder.
import { digest } from "../base/digest.ts";
import { attempt } from "../base/errors.ts";
import { isString } from "../base/shape.ts";
import { Store, storeFolder } from "../snapshots/store.ts";
import { Workspace } from "../workspace/workspace.ts";

function roots(workspace: Workspace): Store {
  return new Store(`${storeFolder(workspace)}/workspaces`);
}

/** Failing to record never changes a verdict. */
export function noteWorkspace(workspace: Workspace): void {
  attempt(() => {
    const [store, name] = [roots(workspace), digest(workspace.root)];
    if (store.info(name)) return;
    store.prepare();
    store.writeJson(name, workspace.root);
  });
}

/** `here`, and then each other one that still exists. Worktrees share a trail, and count as one. */
export function guardedWorkspaces(here: Workspace): Workspace[] {
  const store = roots(here);
  const others = store.list(".").flatMap((name) => store.readJson(name, isString) ?? [])
    .filter((root) => here.disk.isFolder(root)).map((root) => new Workspace(root));
  const all = [here, ...others];
  const folders = all.map(({ stateDir }) => stateDir);
  return all.filter(({ stateDir }, index) => folders.indexOf(stateDir) === index);
}
