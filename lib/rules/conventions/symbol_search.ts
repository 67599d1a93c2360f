import { escapeGlob } from "../../base/glob.ts";
import { childOf } from "../../base/paths.ts";
import { excerpt } from "../../base/text.ts";
import { type Search, searchOf } from "../../effects/search.ts";
import { declarationOf } from "../../programs/declaration.ts";
import { projectFolders } from "../../project/folders.ts";
import { isIgnoredFolder } from "../../workspace/ignore_files.ts";
import type { Invocation } from "../../shell/invocation.ts";
import { pathOf } from "../../shell/output.ts";
import { pathspec, quote } from "../../shell/quote.ts";
import { literal } from "../../shell/word.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import type { Call } from "../call.ts";
import type { Finding, Rule } from "../rule.ts";
import { isTyped, operandFor, runIn } from "./typed.ts";

const DEFINES = "class|def|func|fn|function|type|struct|interface|enum|trait";
/** A name, perhaps after the keyword that defines it, between word boundaries or before `(`. */
const IDENTIFIER = new RegExp(
  String.raw`^(?:(${DEFINES}) )?(?:\\[b<])?([A-Za-z_]\w{2,})(?:\\[b>]|\\?\()?$`,
);
/** Humps or underscores tell a name in code from a word. */
const CODE_LIKE = /[a-z\d][A-Z]|[A-Z]{2}[a-z]|[A-Za-z\d]_[A-Za-z\d]/;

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
  if (search.inverts || search.prints === "summary") return undefined;
  const { destination, readers } = invocation.stdout;
  const isRead = destination === "terminal" ||
    destination === "pipe" && readers.every((reader) => declarationOf(reader).trimsOutput);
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
  const lookUp = workspace.findProgram("readtags")
    ? ["readtags", "-t", tags, symbol]
    : ["grep", "-w", `^${symbol}`, tags];
  return {
    message: `The tags file already knows where \`${excerpt(symbol)}\` is defined.`,
    next: [quote(lookUp)],
  };
}

/** An ignored folder that the search would walk, among those near its start. */
function ignoredTree(
  workspace: Workspace,
  paths: readonly string[],
  excludedFolders: readonly string[],
): string | undefined {
  const queue = [...paths];
  for (const folder of queue) {
    for (const { name, isDirectory } of workspace.disk.list(folder)) {
      const path = childOf(folder, name);
      if (!isDirectory || name === ".git") continue;
      if (excludedFolders.includes(name)) continue;
      if (isIgnoredFolder(workspace, path)) return path;
      if (queue.push(path) > MAX_FOLDERS_SEEN) return undefined;
    }
  }
}

function byGit({ workspace }: Call, found: SymbolSearch): Finding | undefined {
  const { search: { asGitGrep, patterns }, paths } = found;
  if (!asGitGrep || !workspace.repository) return undefined;
  const { flags, includes, excludedFolders } = asGitGrep();
  const ignored = ignoredTree(workspace, paths, excludedFolders);
  if (!ignored) return undefined;
  const pathspecs = paths.map((path) => operandFor(workspace, path)).flatMap((path) =>
    includes.length === 0
      ? pathspec(path)
      : includes.map((glob) =>
        `./${escapeGlob(path)}/${glob.replace(/^\*?/, "*")}`.replace(/^(\.\/)+(?!:)/, "")
      )
  );
  return {
    message: `This search also walks ${
      excerpt(workspace.shown(ignored))
    }/, which git ignores. \`git grep\` reads only the project's own files.`,
    next: [quote([
      ...["git", "grep", "-n", "--untracked"],
      ...flags,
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
  when: { declares: ["searches"] },
  check(call) {
    const searches = call.line.invocations.filter((each) => isTyped(each) && searchOf(each));
    for (const invocation of searches.slice(0, MAX_SEARCHES)) {
      const found = symbolSearchOf(call.workspace, invocation);
      const finding = found && (byPolicy(call, found) ?? byTags(call, found) ??
        byGit(call, found));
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
