// `grep` and its kin.
import { basename } from "@std/path";
import { fnmatchMatcher, pathMatcher } from "../base/glob.ts";
import { ancestry, isBeneath, seenFrom } from "../base/paths.ts";
import { tableOf, words } from "../base/text.ts";
import type { Target } from "../effects/effect.ts";
import { beneath, listedBy, narrowed } from "../effects/listings.ts";
import { patternMatcher, type Search, searchOf } from "../effects/search.ts";
import type { OptionName, Options } from "../shell/options.ts";
import type { Sources } from "../shell/output.ts";
import type { Run } from "../shell/program.ts";
import { literal, textsOf, type Word } from "../shell/word.ts";
import { isListedIn } from "../workspace/ignore_files.ts";
import { type Declaration, program } from "./declaration.ts";

export const SHARED_OPTIONS =
  `e|regexp= f|file= m|max-count= A|after-context= B|before-context= C|context=
  color|colour=? q|quiet c|count l|files-with-matches files-without-match o|only-matching v|invert-match
  i|ignore-case F|fixed-strings w|word-regexp x|line-regexp no-filename`;
type SharedName = OptionName<typeof SHARED_OPTIONS>;

const GREP_OPTIONS = `${SHARED_OPTIONS} r|R|dereference-recursive|recursive L|files-without-match
  d|directories= D|devices= include= exclude= exclude-dir= exclude-from= label= binary binary-files=
  group-separator= E|extended-regexp P|perl-regexp V|version silent|quiet z|null-data h|no-filename` as const;

const RIPGREP_OPTIONS = `${SHARED_OPTIONS} g|iglob|glob= t|type= T|type-not= r|replace= j|threads=
  M|max-columns= E|encoding= d|max-depth= max-filesize= sort= sortr= type-add= pre= ignore-file= color=
  colors= engine= pre-glob= context-separator= field-match-separator= path-separator= type-clear=
  .|hidden u|unrestricted no-ignore no-ignore-vcs count-matches|count files V|version h|help
  I|no-filename S|smart-case U|multiline passthrough|passthru` as const;

/** A pattern made of these alone can match nothing past a variable's name. */
const LINE_START = String.raw`\^(?:\(export \)\?|\\s\*)?`;
const NAME_CHARACTER = String.raw`(?:\[\^#?=#?\]|\[[\w-]+\]|\\w|\w|[(|)])`;
const REPEAT = String.raw`(?:[*+]|\\\+|\[[\w-]+\][*+])`;
const NAMES_ONLY = `^${LINE_START}${NAME_CHARACTER}+${REPEAT}*=?$`;

/** The endings of ripgrep's file types, where they are more than the type's name. */
const endingsOfType = tableOf(() => ({
  yaml: "yaml yml",
  config: "cfg conf config ini",
  sh: "sh bash zsh env bashrc zshrc profile",
  ts: "ts tsx mts cts",
  js: "js jsx mjs cjs vue",
  rust: "rs",
  python: "py",
  ruby: "rb",
  markdown: "md",
}));

function isOfType(path: string, type: string): boolean {
  const endings = words(endingsOfType(type) ?? type);
  return type === "all" || endings.some((ending) => path.endsWith(`.${ending}`));
}

function matchesAny(globs: readonly Word[], name: string): boolean {
  return globs.some(({ text }) => fnmatchMatcher(text.replace(/\/$/, ""))(name));
}

/** The folders between `root` and the file at `path`. */
function foldersBetween(root: string, path: string): string[] {
  return ancestry(path).slice(1).filter((folder) => isBeneath(folder, root));
}

/** What the last of ripgrep's globs that matches `path` says of it. With no slash, one tests a name. */
function isWanted(globs: readonly string[], path: string, cwd: string): boolean | undefined {
  const last = globs.findLast((glob) => {
    const pattern = glob.replace(/^!|\/$/g, "");
    if (!pattern.includes("/")) return pathMatcher(pattern)(basename(path));
    return pathMatcher(pattern.replace(/^\//, ""))(seenFrom(cwd, path).replace(/^\//, ""));
  });
  return last === undefined ? undefined : !last.startsWith("!");
}

function contextOf(options: Options<SharedName>): Search["context"] {
  const lines = (name: SharedName): number | undefined => {
    const given = options.value(name);
    return given && (given.known ? Number(given.text) : Infinity);
  };
  // `-3` is short for `-C 3`.
  const digits = options.names.filter((name) => /^\d$/.test(name)).join("");
  const around = lines("context") ?? Number(digits);
  return { before: lines("before-context") ?? around, after: lines("after-context") ?? around };
}

const WHOLE_FILE: Search["context"] = { before: Infinity, after: Infinity };

function wholeOf(options: Options<SharedName>): Search["whole"] {
  if (options.has("line-regexp")) return "line";
  return options.has("word-regexp") ? "word" : undefined;
}

/** `args` with more options at their end, or before a `--`. */
function withOptions(args: readonly Word[], options: readonly string[]): Word[] {
  const dashes = args.findIndex(({ text }) => text === "--");
  const end = dashes < 0 ? args.length : dashes;
  return [...args.slice(0, end), ...options.map(literal), ...args.slice(end)];
}

function printedBy(options: Options<SharedName>): Search["prints"] {
  if (options.has("quiet", "count")) return "summary";
  return options.has("files-with-matches", "files-without-match") ? "names" : "lines";
}

/** What all these programs read alike. With `listsFiles` there is no pattern. */
export function sharedSearch(
  options: Options<SharedName>,
  listsFiles = false,
): Omit<Search, "recursive" | "covers"> {
  const hasPatternOperand = !listsFiles && !options.has("regexp") && !options.value("file");
  const patterns = hasPatternOperand ? options.operands.slice(0, 1) : options.values("regexp");
  const onlyMatching = options.has("only-matching");
  return {
    patterns,
    patternsInFile: options.value("file") !== undefined,
    fixed: options.has("fixed-strings"),
    ignoresCase: options.has("ignore-case"),
    paths: options.operands.slice(hasPatternOperand ? 1 : 0),
    prints: listsFiles ? "names" : printedBy(options),
    inverts: options.has("invert-match", "files-without-match"),
    onlyMatching,
    namesFiles: !options.has("no-filename"),
    whole: wholeOf(options),
    context: contextOf(options),
    hidesValues: () =>
      onlyMatching &&
      patterns.every(({ text }) => text.length < 100 && new RegExp(NAMES_ONLY).test(text)),
  };
}

type GrepRun = Run<OptionName<typeof GREP_OPTIONS>>;

function grepCovers({ options }: GrepRun, path: string, root: string): boolean {
  const includes = options.values("include");
  const isExcluded = (folder: string): boolean =>
    matchesAny(options.values("exclude-dir"), basename(folder));
  return (includes.length === 0 || matchesAny(includes, basename(path))) &&
    !matchesAny(options.values("exclude"), basename(path)) &&
    !foldersBetween(root, path).some(isExcluded);
}

function grepSearch(run: GrepRun, assumed: "basic" | "extended" | "fixed"): Search {
  const { options, args } = run;
  const shared = sharedSearch(options);
  const includes = textsOf(options.values("include"));
  const isExtended = assumed === "extended" || options.has("extended-regexp");
  const posix = isExtended ? "extended" : "basic";
  return {
    ...shared,
    fixed: shared.fixed || assumed === "fixed",
    posix: options.has("perl-regexp") ? undefined : posix,
    context: options.has("null-data") ? WHOLE_FILE : shared.context,
    recursive: options.has("recursive") || options.value("directories")?.text === "recurse",
    covers: (path, root) => grepCovers(run, path, root),
    without: (files) => withOptions(args, files.map((file) => `--exclude=${basename(file)}`)),
    asGitGrep: () => ({
      includes,
      excludedFolders: textsOf(options.values("exclude-dir")),
      flags: [
        ...(["i", "w", "l", "E", "F"] as const).filter((name) => options.has(name))
          .map((name) => `-${name}`),
        ...(["after-context", "before-context", "context"] as const).flatMap((name) =>
          options.values(name).map(({ text }) => `--${name}=${text}`)
        ),
      ],
    }),
  };
}

/** How ripgrep or one of its kin is told to choose files. */
interface Walk {
  readonly seesHidden: boolean;
  /** The ignore files that it obeys. */
  readonly obeys: readonly string[];
  readonly smartCase: boolean;
  readonly globs?: readonly string[];
  readonly types?: readonly string[];
  readonly listsFiles?: boolean;
}

/** ripgrep and its kin walk the folder unless they are fed. A glob overrides their other rules. */
function walkingSearch({ invocation, options }: Run<SharedName>, walk: Walk): Search {
  const { stdin, cwd = "/" } = invocation;
  const { seesHidden, obeys, globs = [], types = [] } = walk;
  const shared = sharedSearch(options, walk.listsFiles);
  const isVisible = (path: string): boolean => seesHidden || !basename(path).startsWith(".");
  const isChosen = (path: string): boolean => {
    if (globs.some((glob) => !glob.startsWith("!"))) return false;
    return types.length > 0 ? types.some((type) => isOfType(path, type)) : isVisible(path);
  };
  const isLowerCase = shared.patterns.every(({ text }) => !/(?<!\\)[A-Z]/.test(text));
  return {
    ...shared,
    ignoresCase: shared.ignoresCase || (walk.smartCase && isLowerCase),
    recursive: shared.paths.length > 0 || stdin.kind === "inherited" || stdin.kind === "closed",
    covers: (path, root) =>
      (isWanted(globs, path, cwd) ?? isChosen(path)) &&
      foldersBetween(root, path).every((each) => isWanted(globs, each, cwd) ?? isVisible(each)),
    skips: (path, root, workspace) =>
      [path, ...foldersBetween(root, path)].some((each) =>
        !isWanted(globs, each, cwd) && isListedIn(obeys, each, workspace)
      ),
  };
}

function ripgrepSearch(run: Run<OptionName<typeof RIPGREP_OPTIONS>>): Search {
  const { options, args } = run;
  const ofGit = options.has("no-ignore-vcs") ? [] : [".gitignore"];
  const search = walkingSearch(run, {
    seesHidden: options.has("hidden") || options.count("unrestricted") > 1,
    obeys: options.has("no-ignore", "unrestricted") ? [] : [...ofGit, ".ignore", ".rgignore"],
    smartCase: options.has("smart-case"),
    globs: textsOf(options.values("glob")),
    types: textsOf(options.values("type")),
    listsFiles: options.has("files"),
  });
  return {
    ...search,
    multiline: options.has("multiline"),
    context: options.has("passthru") ? WHOLE_FILE : search.context,
    without: (files) => withOptions(args, files.flatMap((file) => ["-g", `!${basename(file)}`])),
  };
}

/** The files that a search names, or the paths that it lets through as a filter. */
function listedBySearch({ invocation }: Run<never>, sources: Sources): Target[] | undefined {
  const search = searchOf(invocation)!;
  if (search.prints === "names") {
    return beneath(
      search.paths,
      invocation,
      sources,
      (path, isFolder, root) => !isFolder && (path === root || search.covers(path, root)),
    );
  }
  if (search.onlyMatching || search.paths.length > 0) return undefined;
  const upstream = listedBy(invocation.stdin, invocation, sources);
  const matches = patternMatcher(search);
  if (!upstream || !matches) return upstream;
  // The lister may have printed the path with or without `./`.
  return narrowed(upstream, (path) => {
    const name = seenFrom(invocation.cwd ?? "/", path);
    return search.inverts ? !matches(name) : matches(name) || matches(`./${name}`);
  });
}

const GREP = {
  options: GREP_OPTIONS,
  abbreviates: true,
  noHiddenWrites: true,
  takesText: true,
  trimsOutput: true,
  stopsReading: ["quiet", "max-count"],
  lists: listedBySearch,
} as const;

export const SEARCH: readonly Declaration[] = [
  program({ ...GREP, names: "egrep", searches: (run) => grepSearch(run, "extended") }),
  program({ ...GREP, names: "fgrep", searches: (run) => grepSearch(run, "fixed") }),
  program({
    ...GREP,
    names: "grep zgrep",
    aliases: "ggrep",
    searches: (run) => grepSearch(run, "basic"),
    examples: {
      "grep URL .env": "secret-read",
      "grep -c URL .env": "pass",
      "grep -rl app src | xargs rm": "delete-work",
    },
  }),
  program({
    names: "rg",
    options: RIPGREP_OPTIONS,
    noHiddenWrites: (options) => !options.has("pre"),
    takesText: true,
    searches: ripgrepSearch,
    lists: listedBySearch,
    examples: { "rg -uu DATABASE_URL": "secret-read", "rg DATABASE_URL": "pass" },
  }),
  program({
    names: "ag ack",
    options:
      `${SHARED_OPTIONS} f G|file-search-regex= ignore= ignore-dir= depth= hidden u|unrestricted
      L|files-without-matches|files-without-match p|path-to-ignore=`,
    noHiddenWrites: true,
    takesText: true,
    searches: (run) =>
      walkingSearch(run, {
        seesHidden: run.options.has("hidden", "unrestricted"),
        obeys: run.options.has("unrestricted") ? [] : [".gitignore", ".ignore"],
        smartCase: true,
      }),
    lists: listedBySearch,
    examples: { "ag URL .env": "secret-read" },
  }),
];
