import { tableOf } from "../base/text.ts";
import { derived, type Input, type Invocation } from "../shell/invocation.ts";
import { Options, type OptionSpec } from "../shell/options.ts";
import { inputNamed } from "../shell/output.ts";
import type { Word } from "../shell/word.ts";
import { isSearch, searchOf } from "./search.ts";

interface Reader {
  options?: OptionSpec;
  singleDash?: boolean;
  /** The first operand is a program for it to run, unless the `script` option gives one. */
  scripted?: boolean;
  /** Its operands are no files: it reads stdin whatever they are. */
  filters?: boolean;
  /** It reads nothing but the files it is given. */
  needsFiles?: boolean;
  /** It prints a summary of what it reads, and none of the content. */
  summarises?: boolean;
}

const SED_OPTIONS =
  "e|expression|script= f|file|script= i|I|in-place=? l|line-length= n|quiet|silent";
const AWK_OPTIONS =
  "F|field-separator= v|assign= f|e|E|file|exec|source|script= i|include= l|load= W=";

const readerOf = tableOf<Reader>(() => ({
  "cat rev zcat less more most pr pv glow json_pp": {},
  tac: { options: "s|separator=" },
  nl: { options: "b|body-numbering= n|number-format= s|number-separator= w|number-width= v= i=" },
  "bat batcat pygmentize": { options: "l|language= r|line-range= style= theme= color= paging=" },
  "expand unexpand": { options: "t|tabs=" },
  column: { options: "s|separator= c|output-width= o|output-separator= N|table-columns= t|table" },
  paste: { options: "d|delimiters=" },
  uniq: { options: "f|skip-fields= s|skip-chars= w|check-chars=" },
  shuf: { options: "n|head-count= o|output= i|input-range|quit=" },
  "head tail": { options: "n|lines= c|bytes= s|sleep-interval= pid=" },
  sort: { options: "k|key= t|field-separator= o|output= S|buffer-size= T|temporary-directory=" },
  cut: { options: "d|delimiter= f|fields= c|characters= b|bytes= output-delimiter=" },
  "fold fmt base32 basenc": { options: "w|wrap|width=" },
  base64: { options: "w|wrap= b|break= o|output= d|D|decode" },
  xxd: { options: "l|len= s|seek= c|cols= g|groupsize= o= n|name=", singleDash: true },
  od: { options: "A|address-radix= j|skip-bytes= N|read-bytes= t|format= S=" },
  "hexdump hd strings": { options: "n|bytes|length= s|skip= e|format= t=" },
  iconv: { options: "f|from-code= t|to-code= o|output=" },
  sed: { options: SED_OPTIONS, scripted: true },
  "awk gawk mawk nawk": { options: AWK_OPTIONS, scripted: true },
  "jq yq gojq": {
    options:
      "f|from-file|script= I|indent= arg|argjson== o|output-format= p|input-format= n|null-input|quit i|inplace|in-place",
    scripted: true,
  },
  "diff sdiff colordiff comm join delta difft": {
    options: "U|unified=? q|brief|quit x|exclude= I= label=",
    needsFiles: true,
  },
  "vi vim nvim view nano emacs": { needsFiles: true },
  "tr tee xargs envsubst": { filters: true },
  "read mapfile readarray bc": { filters: true, summarises: true, options: "t|u|quit=" },
  "wc cksum md5sum sha1sum sha256sum sha512sum shasum b2sum": {
    summarises: true,
    options: "a|algorithm=",
  },
}));

/** What a program reads as data. */
export interface Reading {
  /** The file operands; none when it reads stdin. */
  readonly files: readonly Word[];
  readonly inputs: readonly Input[];
  /** What it reads comes out on stdout. */
  readonly echoes: boolean;
  readonly options: Options;
  /** The pattern or program that decides which part comes out. */
  readonly script: readonly Word[];
}

function reading(
  invocation: Invocation,
  options: Options,
  script: readonly Word[],
  files: readonly Word[],
  echoes: boolean,
  readsStdin: boolean,
): Reading | undefined {
  if (options.has("help", "version", "quit")) return undefined;
  const inputs = readsStdin
    ? [invocation.stdin]
    : files.map((word) => inputNamed(word, invocation));
  return { files, inputs, echoes, options, script };
}

function read(invocation: Invocation): Reading | undefined {
  const search = searchOf(invocation);
  if (search) {
    const { options, paths, patterns, recursive } = search;
    const echoes = !options.has(
      "silent",
      "count",
      "count-matches",
      "files-with-matches",
      "files-without-match",
      "files",
    );
    const readsStdin = paths.length === 0 && !recursive &&
      (patterns.length > 0 || options.has("file"));
    return reading(invocation, options, patterns, paths, echoes, readsStdin);
  }
  const reader = readerOf(invocation.program)!;
  const options = new Options(invocation.args, reader.options ?? "", {
    singleDash: reader.singleDash,
  });
  const hasScript = reader.scripted && !options.has("script");
  const script = hasScript ? options.operands.slice(0, 1) : options.values("script");
  const operands = reader.filters ? [] : options.operands.slice(hasScript ? 1 : 0);
  const files = operands.filter(({ text }) => !/^(\+\d+$|\w+=)/.test(text));
  const onlyBegins = invocation.program.endsWith("awk") &&
    /^\s*BEGIN\s*\{[^{}]*\}\s*$/.test(script[0]?.text ?? "");
  const readsStdin = files.length === 0 && !reader.needsFiles && !onlyBegins &&
    !(hasScript && script.length === 0);
  return reading(
    invocation,
    options,
    script,
    files,
    !reader.summarises && !options.has("in-place"),
    readsStdin,
  );
}

/** How a known reader takes its input; nothing for any other program. */
export function readingOf(invocation: Invocation): Reading | undefined {
  const { program } = invocation;
  return readerOf(program) || isSearch(program) ? derived(invocation, read) : undefined;
}
