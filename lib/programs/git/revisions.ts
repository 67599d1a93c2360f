import type { Options } from "../../shell/options.ts";
import type { Word } from "../../shell/word.ts";
import { readRef } from "../../workspace/repository.ts";
import type { GitAnalysis } from "./analysis.ts";

function isRevision(word: Word, git: GitAnalysis): boolean {
  const { workspace: { disk } } = git.sources;
  const { repository } = git;
  if (/^(-|@|\w*HEAD)$|[~^]|@\{/.test(word.text)) return true;
  if (
    repository &&
    ["heads", "tags", "remotes"].some((kind) =>
      readRef(disk, repository, `refs/${kind}/${word.text}`)
    )
  ) return true;
  const targets = git.targets([word]);
  // What cannot be looked up is taken for a branch, unless it could only be a path.
  if (targets.some(({ path }) => path === undefined)) {
    return !/^\.|\*|\.[a-z]{1,4}$|\/$/.test(word.text);
  }
  return targets.every(({ path, named }) => named && !disk.exists(path!));
}

/** Tells the commit from the paths, in a command that takes one and then the other. */
export function revisionAndPaths(
  options: Options<never>,
  git: GitAnalysis,
): [Word | undefined, Word[]] {
  const { operands, dashes } = options;
  const hasRevision = dashes === undefined
    ? operands[0] !== undefined && isRevision(operands[0], git)
    : dashes > 0;
  return hasRevision ? [operands[0], operands.slice(1)] : [undefined, operands];
}
