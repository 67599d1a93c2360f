import { basename } from "@std/path";
import { remember } from "../base/memo.ts";
import { textMatcher } from "../base/glob.ts";
import { seenFrom } from "../base/paths.ts";
import { tableOf } from "../base/text.ts";
import { gitCommand } from "../shell/git_command.ts";
import type { Input, Invocation } from "../shell/invocation.ts";
import { FD_OPTIONS, fdCommandAt } from "../shell/launchers/xargs.ts";
import { Options } from "../shell/options.ts";
import { isSilent, type Sources, textOf } from "../shell/output.ts";
import { literal, textsOf, type Word } from "../shell/word.ts";
import type { StatusEntry } from "../workspace/status.ts";
import type { Target } from "./effect.ts";
import { foundTargets } from "./find.ts";
import { pathspecTargets } from "./git/pathspecs.ts";
import { patternMatcher, searchOf } from "./search.ts";
import { targetsOf, type Whereabouts } from "./targets.ts";

type Lister = (invocation: Invocation, sources: Sources) => Target[] | undefined;

const MAX_FILTERS = 32;

function narrowed(targets: Target[], keeps: NonNullable<Target["select"]>): Target[] {
  return targets.map((target) => ({
    ...target,
    named: false,
    select: (path, isFolder) =>
      (target.select?.(path, isFolder) ?? path === target.path) && keeps(path, isFolder),
  }));
}

function beneath(
  roots: readonly Word[],
  by: Invocation,
  sources: Sources,
  keeps: NonNullable<Target["select"]>,
): Target[] {
  return (roots.length > 0 ? roots : [literal(".")]).flatMap((root) =>
    targetsOf(root, by, sources, true)
  )
    .map((target) => ({ ...target, named: false, select: target.select ?? keeps }));
}

function skipsHidden(by: Invocation, path: string): boolean {
  return !/(^|\/)\.[^/]/.test(seenFrom(by.cwd ?? "/", path));
}

const fromGit: Lister = (invocation, sources) => {
  const command = gitCommand(invocation);
  const options = new Options(
    command.args,
    "o|others m|modified d|deleted i|ignored x|exclude= X|exclude-from= diff-filter= cached|staged",
  );
  let state: ((entry: StatusEntry) => boolean) | undefined;
  let pathspecs = options.operands;
  if (command.subcommand === "ls-files") {
    const listsIgnored = options.has("ignored") || !options.has("exclude-standard");
    state = (entry) =>
      entry.ignored
        ? options.has("others") && listsIgnored
        : entry.untracked
        ? options.has("others") && !options.has("ignored")
        : options.has("modified")
        ? entry.unstaged
        : !options.has("others", "deleted", "ignored");
  } else if (command.subcommand === "diff" && options.has("name-only")) {
    const filter = options.value("diff-filter")?.text;
    state = (entry) =>
      !entry.untracked && !entry.ignored && filter !== "D" && (filter !== "U" || entry.conflicted);
    pathspecs = options.operands.slice(options.dashes ?? Infinity);
  } else return undefined;
  const isTracked = (path: string, isFolder: boolean): boolean =>
    !isFolder && !path.includes("/.git/");
  return pathspecTargets(pathspecs.length > 0 ? pathspecs : [literal(".")], invocation, sources)
    .map((target) => ({
      ...target,
      named: false,
      state,
      select: (path, isFolder) =>
        isTracked(path, isFolder) && (target.select?.(path, isFolder) ?? true),
    }));
};

const fromSearch: Lister = (invocation, sources) => {
  const search = searchOf(invocation);
  if (!search) return undefined;
  if (search.options.has("files-with-matches", "files-without-match", "files")) {
    return beneath(
      search.paths,
      invocation,
      sources,
      (path, isFolder) => !isFolder && search.covers(path),
    );
  }
  const upstream = search.paths.length === 0
    ? listedBy(invocation.stdin, invocation, sources)
    : undefined;
  const matches = patternMatcher(search);
  if (search.options.has("only-matching")) return undefined;
  if (!upstream || !matches) return upstream;
  const inverts = search.options.has("invert-match");
  // The lister may have printed the path with or without `./`, or in full.
  return narrowed(upstream, (path) => {
    const name = seenFrom(invocation.cwd ?? "/", path);
    return inverts ? !matches(name) : matches(name) || matches(`./${name}`);
  });
};

const fromFd: Lister = (invocation, sources) => {
  const end = fdCommandAt(invocation.args);
  const options = new Options(invocation.args.slice(0, end < 0 ? undefined : end), FD_OPTIONS);
  const [pattern, ...roots] = options.operands;
  const matches = pattern && options.has("glob")
    ? textMatcher(pattern.text)
    : patternMatcher({ patterns: pattern ? [pattern] : [], options });
  const extensions = textsOf(options.values("extension"));
  const type = options.value("type")?.text[0];
  return beneath(
    roots,
    invocation,
    sources,
    (path, isFolder) =>
      path !== invocation.cwd && type !== (isFolder ? "f" : "d") &&
      (options.has("hidden", "unrestricted") || skipsHidden(invocation, path)) &&
      (extensions.length === 0 || extensions.some((extension) => path.endsWith(`.${extension}`))) &&
      (!pattern || options.has("full-path") || (matches?.(basename(path)) ?? true)),
  );
};

const fromLs: Lister = (invocation, sources) => {
  const options = new Options(
    invocation.args,
    "a|A|all|almost-all d|directory I|ignore= hide= sort= w|width=",
  );
  if (options.has("l", "R")) return undefined;
  const operands = options.operands.length > 0 ? options.operands : [literal(".")];
  return operands.flatMap((word) => targetsOf(word, invocation, sources)).flatMap((target) => {
    const { disk } = sources.workspace;
    if (options.has("directory") || !target.path || target.select || !disk.isFolder(target.path)) {
      return [{ ...target, named: false }];
    }
    // Only the names are printed, so they are read from wherever the next command runs.
    return disk.list(target.path).filter(({ name }) =>
      options.has("almost-all") || !name.startsWith(".")
    )
      .flatMap(({ name }) => targetsOf(literal(name), invocation, sources))
      .map((child) => ({ ...child, named: false }));
  });
};

const listerOf = tableOf<Lister>(() => ({
  find: (invocation, sources) => foundTargets(invocation, "hand-on", sources),
  "fd fdfind": fromFd,
  ls: fromLs,
  git: fromGit,
  "grep egrep fgrep rg": fromSearch,
  "echo printf": (invocation, sources) =>
    invocation.args.slice(invocation.program === "printf" ? 1 : 0).flatMap((word) =>
      targetsOf(word, invocation, sources)
    ),
  // These pass on some or all of their input's lines, whole.
  "sort uniq head tail tee tac shuf tr": (invocation, sources) =>
    listedBy(invocation.stdin, invocation, sources),
}));

function spelledOut(input: Input, where: Whereabouts, sources: Sources): Target[] | undefined {
  const text = textOf(input, sources);
  return text?.split(/[\s\0]+/).concat(text.split(/\r?\n/).filter((line) => line.includes(" ")))
    .flatMap((name) => targetsOf(sources.line.holes.word(name), where, sources, false, 1))
    .map((target) => ({ ...target, named: false }));
}

const listed = new WeakMap<Input, Map<string | undefined, Target[] | undefined>>();
let openFilters = 0;

/** The paths that may come in on `input`, or nothing when that cannot be worked out. */
export function listedBy(input: Input, where: Whereabouts, sources: Sources): Target[] | undefined {
  if (input.kind !== "stream") return spelledOut(input, where, sources);
  if (openFilters > MAX_FILTERS) return undefined;
  if (!listed.has(input)) listed.set(input, new Map());
  return remember(listed.get(input)!, where.cwd, () => {
    openFilters++;
    try {
      const lists = input.stream.writers.filter((writer) => !isSilent(writer)).map((writer) => {
        const lister = writer.cwd === where.cwd ? listerOf(writer.program) : undefined;
        const alone: Input = { kind: "stream", stream: { ...input.stream, writers: [writer] } };
        return lister ? lister(writer, sources) : spelledOut(alone, where, sources);
      });
      return lists.every((list) => list !== undefined) ? lists.flat() : undefined;
    } finally {
      openFilters--;
    }
  });
}
