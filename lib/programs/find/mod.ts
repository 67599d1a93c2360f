// Programs that walk a tree, and print or act on what they find.
import { basename } from "@std/path";
import { textMatcher } from "../../base/glob.ts";
import { seenFrom } from "../../base/paths.ts";
import { changes, isOutputFile } from "../../effects/changes.ts";
import type { Change, Target } from "../../effects/effect.ts";
import { beneath } from "../../effects/listings.ts";
import { patternMatcher } from "../../effects/search.ts";
import type { Walk } from "../../shell/context.ts";
import { type Invocation, newStream } from "../../shell/invocation.ts";
import type { Launch } from "../../shell/launch.ts";
import type { OptionName } from "../../shell/options.ts";
import type { Sources } from "../../shell/output.ts";
import type { Run } from "../../shell/program.ts";
import { literal, textsOf, type Word } from "../../shell/word.ts";
import { type Declaration, program } from "../declaration.ts";
import { withItem } from "../xargs.ts";
import { commandEnd, FIND_RUNS, foundTargets } from "./expression.ts";

const FD_OPTIONS = `e|extension= t|type= d|max-depth= E|exclude= S|size= newer|changed-within=
  older|changed-before= o|owner= j|threads= c|color= C|base-directory= search-path= min-depth=
  exact-depth= max-results= ignore ignore-file= batch-size= and= H|hidden I|no-ignore u|unrestricted
  g|glob F|fixed-strings p|full-path i|ignore-case x|X|exec|exec-batch`;
/** The actions that list what is found in the file named after them. */
const FIND_WRITES = /^-f(print[0f]?|ls)$/;
const FD_RUNS = /^(-[HIusigFalLp01]*[xX]|--exec(-batch)?)$/;

/** `argv` run on the paths that `finder` finds, each of which stands where `{}` does. */
function onEachFound(argv: readonly Word[], finder: Invocation, walk: Walk): Launch {
  const stream = newStream("pipe");
  stream.writers.push(finder);
  const found = walk.line.holes.mint({ kind: "output", input: { kind: "stream", stream } });
  return { argv: withItem(argv, "{}", found, walk), aside: true };
}

function findLaunches({ invocation, args }: Run<never>, walk: Walk): Launch[] {
  const launches: Launch[] = [];
  for (let index = 0; index < args.length; index++) {
    if (!FIND_RUNS.test(args[index]!.text)) continue;
    const end = commandEnd(args, index + 1);
    launches.push(onEachFound(args.slice(index + 1, end), invocation, walk));
    index = end;
  }
  return launches;
}

function findChanges({ invocation: by, args }: Run<never>, sources: Sources): Change[] {
  const listings = args.filter((_, index) => FIND_WRITES.test(args[index - 1]?.text ?? ""));
  const deletions = foundTargets(by, "delete", sources)
    .map((target): Change => ({ kind: "change", how: "delete", target, by, recursive: false }));
  return [...changes("replace", listings.filter(isOutputFile), by, sources), ...deletions];
}

function fdCommandAt(args: readonly Word[]): number {
  return args.findIndex(({ text }) => FD_RUNS.test(text));
}

function foundByFd(
  { invocation, options }: Run<OptionName<typeof FD_OPTIONS>>,
  sources: Sources,
): Target[] {
  const [pattern, ...roots] = options.operands;
  const matches = pattern && options.has("glob") ? textMatcher(pattern.text) : patternMatcher({
    patterns: pattern ? [pattern] : [],
    fixed: options.has("fixed-strings"),
    ignoresCase: options.has("ignore-case"),
  });
  const extensions = textsOf(options.values("extension"));
  const type = options.value("type")?.text[0];
  const isHidden = (path: string): boolean =>
    /(^|\/)\.[^/]/.test(seenFrom(invocation.cwd ?? "/", path));
  const isFound = (path: string, isFolder: boolean): boolean =>
    path !== invocation.cwd && type !== (isFolder ? "f" : "d") &&
    (options.has("hidden", "unrestricted") || !isHidden(path)) &&
    (extensions.length === 0 || extensions.some((extension) => path.endsWith(`.${extension}`))) &&
    (!pattern || options.has("full-path") || (matches?.(basename(path)) ?? true));
  return beneath(roots, invocation, sources, isFound);
}

export const FIND: readonly Declaration[] = [
  program({
    names: "find",
    aliases: "gfind",
    rawArguments: true,
    singleDash: true,
    noHiddenWrites: true,
    launches: findLaunches,
    lists: ({ invocation }, sources) => foundTargets(invocation, "hand-on", sources),
    effects: findChanges,
    examples: {
      "find . -name '*.ts' -delete": "delete-work",
      "find . -name '*.o' -exec rm {} +": "pass",
    },
  }),
  program({
    names: "fd fdfind",
    options: FD_OPTIONS,
    noHiddenWrites: true,
    // What follows `-x` is another program's.
    normalize: (args) => fdCommandAt(args) < 0 ? args : args.slice(0, fdCommandAt(args) + 1),
    launches({ invocation, options }, walk) {
      if (!options.has("exec")) return [];
      const { args } = invocation;
      const argv = args.slice(fdCommandAt(args) + 1).filter(({ text }) => text !== ";");
      if (!argv.some(({ text }) => text.includes("{}"))) argv.push(literal("{}"));
      return [onEachFound(argv, invocation, walk)];
    },
    lists: foundByFd,
    examples: { "fd -e ts -x rm": "delete-work", "fd -e o -X rm -f": "pass" },
  }),
];
