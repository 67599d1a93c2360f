// Which files of a coming commit still hold the markers that a merge wrote.
import { childOf, seenFrom } from "../../base/paths.ts";
import type { VcsStep } from "../../effects/effect.ts";
import { reaches } from "../../effects/targets.ts";
import { git } from "../../git/git.ts";
import type { Repository } from "../../workspace/repository.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import type { Call } from "../call.ts";
import { stagedFiles } from "./staging.ts";

/** A line of `=` alone also underlines a heading, so only the outer markers count. */
const MARKER = "^(<{7,}|>{7,}) ";
/** The tree that git's merge wrote, markers and all. */
const MERGE_RESULT = "AUTO_MERGE";
const SIDES = ["HEAD", "MERGE_HEAD", "REBASE_HEAD", "CHERRY_PICK_HEAD", "refs/stash"];
const INDEX = "--cached";
/** Past this many, git searches the whole tree, and the command line stays short. */
const MAX_PATHSPECS = 200;

/** How many markers each of `paths` has in a revision, or in the index. */
async function markerCounts(
  version: string,
  paths: readonly string[],
  repository: Repository,
  workspace: Workspace,
): Promise<Map<string, number>> {
  if (paths.length === 0) return new Map();
  const { root } = repository;
  const pathspecs = paths.length > MAX_PATHSPECS
    ? []
    : paths.map((path) => `:(literal)${seenFrom(root, path)}`);
  const args = ["grep", "-cIzE", "--no-color", "-e", MARKER, version, "--", ...pathspecs];
  const output = await git(workspace, repository, args) ?? "";
  const prefix = version === INDEX ? "" : `${version}:`;
  return new Map(
    [...output.matchAll(/([^\0]+)\0(\d+)\n/gy)].map(([, name = "", count]) => [
      childOf(root, name.slice(prefix.length)),
      Number(count),
    ]),
  );
}

/** Whether the line may rewrite a file before it commits it. */
function mayBeResolvedFirst(path: string, commit: VcsStep, call: Call): boolean {
  const isEarlier = ({ index }: { index: number }): boolean => index < commit.by.index;
  return call.line.invocations.some((each) => each.code && isEarlier(each) && !each.wraps) ||
    call.effectsOf("change").some(({ by, how, target, recursive }) =>
      by && isEarlier(by) && how !== "create" &&
      (target.path === undefined || reaches(target, recursive, path))
    );
}

/** The files in which `commit` would record markers that neither side of the merge had. */
export async function committedMarkers(commit: VcsStep, call: Call): Promise<string[]> {
  const { workspace } = call;
  const repository = commit.repository!;
  const countsIn = (version: string, paths: readonly string[]): Promise<Map<string, number>> =>
    markerCounts(version, paths, repository, workspace);

  const files = (await stagedFiles(commit, call)).filter((file) => file.commit && !file.untracked);
  const staged = files.filter(({ takenBy }) => !takenBy).map(({ path }) => path);
  const committed = new Map<string, number>();
  for (const { path, takenBy } of files) {
    workspace.checkDeadline();
    if (!takenBy || mayBeResolvedFirst(path, commit, call)) continue;
    const markers = workspace.disk.text(path)?.match(new RegExp(MARKER, "gm"));
    if (markers) committed.set(path, markers.length);
  }
  const inIndex = await countsIn(INDEX, staged);
  for (const path of staged.filter((path) => inIndex.has(path))) {
    committed.set(path, inIndex.get(path)!);
  }

  const suspects = [...committed.keys()];
  if (suspects.length === 0) return [];
  const [hasResult, result, ...sides] = await Promise.all([
    git(workspace, repository, ["rev-parse", "--verify", "--quiet", MERGE_RESULT]),
    countsIn(MERGE_RESULT, suspects),
    ...SIDES.map((side) => countsIn(side, suspects)),
  ]);
  return suspects.filter((path) => {
    const legitimate = Math.max(...sides.map((side) => side.get(path) ?? 0));
    // Where git has recorded its result, markers that are not in it were typed on purpose.
    const areFromMerge = !hasResult || (result.get(path) ?? 0) > legitimate;
    return areFromMerge && committed.get(path)! > legitimate;
  });
}
