// `grep` and its kin.
import { basename } from "@std/path";
import { type Matcher, pathMatcher } from "../base/glob.ts";
import { seenFrom } from "../base/paths.ts";
import type { Target } from "../effects/effect.ts";
import { beneath, listedBy, narrowed } from "../effects/listings.ts";
import { patternMatcher, type Search, searchOf } from "../effects/search.ts";
import type { OptionName, Options } from "../shell/options.ts";
import type { Sources } from "../shell/output.ts";
import type { Run } from "../shell/program.ts";
import { textsOf } from "../shell/word.ts";
import { type Declaration, program } from "./declaration.ts";

const SHARED_OPTIONS = `e|regexp= f|file= m|max-count= A|after-context= B|before-context= C|context=
  color|colour=? q|quiet c|count l|files-with-matches files-without-match o|only-matching v|invert-match
  i|ignore-case F|fixed-strings w|word-regexp x|line-regexp`;
type SharedName = OptionName<typeof SHARED_OPTIONS>;

const GREP_OPTIONS = `${SHARED_OPTIONS} r|R|dereference-recursive|recursive L|files-without-match
  d|directories= D|devices= include= exclude= exclude-dir= exclude-from= label= binary binary-files=
  group-separator= E|extended-regexp P|perl-regexp V|version silent|quiet` as const;

const RIPGREP_OPTIONS = `${SHARED_OPTIONS} g|iglob|glob= t|type= T|type-not= r|replace= j|threads=
  M|max-columns= E|encoding= d|max-depth= max-filesize= sort= sortr= type-add= pre= ignore-file= color=
  colors= engine= pre-glob= context-separator= field-match-separator= path-separator= type-clear=
  .|hidden u|unrestricted no-ignore no-ignore-vcs count-matches|count files V|version h|help` as const;

/** A pattern made of these alone can match nothing past a variable's name. */
const LINE_START = String.raw`\^(?:\(export \)\?|\\s\*)?`;
const NAME_CHARACTER = String.raw`(?:\[\^#?=#?\]|\[[\w-]+\]|\\w|\w|[(|)])`;
const REPEAT = String.raw`(?:[*+]|\\\+|\[[\w-]+\][*+])`;
const NAMES_ONLY = `^${LINE_START}${NAME_CHARACTER}+${REPEAT}*=?$`;

/** A test of a path by the globs that a search is told to include and to exclude, made on first use. */
function nameFilter(includes: readonly string[], excludes: readonly string[]): Matcher {
  let filter: Matcher | undefined;
  const build = (): Matcher => {
    const compile = (globs: readonly string[]): Matcher[] =>
      globs.map((glob) => pathMatcher(basename(glob.replace(/\/\*\*$/, ""))));
    const [wanted, unwanted] = [compile(includes), compile(excludes)];
    return (path) =>
      (wanted.length === 0 || wanted.some((matches) => matches(basename(path)))) &&
      !path.split("/").some((name) => unwanted.some((matches) => matches(name)));
  };
  return (path) => (filter ??= build())(path);
}

function printedBy(options: Options<SharedName>): Search["prints"] {
  if (options.has("quiet", "count")) return "summary";
  return options.has("files-with-matches", "files-without-match") ? "names" : "lines";
}

/** What all these programs read alike. With `listsFiles` there is no pattern. */
function sharedSearch(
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
    hidesValues: () =>
      onlyMatching &&
      patterns.every(({ text }) => text.length < 100 && new RegExp(NAMES_ONLY).test(text)),
  };
}

function grepSearch({ options }: Run<OptionName<typeof GREP_OPTIONS>>): Search {
  const includes = textsOf(options.values("include"));
  const excludes = textsOf([...options.values("exclude"), ...options.values("exclude-dir")]);
  return {
    ...sharedSearch(options),
    recursive: options.has("recursive") || options.value("directories")?.text === "recurse",
    covers: nameFilter(includes, excludes),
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

/** ripgrep and its kin walk the folder unless they are fed, and leave hidden files out. */
function walkingSearch(
  { invocation: { stdin }, options }: Run<SharedName>,
  { globs = [], seesAll, listsFiles }: { globs?: string[]; seesAll: boolean; listsFiles?: boolean },
): Search {
  const shared = sharedSearch(options, listsFiles);
  const wanted = globs.filter((glob) => !glob.startsWith("!"));
  const unwanted = globs.filter((glob) => glob.startsWith("!")).map((glob) => glob.slice(1));
  const filter = nameFilter(wanted, unwanted);
  const isHidden = (path: string): boolean => /\/\.git\/|\/\.[^/]*$/.test(path);
  return {
    ...shared,
    recursive: shared.paths.length > 0 || stdin.kind === "inherited" || stdin.kind === "closed",
    covers: (path) => filter(path) && (seesAll || wanted.length > 0 || !isHidden(path)),
  };
}

/** The files that a search names, or the paths that it lets through as a filter. */
function listedBySearch({ invocation }: Run<never>, sources: Sources): Target[] | undefined {
  const search = searchOf(invocation)!;
  if (search.prints === "names") {
    const isSearched = (path: string, isFolder: boolean): boolean =>
      !isFolder && search.covers(path);
    return beneath(search.paths, invocation, sources, isSearched);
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

export const SEARCH: readonly Declaration[] = [
  program({
    names: "grep egrep fgrep zgrep",
    aliases: "ggrep",
    options: GREP_OPTIONS,
    abbreviates: true,
    noHiddenWrites: true,
    takesText: true,
    trimsOutput: true,
    stopsReading: ["quiet", "max-count"],
    searches: grepSearch,
    lists: listedBySearch,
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
    searches(run) {
      const { options } = run;
      const seesIgnored = options.has("no-ignore", "no-ignore-vcs", "unrestricted");
      const seesHidden = options.has("hidden") || options.count("unrestricted") > 1;
      return walkingSearch(run, {
        globs: textsOf(options.values("glob")),
        seesAll: seesIgnored && seesHidden && !options.has("type"),
        listsFiles: options.has("files"),
      });
    },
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
    searches: (run) => walkingSearch(run, { seesAll: run.options.has("unrestricted") }),
    lists: listedBySearch,
    examples: { "ag URL .env": "secret-read" },
  }),
];
