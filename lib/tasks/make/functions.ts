// make's functions whose arguments are all expanded first.
import { escapeGlob } from "../../base/glob.ts";
import { absolute, isRooted, seenFrom } from "../../base/paths.ts";
import type { ReaderInput } from "../reader.ts";
import { hasUnknown, hasUnset, UNKNOWN, unset, withoutUnset } from "../unknown.ts";
import { stemOf, withStem, wordsOf } from "./syntax.ts";

interface MakeFunction {
  readonly arity: number;
  /** Whether a gap in an argument can simply stay where it is in the result. */
  readonly keepsGaps?: boolean;
  run(args: readonly string[], input: ReaderInput): string;
}

const { os, arch } = Deno.build;
const KERNEL = new Map([["linux", "Linux"], ["darwin", "Darwin"]]).get(os) ?? UNKNOWN;

/** What the usual questions about this machine print. */
const PLATFORM_ANSWERS: ReadonlyMap<string, string> = new Map([
  ["uname", KERNEL],
  ["uname -s", KERNEL],
  ["uname -m", os === "darwin" && arch === "aarch64" ? "arm64" : arch],
  ["go env GOOS", os],
  ["go env GOARCH", arch === "aarch64" ? "arm64" : "amd64"],
]);

/** A function that changes each word of its last argument. */
function eachWord(
  arity: number,
  change: (word: string, args: readonly string[], input: ReaderInput) => string,
): MakeFunction {
  return {
    arity,
    run: (args, input) =>
      wordsOf(args[arity - 1] ?? "").map((word) => input.budget.paid(change(word, args, input)))
        .filter(Boolean).join(" "),
  };
}

function filter(keepsMatches: boolean): MakeFunction {
  return {
    arity: 2,
    run([patterns = "", text = ""], { budget }) {
      const [wanted, words] = [wordsOf(patterns), wordsOf(text)];
      budget.spend(wanted.length * words.length);
      return words.filter((word) =>
        wanted.some((pattern) => stemOf(pattern, word) !== undefined) === keepsMatches
      ).join(" ");
    },
  };
}

export function wildcard(glob: string, { request: { folder }, files }: ReaderInput): string[] {
  const paths = files.glob(absolute(escapeGlob(folder), files.workspace.expandHome(glob)));
  if (!paths) return [UNKNOWN];
  if (isRooted(glob)) return paths;
  if (paths.length > 0 && !/[*?[~]/.test(glob)) return [glob];
  return paths.map((path) => (glob.startsWith("./") ? "./" : "") + seenFrom(folder, path));
}

/** What a command prints, for the few whose output is known without running them. */
export function shellOutput(command: string, { request: { folder }, files }: ReaderInput): string {
  const plain = wordsOf(command).join(" ").replace(/ 2> ?\/dev\/null$/, "");
  if (plain === "pwd") return folder;
  if (plain === "git rev-parse --show-toplevel") {
    return files.workspace.repositoryAt(folder)?.root ?? UNKNOWN;
  }
  // A look-up of where a tool is installed gives, for our purpose, the tool.
  return /^(?:which|command -v) ([\w-]+)$/.exec(plain)?.[1] ?? PLATFORM_ANSWERS.get(plain) ??
    UNKNOWN;
}

const suffixOf = (word: string): string => /\.[^./]*$/.exec(word)?.[0] ?? "";
const folderOf = (word: string): string => word.slice(0, word.lastIndexOf("/") + 1);
const absolutePaths = eachWord(1, (word, _, { request }) => absolute(request.folder, word));
const message: MakeFunction = { arity: 1, keepsGaps: true, run: () => "" };

export const FUNCTIONS: ReadonlyMap<string, MakeFunction> = new Map(Object.entries<MakeFunction>({
  subst: {
    arity: 3,
    run: ([from = "", to = "", text = ""], { budget }) => budget.replaceAll(text, from, to),
  },
  patsubst: eachWord(3, (word, [pattern = "", replacement = ""]) => {
    const stem = stemOf(pattern.trim(), word);
    return stem === undefined ? word : withStem(replacement, stem);
  }),
  strip: { ...eachWord(1, (word) => word), keepsGaps: true },
  addprefix: { ...eachWord(2, (word, [prefix]) => prefix + word), keepsGaps: true },
  addsuffix: { ...eachWord(2, (word, [suffix]) => word + suffix), keepsGaps: true },
  findstring: { arity: 2, run: ([part = "", text = ""]) => text.includes(part) ? part : "" },
  filter: filter(true),
  "filter-out": filter(false),
  sort: { arity: 1, run: ([text = ""]) => [...new Set(wordsOf(text))].sort().join(" ") },
  word: { arity: 2, run: ([place, text = ""]) => wordsOf(text)[Number(place) - 1] ?? "" },
  wordlist: {
    arity: 3,
    run: ([from, to, text = ""]) => wordsOf(text).slice(Number(from) - 1, Number(to)).join(" "),
  },
  words: { arity: 1, run: ([text = ""]) => String(wordsOf(text).length) },
  firstword: { arity: 1, run: ([text = ""]) => wordsOf(text)[0] ?? "" },
  lastword: { arity: 1, run: ([text = ""]) => wordsOf(text).at(-1) ?? "" },
  dir: eachWord(1, (word) => folderOf(word) || "./"),
  notdir: eachWord(1, (word) => word.slice(folderOf(word).length)),
  suffix: eachWord(1, suffixOf),
  basename: eachWord(1, (word) => word.slice(0, word.length - suffixOf(word).length)),
  abspath: absolutePaths,
  realpath: absolutePaths,
  wildcard: eachWord(1, (glob, _, input) => wildcard(glob, input).join(" ")),
  shell: { arity: 1, run: ([command = ""], input) => shellOutput(command, input) },
  info: message,
  warning: message,
  error: message,
}));

export function applyFunction(name: string, args: readonly string[], input: ReaderInput): string {
  const known = FUNCTIONS.get(name);
  if (known?.keepsGaps) return known.run(args, input);
  if (!known || args.some(hasUnknown)) return UNKNOWN;
  if (!args.some(hasUnset)) return known.run(args, input);
  const result = known.run(args.map(withoutUnset), input);
  // An unset variable that is a word of its own could only add words. In a word, it changes it.
  const isInWord = args.flatMap(wordsOf).some((word) => hasUnset(word) && withoutUnset(word));
  return isInWord || result === "" ? unset("") + result : result;
}
