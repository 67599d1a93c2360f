// A line that removes or reverts a `.gitignore` changes what a later `git clean` takes.
import { dirname } from "@std/path";
import { whenReady } from "../base/deferred.ts";
import { ignoreRules } from "../base/ignore.ts";
import { ancestry, childOf, isWithin, seenFrom } from "../base/paths.ts";
import type { Change, Takes, Target } from "../effects/effect.ts";
import { anyReaches, reaches } from "../effects/targets.ts";
import type { Invocation } from "../shell/invocation.ts";
import { git } from "../git/git.ts";
import type { Repository } from "../workspace/repository.ts";
import { type StatusEntry, statusWithin } from "../git/status.ts";
import type { Assessment } from "./assessment.ts";
import { anyCovers, isTaken } from "./timeline.ts";

/** An earlier git command that puts files back as they are in `revision`, or else in HEAD. */
interface Rewind {
  readonly targets: readonly Target[];
  readonly takes: Takes;
  readonly revision?: string;
}

function losesRules({ how, removes }: Change): boolean {
  return removes ?? !["create", "edit", "mode", "remove-empty", "git"].includes(how);
}

function rewindsBefore(by: Invocation, repository: Repository, { timeline }: Assessment): Rewind[] {
  const steps = timeline.stepsBefore(by, repository).flatMap(
    ({ step, targets, takes, names }): Rewind[] => {
      if (step === "switch") return [{ targets, takes: {}, revision: names[0] }];
      return step === "stash" ? [{ targets, takes }] : [];
    },
  );
  return [...timeline.discardsBefore(by), ...steps];
}

/** Whether the line has done anything by then that could change what is ignored. */
export function mayChangeRules(
  by: Invocation,
  repository: Repository,
  assessment: Assessment,
): boolean {
  return assessment.timeline.changesBefore(by).some(losesRules) ||
    rewindsBefore(by, repository, assessment).length > 0;
}

/** The texts that an ignore file may have instead of its own by the time `by` runs. */
async function laterTexts(
  file: string,
  by: Invocation,
  repository: Repository,
  assessment: Assessment,
): Promise<string[]> {
  const { workspace, timeline } = assessment;
  const isLost = timeline.changesBefore(by).some((change) =>
    losesRules(change) && reaches(change.target, change.recursive, file)
  );
  if (isLost) return [""];
  const texts: string[] = [];
  for (const { targets, takes, revision } of rewindsBefore(by, repository, assessment)) {
    if (isWithin(file, repository.commonDir)) break;
    if (!anyReaches(targets, file)) continue;
    const entries = await statusWithin(workspace, repository, [file]) ?? [];
    const isReverted = entries.some((entry) => isTaken(entry, takes) && anyCovers(targets, entry));
    // With no entry it is committed as it is, so only another commit changes it.
    if (!isReverted && (revision === undefined || entries.length > 0)) continue;
    const commit = revision === "-" ? "@{-1}" : revision ?? "HEAD";
    const ask = (object: string): Promise<string | undefined> =>
      git(workspace, repository, ["cat-file", "-p", "--end-of-options", object]);
    const text = await ask(`${commit}:${seenFrom(repository.root, file)}`);
    // A branch that does not exist yet starts with the files as they are.
    if (text !== undefined || await ask(commit) !== undefined) texts.push(text ?? "");
  }
  return texts;
}

/** Those of the ignored `entries` that git may no longer ignore by the time `by` runs. */
export async function exposedEntries(
  entries: readonly StatusEntry[],
  by: Invocation,
  repository: Repository,
  assessment: Assessment,
): Promise<Set<StatusEntry>> {
  const { root, commonDir } = repository;
  const { disk } = assessment.workspace;
  const folders = new Set(
    entries.flatMap(({ path }) => ancestry(dirname(path))).filter((folder) =>
      isWithin(folder, root)
    ),
  );
  const ignoreFiles = [...folders].map((folder) => ({
    folder,
    file: childOf(folder, ".gitignore"),
  }))
    .concat({ folder: root, file: `${commonDir}/info/exclude` });

  const exposed = new Set<StatusEntry>();
  for (const { folder, file } of ignoreFiles) {
    const text = disk.text(file);
    if (text === undefined) continue;
    for (const later of await laterTexts(file, by, repository, assessment)) {
      const [before, after] = await whenReady(() =>
        [ignoreRules(text), ignoreRules(later)] as const
      );
      for (const entry of entries.filter(({ path }) => isWithin(dirname(path), folder))) {
        const name = seenFrom(folder, entry.path) + (entry.folder ? "/" : "");
        if (before.ignores(name) && !after.ignores(name)) exposed.add(entry);
      }
    }
  }
  return exposed;
}
