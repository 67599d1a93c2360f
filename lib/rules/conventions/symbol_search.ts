import { escapeGlob } from "../../base/glob.ts";
import { childOf } from "../../base/paths.ts";
import { excerpt, words } from "../../base/text.ts";
import { type Search, searchOf } from "../../effects/search.ts";
import { projectFolders } from "../../project/folders.ts";
import { isIgnoredFolder } from "../../project/git_patterns.ts";
import type { Invocation } from "../../shell/invocation.ts";
import { pathOf } from "../../shell/output.ts";
import { pathspec, quote } from "../../shell/quote.ts";
import { literal, textsOf } from "../../shell/word.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import type { Call } from "../call.ts";
import type { Finding, Rule } from "../rule.ts";
import { isOnPath, isTyped, operandFor, runIn } from "./typed.ts";

const IDENTIFIER =
  /^(?:(class|def|func|fn|function|type|struct|interface|enum|trait) )?(?:\\[b<])?([A-Za-z_]\w{2,})(?:\\[b>]|\\?\()?$/;

/** Humps or underscores tell a name in code from a word. */
const CODE_LIKE = /[a-z\d][A-Z]|[A-Z]{2}[a-z]|[A-Za-z\d]_[A-Za-z\d]/;

/** The switches that `git grep` shares with grep. */
const GIT_SWITCHES: Readonly<Record<string, string>> = {
  "ignore-case": "-i",
  "word-regexp": "-w",
  "files-with-matches": "-l",
  "extended-regexp": "-E",
  "fixed-strings": "-F",
};

const PROGRAMS = "grep egrep fgrep rg ag ack";
const MAX_SEARCHES = 16;
const MAX_FOLDERS_SEEN = 64;

interface SymbolSearch {
  readonly search: Search;
  readonly symbol: string;
  readonly paths: readonly string[];
}

function symbolSearchOf(workspace: Workspace, invocation: Invocation): SymbolSearch | undefined {
  const search = searchOf(invocation);
  if (!search?.recursive || search.patterns.length !== 1) return undefined;
  const [, keyword, symbol] = IDENTIFIER.exec(search.patterns[0]!.text) ?? [];
  if (!symbol || !keyword && !CODE_LIKE.test(symbol)) return undefined;
  // A search that feeds a program or a test wants exactly what grep gives.
  const { options } = search;
  if (options.has("invert-match", "files-without-match", "count", "silent")) return undefined;
  const { destination, readers } = invocation.stdout;
  const isRead = destination === "terminal" ||
    destination === "pipe" && readers.every(({ program }) => /^(head|tail|grep)$/.test(program));
  if (!isRead) return undefined;

  const operands = search.paths.length > 0 ? search.paths : [literal(".")];
  const paths = operands.flatMap((word) => pathOf(word, invocation.cwd) ?? []);
  const isOurs = (path: string): boolean =>
    workspace.relative(path) !== undefined &&
    !projectFolders(workspace, path).slice(0, -1).some((up) => isIgnoredFolder(workspace, up));
  const walks = paths.length === operands.length && operands.every(({ glob }) => !glob) &&
    paths.some((path) => !workspace.disk.stat(path)?.isFile) && paths.every(isOurs);
  return walks ? { search, symbol, paths } : undefined;
}

function byPolicy({ policy, workspace }: Call, { symbol }: SymbolSearch): Finding | undefined {
  if (policy.search === undefined) return undefined;
  const command = policy.search.replaceAll("{symbol}", symbol);
  return {
    message: `This workspace has its own way to look up a symbol such as \`${excerpt(symbol)}\`.`,
    next: [runIn(workspace, workspace.root, command)],
  };
}

function byTags({ workspace }: Call, { symbol }: SymbolSearch): Finding | undefined {
  const { disk, root } = workspace;
  const path = ["tags", ".tags", ".git/tags"].map((name) => childOf(root, name))
    .find((path) => disk.head(path, 1024)?.includes("\t"));
  // An index too large to read here is taken to know the symbol.
  const text = path && disk.text(path);
  if (!path || text !== undefined && !`\n${text}`.includes(`\n${symbol}\t`)) return undefined;
  const tags = operandFor(workspace, path);
  const lookUp = isOnPath(workspace, "readtags")
    ? ["readtags", "-t", tags, symbol]
    : ["grep", "-w", `^${symbol}`, tags];
  return {
    message: `The tags file already knows where \`${excerpt(symbol)}\` is defined.`,
    next: [quote(lookUp)],
  };
}

/** An ignored folder that the search would walk, among those near its start. */
function ignoredTree(workspace: Workspace, { search, paths }: SymbolSearch): string | undefined {
  const queue = [...paths];
  for (const folder of queue) {
    for (const { name, isDirectory } of workspace.disk.list(folder)) {
      const path = childOf(folder, name);
      if (!isDirectory || name === ".git") continue;
      if (textsOf(search.options.values("exclude-dir")).includes(name)) continue;
      if (isIgnoredFolder(workspace, path)) return path;
      if (queue.push(path) > MAX_FOLDERS_SEEN) return undefined;
    }
  }
}

function byGit({ workspace }: Call, found: SymbolSearch): Finding | undefined {
  const { search: { options, patterns }, paths } = found;
  const ignored = workspace.repository && ignoredTree(workspace, found);
  if (!ignored) return undefined;
  const includes = textsOf(options.values("include"));
  const pathspecs = paths.map((path) => operandFor(workspace, path)).flatMap((path) =>
    includes.length === 0
      ? pathspec(path)
      : includes.map((glob) =>
        `./${escapeGlob(path)}/${glob.replace(/^\*?/, "*")}`.replace(/^(\.\/)+(?!:)/, "")
      )
  );
  const context = ["after-context", "before-context", "context"].flatMap((name) =>
    textsOf(options.values(name)).map((count) => `--${name}=${count}`)
  );
  return {
    message: `This search also walks ${
      excerpt(workspace.shown(ignored))
    }/, which git ignores. \`git grep\` reads only the project's own files.`,
    next: [quote([
      ...["git", "grep", "-n", "--untracked"],
      ...Object.entries(GIT_SWITCHES).flatMap(([name, flag]) => options.has(name) ? flag : []),
      ...context,
      patterns[0]!.text,
      ...pathspecs.join() === "." ? [] : ["--", ...pathspecs],
    ])],
  };
}

export const symbolSearch: Rule = {
  name: "symbol-search",
  decision: "advise",
  summary: "A recursive grep for an identifier, where the workspace has a quicker way.",
  why:
    "The policy's `search` command or a tags file goes straight to the definition. Without either, `git grep` is suggested when the search would walk ignored trees such as `node_modules`. Said once per session.",
  when: { programs: PROGRAMS },
  check(call) {
    const searches = call.invocationsOf(...words(PROGRAMS)).filter(isTyped);
    for (const invocation of searches.slice(0, MAX_SEARCHES)) {
      const found = symbolSearchOf(call.workspace, invocation);
      // ripgrep and its kin leave ignored files out by themselves.
      const finding = found && (byPolicy(call, found) ?? byTags(call, found) ??
        (invocation.program.endsWith("grep") ? byGit(call, found) : undefined));
      if (finding) return { ...finding, once: "" };
    }
  },
  examples: {
    setup: `printf 'HandleFoo\\tsrc/app.ts\\t1\\n' > tags`,
    catches: ["grep -rn HandleFoo src/", "rg HandleFoo", "grep -r parse_order . --include='*.ts'"],
    passes: [
      "grep -n HandleFoo src/app.ts",
      "grep -rn 'connection refused' .",
      "grep -rn parse_order src",
      "rg parse_order",
      "grep -rn HandleFoo node_modules",
    ],
  },
};
