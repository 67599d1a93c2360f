import { fnmatchMatcher } from "../../base/glob.ts";
import { absolute, isWithin } from "../../base/paths.ts";
import { gitCommand } from "./command.ts";
import type { Invocation } from "../../shell/invocation.ts";
import type { Sources } from "../../shell/output.ts";
import type { Word } from "../../shell/word.ts";
import type { Repository } from "../../workspace/repository.ts";
import type { Target } from "../../effects/effect.ts";
import { reaches, targetsOf } from "../../effects/targets.ts";

const MAGIC = /^:(?:\(([^)]*)\)|([/!^]*):?)/;

/** The repository that a git invocation acts on, when magus can find it. */
export function repositoryOf(
  invocation: Invocation,
  { workspace }: Sources,
): Repository | undefined {
  const { cwd } = gitCommand(invocation);
  return cwd === undefined ? undefined : workspace.repositoryAt(workspace.disk.real(cwd));
}

function matching(word: Word, invocation: Invocation, sources: Sources): Target[] {
  const { disk } = sources.workspace;
  const { cwd } = gitCommand(invocation);
  const [magic = "", long = "", short = ""] = MAGIC.exec(word.text) ?? [];
  const base = /top|\//.test(long + short) ? repositoryOf(invocation, sources)?.root : cwd;
  const where = { cwd: base, place: invocation.place };
  const pattern = word.text.slice(magic.length) || ".";
  const isPattern = word.known && /[*?[]/.test(pattern) && !long.includes("literal");
  if (!isPattern || base === undefined) {
    return targetsOf(magic ? sources.line.holes.word(pattern) : word, where, sources);
  }
  if (word.glob && disk.glob(base, word.glob)?.length) return targetsOf(word, where, sources);
  // git matches a pattern that reaches it at any depth, and a folder that matches brings its files.
  const full = absolute(disk.real(base), pattern);
  const matches = fnmatchMatcher(full.replaceAll("**/", "*"), long.includes("icase"));
  const path = full.replace(/\/[^/]*[*?[][^]*/, "") || "/";
  return [{
    path,
    shown: word.text,
    named: false,
    select: (candidate) => matches(candidate) || isWithin(candidate, full),
  }];
}

/** Whether a pathspec means the whole work tree in a way that its targets' paths do not show. */
function spellsWholeTree({ text }: Word, invocation: Invocation, sources: Sources): boolean {
  const root = repositoryOf(invocation, sources)?.root;
  if (root === undefined) return [".", "./", "*", ":/"].includes(text);
  return text === "*" && gitCommand(invocation).cwd === root;
}

/** The paths that git's pathspecs stand for. Each reaches into folders. */
export function pathspecTargets(
  pathspecs: readonly Word[],
  invocation: Invocation,
  sources: Sources,
): Target[] {
  const isExclusion = ({ text }: Word): boolean => /^:(\/?[!^]|\([^)]*exclude)/.test(text);
  const resolve = (words: readonly Word[]): Target[] =>
    words.flatMap((word) => {
      const wholeTree = spellsWholeTree(word, invocation, sources);
      return matching(word, invocation, sources).map((target) => ({ ...target, wholeTree }));
    });
  const included = pathspecs.filter((word) => !isExclusion(word));
  const excluded = resolve(pathspecs.filter(isExclusion));
  const targets = resolve(
    included.length > 0 || pathspecs.length === 0 ? included : [sources.line.holes.word(".")],
  );
  if (excluded.length === 0) return targets;
  return targets.map((target) => ({
    ...target,
    named: false,
    select: (path, isFolder) =>
      !isFolder && reaches(target, true, path) &&
      !excluded.some((exclusion) => reaches(exclusion, true, path)),
  }));
}
