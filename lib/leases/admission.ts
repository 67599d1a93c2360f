import { InputError } from "../base/errors.ts";
import { childOf } from "../base/paths.ts";
import { excerpt } from "../base/text.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { contains, hasExtension, type NamesFiles, overlaps } from "./overlap.ts";
import { ancestorsOf, boundaryText, descendsFrom, isLive, type Job } from "./job.ts";

/** What is on the disk outranks what a name suggests: `Makefile`, or a folder `chart.js`. */
function filesIn({ disk, root }: Workspace): NamesFiles {
  return (spelling) => {
    const entry = disk.stat(childOf(root, spelling));
    return entry ? !entry.isDirectory : hasExtension(spelling);
  };
}

/** Refuses a child that could write what its parent cannot. */
export function checkWithin(child: Job, parent: Job): void {
  if (child.read_only) return;
  const limit = `its parent "${parent.id}", which may write ${boundaryText(parent)}`;
  const isBounded = parent.read_only || parent.write_paths.length > 0;
  if (isBounded && child.write_paths.length === 0) {
    throw new InputError(
      `Job "${child.id}" needs --write-paths or --read-only, to stay within ${limit}.`,
    );
  }
  const stray = child.write_paths.find((glob) =>
    (isBounded && !contains(parent.write_paths, glob)) || contains(parent.deny_paths, glob)
  );
  if (stray !== undefined) {
    throw new InputError(
      `Job "${child.id}" cannot have ${excerpt(stray)}: that is outside ${limit}.`,
    );
  }
}

/** Refuses a job that could write a path which a live lease outside its own line holds. */
export function checkUnclaimed(
  job: Job,
  jobs: readonly Job[],
  now: string,
  workspace: Workspace,
): void {
  const namesFiles = filesIn(workspace);
  const above = ancestorsOf(jobs, job);
  for (const other of jobs) {
    if (!isLive(other, now) || other.id === job.id || above.includes(other)) continue;
    for (const ours of job.write_paths) {
      // What one of them has carved out with a deny path is free for the other.
      const theirs = other.write_paths.find((glob) =>
        overlaps(ours, glob, namesFiles) && !contains(other.deny_paths, ours) &&
        !contains(job.deny_paths, glob)
      );
      if (theirs === undefined || descendsFrom(jobs, other, job.id)) continue;
      throw new InputError(
        `Job "${job.id}" cannot have ${excerpt(ours)}: it overlaps ${
          excerpt(theirs)
        }, which the live lease "${other.id}" holds. Choose other paths, or wait for that job to end.`,
      );
    }
  }
}
