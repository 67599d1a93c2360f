// Programs that read text, and print or edit it.
import { ENVIRONMENT, variableSecret } from "../effects/secrets/outputs.ts";
import { basename, dirname } from "@std/path";
import { MAX_COMMAND_BYTES } from "../base/limits.ts";
import { absolute } from "../base/paths.ts";
import { changes } from "../effects/changes.ts";
import type { Change, Target } from "../effects/effect.ts";
import { listedBy } from "../effects/listings.ts";
import { readsOf } from "../effects/reads.ts";
import type { Patterns } from "../effects/search.ts";
import type { Sources } from "../shell/output.ts";
import type { Run } from "../shell/program.ts";
import { literal, type Word } from "../shell/word.ts";
import { type Declaration, program } from "./declaration.ts";
import {
  argumentsMatch,
  commandOf,
  isUnfed,
  NEVER_ENDS,
  OPENS_EDITOR,
  type Wait,
} from "./waiting.ts";

const HEAD_OPTIONS = "n|lines= c|bytes=";

/** A substitution of everything from the `=` on, whose replacement takes none of it back. */
const SED_REDACTS = /(?:^|;\s*)s(.)(?:(?!\1).)*?=(?:\\?\))?\.(?:\*|\\?\+)\$?\1(?!(?:(?!\1).)*&)/;
/** A `w` command or flag, which writes a file that the script names. */
const SED_WRITES = /(^|[;\n{}/\d$])\s*[gIp]*[wW] /;
/** An output redirection, a pipe or a call of the shell. */
const AWK_WRITES = /\bprintf?\b[^;}]*[>|]|\bsystem\s*\(|\|\s*getline/;
/** An editor that is driven by a script, and leaves by itself. */
const EDITS_IN_BATCH =
  /(^| )(-[eE]s?|--headless|--?batch|--script)( |$)|(\+|-c |[|:])(wq|qa?|x)!?( |$)/;

/** Scripts of one rule, which applies to the lines that match a pattern. */
const SED_SELECTS = /^\/([^/]+)\/p$/;
const AWK_SELECTS = /^\s*\/([^/]+)\/\s*(\{(?![^]*getline)[^{}]*\}\s*)?$/;

function selection(form: RegExp, script: string, posix: Patterns["posix"]): Patterns | undefined {
  const pattern = form.exec(script)?.[1];
  return pattern === undefined ? undefined : { patterns: [literal(pattern)], posix };
}

/** For a program that passes on some or all of its input's lines, whole. */
function linesPassedOn({ invocation }: Run<never>, sources: Sources): Target[] | undefined {
  return listedBy(invocation.stdin, invocation, sources);
}

function editedInPlace({ invocation }: Run<never>, sources: Sources): Change[] {
  return changes("edit", readsOf(invocation)?.files ?? [], invocation, sources);
}

/** What `sed -i` is given. BSD's backup suffix is a word of its own, which moves the script along. */
export function sedInPlace(
  { invocation, options }: Run<"expression" | "file" | "in-place">,
): { suffix: Word | undefined; script: Word | undefined; files: readonly Word[] } | undefined {
  const reads = readsOf(invocation);
  if (!reads || !options.has("in-place")) return undefined;
  const [first, ...rest] = options.operands;
  const isSuffix = !options.value("in-place") && first && /^(\.\w+)?$/.test(first.text) &&
    rest.length > 0;
  if (!isSuffix) return { suffix: undefined, script: reads.script[0], files: reads.files };
  return options.has("expression", "file")
    ? { suffix: first, script: reads.script[0], files: rest }
    : { suffix: first, script: rest[0], files: rest.slice(1) };
}

/**
 * The backup that `sed -i` makes of a file. A `*` in the suffix stands for the file's name. It
 * counts as an edit, so that an older backup is saved, and is no reason to stop the call.
 */
function sedBackup(edit: Change, suffix: string): Change[] {
  const { path, select, shown } = edit.target;
  if (path === undefined || select) return [];
  const name = (suffix.includes("*") ? suffix : `*${suffix}`).split("*").join(basename(path));
  const target = { path: absolute(dirname(path), name), shown: `${shown}'s backup`, named: false };
  return [{ ...edit, target }];
}

function pagerWait({ invocation, options }: Run<never>): Wait | undefined {
  if (invocation.stdout.destination !== "terminal") return undefined;
  const files = options.operands.filter(({ text }) => !/^[-+]/.test(text));
  return {
    why: "waits for a key when it has a terminal. Leave the pager out.",
    instead: files.length > 0 ? commandOf("cat", ...files) : undefined,
  };
}

function editorWait(run: Run<never>): Wait | undefined {
  if (argumentsMatch(run, EDITS_IN_BATCH) || !isUnfed(run.invocation)) return undefined;
  return { why: `${OPENS_EDITOR} Use an edit tool.` };
}

const JQ_OPTIONS =
  `f|from-file= I|indent= arg|argjson== o|output-format= p|input-format= n|null-input
      i|inplace|in-place`;

/** A filter that prints every variable, or the one that it names. */
const JQ_VARIABLES = /^\s*(?:env|\$ENV)(?:\.(\w+))?\s*$/;
const AWK_EVERY_VARIABLE = /\bin ENVIRON\b.*\bprint[^;}]*ENVIRON\[/s;

const JQ = program({
  names: "jq gojq",
  options: JQ_OPTIONS,
  writesGivenText: true,
  reads: {
    script: ["from-file"],
    unless: ["null-input"],
    quiet: ["in-place"],
    picks: (filter) => /^(\.\w+)+$/.test(filter) ? filter.slice(1).split(".") : undefined,
    hidesValues: (_, [filter = ""]) => /\b(keys|length|has\(.*\))\s*(\[\])?$/.test(filter),
  },
  effects: (run, sources) => run.options.has("in-place") ? editedInPlace(run, sources) : [],
  printsSecret({ options: { operands: [filter] } }) {
    const match = JQ_VARIABLES.exec(filter?.text ?? "");
    if (!match) return undefined;
    const [, name] = match;
    return name ? variableSecret(name) : ENVIRONMENT;
  },
  examples: {
    "jq . ~/.aws/credentials": "secret-read",
    "jq keys ~/.aws/credentials": "pass",
    "jq -n env": "secret-read",
    "jq -n '$ENV.API_TOKEN'": "secret-read",
    "jq -n 'env | keys'": "pass",
  },
});

const READERS: readonly Declaration[] = [
  program({
    names: "cat",
    aliases: "gcat",
    writesGivenText: true,
    reads: { verbatim: true },
    prints({ invocation }, _, read) {
      const texts = readsOf(invocation)!.inputs.map(read);
      const length = texts.reduce((sum, text) => sum + (text?.length ?? Infinity), 0);
      return length <= MAX_COMMAND_BYTES ? texts.join("") : undefined;
    },
    examples: { "cat .env": "secret-read", "cat <<< 'rm -r src' | sh": "delete-work" },
  }),
  program({
    names: "head",
    aliases: "ghead",
    options: HEAD_OPTIONS,
    reads: {},
    lists: linesPassedOn,
    stopsReading: true,
    trimsOutput: true,
    examples: { "head -n 1 .env": "secret-read", "ls | head -3 | xargs rm": "delete-work" },
  }),
  program({
    names: "tail",
    aliases: "gtail",
    options: `${HEAD_OPTIONS} s|sleep-interval= pid= f F follow=?`,
    reads: {},
    lists: linesPassedOn,
    trimsOutput: true,
    waits({ options }) {
      const follows = options.has("f", "F", "follow") && !options.has("pid");
      if (!follows || options.operands.length === 0) return undefined;
      const lines = options.value("lines") ?? "50";
      return { why: NEVER_ENDS, instead: commandOf("tail", "-n", lines, ...options.operands) };
    },
    examples: { "tail -f app.log": "interactive", "tail -n 5 app.log": "pass" },
  }),
  program({
    names: "sed",
    aliases: "gsed",
    options:
      "e|expression= f|file= i|I|in-place=? l|line-length= n|quiet|silent E|r|regexp-extended",
    noHiddenWrites: (options) =>
      !options.has("file") &&
      ![...options.values("expression"), ...options.operands.slice(0, 1)]
        .some(({ text }) => SED_WRITES.test(text)),
    writesGivenText: true,
    reads: {
      script: ["expression", "file"],
      quiet: ["in-place"],
      selects: ({ options }, script) => {
        const posix = options.has("regexp-extended") ? "extended" : "basic";
        return options.has("quiet") ? selection(SED_SELECTS, script, posix) : undefined;
      },
      hidesValues: (_, script) => script.some((text) => SED_REDACTS.test(text.slice(0, 300))),
    },
    effects(run, sources) {
      const edit = sedInPlace(run);
      if (!edit) return [];
      const suffix = (edit.suffix ?? run.options.value("in-place"))?.text;
      const deletesAll = /^(1,\$)?d$/.test(edit.script?.text ?? "") && !suffix;
      const edits = changes(deletesAll ? "empty" : "edit", edit.files, run.invocation, sources);
      return suffix ? edits.flatMap((each) => [each, ...sedBackup(each, suffix)]) : edits;
    },
    examples: {
      "sed -i d README.md": "discard-changes",
      "sed -n 1p .env": "secret-read",
      "sed -n /PORT/p .env": "pass",
      "sed 's/=.*/=hidden/' .env": "pass",
    },
  }),
  program({
    names: "nl",
    options: "b|body-numbering= n|number-format= s|number-separator= w|number-width= v= i=",
    reads: {},
  }),
  program({
    names: "wc cksum md5sum b2sum",
    options: "a|algorithm=",
    reads: { quiet: true },
    examples: { "wc -l .env": "pass" },
  }),
  program({
    names: "sha1sum sha224sum sha256sum sha384sum sha512sum shasum",
    options: "a|algorithm=",
    reads: { quiet: true },
    verifies: true,
    examples: { "curl -sO https://example.com/a.sh && sha256sum -c SUMS && sh a.sh": "pass" },
  }),
  program({
    names: "sort",
    options: "k|key= t|field-separator= o|output= S|buffer-size= T|temporary-directory=",
    reads: { quiet: ["output"] },
    lists: linesPassedOn,
    outputs: ["output"],
    examples: { "sort -o .env notes.txt": "delete-work" },
  }),
  program({
    names: "uniq",
    options: "f|skip-fields= s|skip-chars= w|check-chars=",
    noHiddenWrites: (options) => options.operands.length < 2,
    reads: {},
    lists: linesPassedOn,
  }),
  program({
    names: "cut",
    options: "d|delimiter= f|fields= c|characters= b|bytes= output-delimiter=",
    reads: {
      hidesValues: ({ options }) =>
        options.value("delimiter")?.text === "=" && options.value("fields")?.text === "1",
    },
    examples: { "cut -d= -f1 .env": "pass", "cut -d= -f2 .env": "secret-read" },
  }),
  program({ names: "tr", reads: { onlyStdin: true }, lists: linesPassedOn }),
  program({
    names: "awk gawk mawk nawk",
    options: "F|field-separator= v|assign= f|E|exec|file= e|source= i|include= l|load= W=",
    noHiddenWrites: (options) =>
      !options.has("file", "source") && !AWK_WRITES.test(options.operands[0]?.text ?? ""),
    writesGivenText: true,
    launches: ({ args }) =>
      args.flatMap(({ text }) => [...text.matchAll(/\bsystem\("([^"\\]*)"\)/g)])
        .map(([, script = ""]) => ({ script, foreign: true, translated: true })),
    reads: {
      script: ["file", "source"],
      unless: ({ operands }) => /^\s*BEGIN\s*\{[^{}]*\}\s*$/.test(operands[0]?.text ?? ""),
      selects: (_, script) => selection(AWK_SELECTS, script, "extended"),
      hidesValues({ options }, script) {
        const printed = script.join(" ").replace(/length\(\$\d\)/g, "");
        return options.value("field-separator")?.text === "=" && /print.*\$1/.test(printed) &&
          !/print[^;}]*\$(?!1)|print\s*[;}]/.test(printed);
      },
    },
    effects: (run, sources) =>
      run.options.value("include")?.text === "inplace" ? editedInPlace(run, sources) : [],
    printsSecret: ({ options: { operands: [script] } }) =>
      AWK_EVERY_VARIABLE.test(script?.text.slice(0, 300) ?? "") ? ENVIRONMENT : undefined,
    examples: {
      "awk 'BEGIN { for (k in ENVIRON) print k, ENVIRON[k] }'": "secret-read",
      "awk 1 .env": "secret-read",
      "awk -F= '/^DATABASE/ { print $2 }' .env": "secret-read",
      "awk -F= '/^PORT=/ { print $2 }' .env": "pass",
      "awk -F= '{ print $1 }' .env": "pass",
      "nawk 'BEGIN { system(\"rm -r src\") }'": "delete-work",
    },
  }),
  JQ,
  {
    ...JQ,
    ...program({
      names: "yq",
      options: `${JQ_OPTIONS} s|split-exp split-exp-file=`,
      // It names the files after what is in the documents.
      noHiddenWrites: (options) => !options.has("split-exp", "split-exp-file"),
      examples: { "yq . ~/.aws/credentials": "secret-read" },
    }),
  },
  program({
    names: "diff sdiff colordiff comm join delta difft",
    options: "U|unified=? q|brief x|exclude= I= label=",
    reads: { onlyFiles: true, quiet: ["brief"] },
    examples: { "diff .env .env.example": "secret-read", "diff -q .env .env.example": "pass" },
  }),
  program({
    names: "less more most",
    options: "o|O|LOG-FILE|log-file=",
    outputs: ["log-file"],
    reads: {},
    waits: pagerWait,
    examples: { "less README.md": "interactive" },
  }),
  program({ names: "rev zcat pr pv glow json_pp", reads: {} }),
  program({ names: "tac", options: "s|separator=", reads: {}, lists: linesPassedOn }),
  program({
    names: "bat batcat pygmentize",
    options: "l|language= r|line-range= style= theme= color= paging=",
    reads: {},
  }),
  program({ names: "expand unexpand", options: "t|tabs=", reads: {} }),
  program({
    names: "column",
    options: "s|separator= c|output-width= o|output-separator= N|table-columns= t|table",
    reads: {},
  }),
  program({ names: "paste", options: "d|delimiters=", reads: {} }),
  program({
    names: "shuf",
    options: "n|head-count= o|output= i|input-range=",
    noHiddenWrites: (options) => !options.has("output"),
    reads: { unless: ["input-range"], quiet: ["output"] },
    lists: linesPassedOn,
  }),
  program({ names: "fold fmt", options: "w|width=", reads: {} }),
  program({
    names: "base64 base32 basenc",
    options: "w|wrap= b|break= o|output= d|D|decode",
    noHiddenWrites: (options) => !options.has("output"),
    reads: { quiet: ["output"] },
    printsUnread: ["decode"],
    examples: { "echo bHMK | base64 -d | sh": "remote-script" },
  }),
  program({
    names: "xxd",
    options: "l|len= s|seek= c|cols= g|groupsize= o= n|name= r|rp|pr|revert",
    singleDash: true,
    noHiddenWrites: (options) => options.operands.length < 2,
    reads: {},
    printsUnread: ["revert"],
    examples: { "echo 6c73 | xxd -r -p | sh": "remote-script" },
  }),
  program({
    names: "od",
    options: "A|address-radix= j|skip-bytes= N|read-bytes= t|format= S=",
    reads: {},
  }),
  program({
    names: "hexdump hd strings",
    options: "n|bytes|length= s|skip= e|format= t=",
    reads: {},
  }),
  program({
    names: "iconv",
    options: "f|from-code= t|to-code= o|output=",
    reads: { quiet: ["output"] },
    outputs: ["output"],
    examples: { "iconv -t ascii -o .env notes.txt": "delete-work" },
  }),
  program({ names: "envsubst", reads: { onlyStdin: true } }),
  program({ names: "bc", reads: { onlyStdin: true, quiet: true } }),
];

const EDITOR_OPTIONS = "c= u= S= cmd= eval=";

export const TEXT: readonly Declaration[] = [
  // Unless its entry says otherwise, a reader takes GNU's abbreviations and writes nothing.
  ...READERS.map((reader) => ({ abbreviates: true, noHiddenWrites: true, ...reader })),
  program({
    names: "vi vim nvim view nano emacs pico micro hx",
    options: EDITOR_OPTIONS,
    reads: { onlyFiles: true },
    changes: { how: "edit" },
    waits: editorWait,
    examples: { "vim README.md": "interactive", "vim -es +wq README.md": "pass" },
  }),
  program({
    names: "ed ex",
    options: EDITOR_OPTIONS,
    writesGivenText: true,
    changes: { how: "edit" },
    examples: { "echo w | ed AGENTS.md": "instruction-write" },
  }),
  program({
    names: "sd",
    options: "p|preview f|flags= n|max-replacements=",
    noHiddenWrites: true,
    writesGivenText: true,
    changes: { how: "edit", skips: 2, unless: ["preview"] },
    examples: { "sd old new AGENTS.md": "instruction-write", "sd -p old new AGENTS.md": "pass" },
  }),
];
