import { childOf } from "../base/paths.ts";
import { type Fields, parseManifest } from "../tasks/data.ts";
import type { Workspace } from "../workspace/workspace.ts";

/** The fields of a JSON file. One that is absent or broken has none. */
export function manifestIn(workspace: Workspace, folder: string, name: string): Fields {
  const path = childOf(folder, name);
  return workspace.memo(`manifest:${path}`, () => parseManifest(workspace.disk.text(path)));
}
