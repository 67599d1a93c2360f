import { basename } from "@std/path";
import { attempt } from "../base/errors.ts";
import { type Matcher, pathMatcher } from "../base/glob.ts";
import { oneOf } from "../base/text.ts";
import { derived, type Invocation } from "../shell/invocation.ts";
import { Options } from "../shell/options.ts";
import { textsOf, type Word } from "../shell/word.ts";

/** A `grep`, or one of its kin. */
export interface Search {
  readonly options: Options;
  readonly patterns: readonly Word[];
  readonly paths: readonly Word[];
  readonly recursive: boolean;
  /** Whether a recursive search would open this file, going by its name. */
  covers(path: string): boolean;
}

const SHARED =
  `e|regexp= f|file= m|max-count= A|after-context= B|before-context= C|context= color|colour=?
  q|quiet|silent c|count l|files-with-matches o|only-matching v|invert-match i|ignore-case
  F|fixed-strings w|word-regexp x|line-regexp help`;

const GREP_OPTIONS =
  `${SHARED} r|R|dereference-recursive|recursive L|files-without-match d|directories=
  D|devices= include= exclude= exclude-dir= exclude-from= label= binary binary-files= group-separator= E|extended-regexp
  P|perl-regexp V|version`;

const RIPGREP_OPTIONS =
  `${SHARED} g|iglob|glob= t|type= T|type-not= r|replace= j|threads= M|max-columns=
  E|encoding= d|max-depth= max-filesize= sort= sortr= type-add= pre= ignore-file= color= colors= engine=
  pre-glob= context-separator= field-match-separator= path-separator= type-clear=
  .|hidden u|unrestricted count-matches V|version h|help`;

const AG_OPTIONS =
  `${SHARED} f G|file-search-regex= ignore= ignore-dir= depth= hidden u|unrestricted
  L|files-without-matches|files-without-match silent|no-warnings p|path-to-ignore=`;

function nameFilter(includes: readonly string[], excludes: readonly string[]): Matcher {
  const compile = (globs: readonly string[]): Matcher[] =>
    globs.map((glob) => pathMatcher(basename(glob.replace(/\/\*\*$/, ""))));
  const [wanted, unwanted] = [compile(includes), compile(excludes)];
  return (path) =>
    (wanted.length === 0 || wanted.some((matches) => matches(basename(path)))) &&
    !path.split("/").some((name) => unwanted.some((matches) => matches(name)));
}

export const isSearch = oneOf("grep egrep fgrep zgrep rg ag ack");

export function searchOf(invocation: Invocation): Search | undefined {
  return isSearch(invocation.program) ? derived(invocation, read) : undefined;
}

function read({ program, args, stdin }: Invocation): Search {
  const isGrep = program.endsWith("grep");
  const spec = isGrep ? GREP_OPTIONS : program === "rg" ? RIPGREP_OPTIONS : AG_OPTIONS;
  const options = new Options(args, spec, { exact: !isGrep });
  const given = options.has("regexp", "file", "files");
  const texts = (name: string): string[] => textsOf(options.values(name));
  const paths = options.operands.slice(given ? 0 : 1);
  let filter: Matcher | undefined;
  return {
    options,
    patterns: given ? options.values("regexp") : options.operands.slice(0, 1),
    paths,
    recursive: isGrep
      ? options.has("recursive") || options.value("directories")?.text === "recurse"
      : paths.length > 0 || stdin.kind === "inherited" || stdin.kind === "closed",
    covers(path) {
      if (isGrep) {
        return (filter ??= nameFilter(texts("include"), [
          ...texts("exclude"),
          ...texts("exclude-dir"),
        ]))(path);
      }
      const wanted = texts("glob").filter((glob) => !glob.startsWith("!"));
      filter ??= nameFilter(
        wanted,
        texts("glob").filter((glob) => glob.startsWith("!")).map((glob) => glob.slice(1)),
      );
      // ripgrep leaves hidden and ignored files out, unless told otherwise or a glob names them.
      const isUnrestricted = args.some(({ text }) => /^-\w*uu/.test(text)) ||
        options.has("hidden") && options.has("no-ignore", "no-ignore-vcs", "unrestricted");
      const isHidden = /\/\.git\/|\/\.[^/]*$/.test(path);
      return filter(path) &&
        (!isHidden || wanted.length > 0 || isUnrestricted && !options.has("type"));
    },
  };
}

/** The search's patterns as a test of one line, when they are plain enough to run safely. */
export function patternMatcher(
  { patterns, options }: Pick<Search, "patterns" | "options">,
): Matcher | undefined {
  if (patterns.length === 0 || options.has("file") || patterns.some((word) => !word.known)) {
    return undefined;
  }
  const sources = textsOf(patterns).map((text) =>
    options.has("fixed-strings")
      ? text.replace(/[^\w\s]/g, "\\$&")
      : text.replace(/\\([|()])/g, "$1")
  );
  const source = sources.join("|");
  // A repeated group, or many repeats, can take a regular expression exponential time.
  if (
    source.length > 1000 || /\)[*+{]|\[:|\\[<>{+?1-9]/.test(source) ||
    source.split(/[*+?]/).length > 4
  ) return undefined;
  const pattern = attempt(() => new RegExp(source, options.has("ignore-case") ? "i" : ""));
  return pattern && ((text) => pattern.test(text.slice(0, 256)));
}
