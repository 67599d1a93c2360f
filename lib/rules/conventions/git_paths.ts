import { pathspec } from "../../shell/quote.ts";
import { seenFrom } from "../../base/paths.ts";
import type { Repository } from "../../workspace/repository.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { operandFor } from "./typed.ts";

/** A git command on exactly these paths, as typed in the caller's folder. */
export function gitOn(
  workspace: Workspace,
  { root }: Repository,
  command: readonly string[],
  paths: readonly string[],
): string[] {
  const isHere = root === workspace.repository?.root;
  const names = paths.map((path) => isHere ? operandFor(workspace, path) : seenFrom(root, path));
  const elsewhere = isHere ? [] : ["-C", operandFor(workspace, root)];
  return ["git", ...elsewhere, ...command, "--", ...names.map(pathspec)];
}
