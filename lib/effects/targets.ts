import { remember } from "../base/memo.ts";
import { escapeGlob, type Matcher, pathMatcher, unescapeGlob } from "../base/glob.ts";
import { MAX_PATH_LENGTH } from "../base/limits.ts";
import {
  absoluteGlob,
  ancestry,
  anchored,
  isRooted,
  isSamePath,
  isWithin,
  mountedPath,
} from "../base/paths.ts";
import { comparable, namesIgnoreCase } from "../base/platform.ts";
import type { Invocation } from "../shell/invocation.ts";
import type { Sources } from "../shell/output.ts";
import { HOLES, isOneHole, shown, startsUnknown, type Word } from "../shell/word.ts";
import type { Target } from "./effect.ts";
import { listedBy } from "./listings.ts";

/** Where an operand is read: an invocation, or git after its `-C`. */
export type Whereabouts = Pick<Invocation, "cwd" | "place"> & { readonly script?: string };

const MAX_CHOICE_DEPTH = 4;

function globbed(
  typed: string,
  cwd: string,
  dotFiles: boolean,
  follow: boolean,
  sources: Sources,
): Target[] {
  const { disk } = sources.workspace;
  const glob = mountedPath(typed, true) ?? typed;
  const paths = glob.length > MAX_PATH_LENGTH ? undefined : disk.glob(cwd, glob, dotFiles);
  if (!paths) return [{ path: undefined, shown: typed, named: false }];
  let matches: Matcher | undefined;
  const pattern = (path: string): boolean =>
    (matches ??= pathMatcher(absoluteGlob(cwd, glob), namesIgnoreCase()))(path);
  // With no match the shell passes the pattern on, and it still says which tree was meant.
  return (paths.length > 0 ? paths : [unescapeGlob(glob)])
    .map((path) => ({ path: disk.locate(cwd, path, follow), shown: typed, named: false, pattern }));
}

function unknownTargets(
  word: Word,
  where: Whereabouts,
  follow: boolean,
  sources: Sources,
  depth: number,
): Target[] {
  const { holes } = sources.line;
  const unknown = [{ path: undefined, shown: shown(word), named: false }];
  const alternatives = holes.alternatives(word);
  if (alternatives) {
    if (depth > MAX_CHOICE_DEPTH || (depth > 0 && alternatives.length > 16)) return unknown;
    return alternatives.flatMap((each) => targetsOf(each, where, sources, follow, depth + 1));
  }
  const origin = word.origins[0]!;
  if (origin.kind === "process") return [];
  if (origin.kind === "output" && isOneHole(word.text.replace(/^\.\/|\/$/g, ""))) {
    return listedBy(origin.input, where, sources) ?? unknown;
  }
  // An unknown start could be any folder. Further in, an unknown part matches any name.
  if (startsUnknown(word.text) && origin.kind !== "match" && origin.kind !== "number") {
    return unknown;
  }
  let isExact = true;
  const glob = (word.glob ?? escapeGlob(word.text)).replace(HOLES, (hole) => {
    const part = holes.originOf(hole);
    isExact &&= part.kind === "match";
    return part.kind === "match" ? part.glob : part.kind === "number" ? "[0-9]*" : "*";
  });
  if (where.cwd === undefined && !isRooted(unescapeGlob(glob))) return unknown;
  const targets = globbed(glob, where.cwd ?? "/", !isExact, follow, sources);
  return targets.map((target) => ({ ...target, shown: shown(word) }));
}

/** Off Windows `C:\x` is on a mounted drive, unless a mistake has left a file of that very name. */
function pathMeant(text: string, { cwd = "/" }: Whereabouts, { workspace }: Sources): string {
  const mounted = mountedPath(text);
  return mounted && !workspace.disk.exists(anchored(cwd, text)) ? mounted : text;
}

/** The paths that an operand stands for. With `follow`, a final link leads to what it names. */
export function targetsOf(
  word: Word,
  where: Whereabouts,
  sources: Sources,
  follow = false,
  depth = 0,
): Target[] {
  sources.workspace.checkDeadline();
  if (word.text === "" || where.place === "throwaway") return [];
  if (word.text.length > MAX_PATH_LENGTH && !word.glob && word.known) return [];
  if (where.place === "remote") {
    return [{ path: undefined, shown: shown(word), named: !word.glob, remote: true }];
  }
  if (!word.known) return unknownTargets(word, where, follow, sources, depth);
  const { disk } = sources.workspace;
  const name = pathMeant(word.text, where, sources);
  const cwd = where.cwd ?? (isRooted(name) ? "/" : undefined);
  if (cwd === undefined) return [{ path: undefined, shown: word.text, named: !word.glob }];
  // A pattern that matches nothing is passed on as it is, which matters for a name like `[id]`.
  if (word.glob && !disk.exists(disk.locate(cwd, name, false))) {
    return globbed(word.glob, cwd, false, follow, sources);
  }
  return [{ path: disk.locate(cwd, name, follow), shown: word.text, named: true }];
}

/** Whether a file, or an opaque folder, is one of those that `target` stands for. */
export function reaches(
  target: Target,
  recursive: boolean,
  path: string,
  isFolder = false,
): boolean {
  const { path: root, select } = target;
  if (root === undefined || !isWithin(path, root)) return false;
  if (!select) return recursive || isSamePath(path, root);
  if (!recursive) return select(path, isFolder);
  return ancestry(path).some((step) =>
    isWithin(step, root) && select(step, isFolder || step !== path)
  );
}

const byPath = new WeakMap<readonly Target[], Map<string | undefined, Target[]>>();

function grouped(targets: readonly Target[]): Map<string | undefined, Target[]> {
  return remember(
    byPath,
    targets,
    () => Map.groupBy(targets, ({ path }) => path && comparable(path)),
  );
}

/** The targets at or above `path`, which alone can reach it. A glob may have made thousands. */
export function targetsAround(targets: readonly Target[], path: string): Target[] {
  return ancestry(comparable(path)).flatMap((folder) => grouped(targets).get(folder) ?? []);
}

/** Whether `path` is one of those that `targets` stand for, or lies beneath one. */
export function anyReaches(targets: readonly Target[], path: string): boolean {
  return targetsAround(targets, path).some((target) => reaches(target, true, path));
}

export function hasUnknownTarget(targets: readonly Target[]): boolean {
  return grouped(targets).has(undefined);
}
