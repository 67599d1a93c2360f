import { tableOf, words } from "../../base/text.ts";
import { isEveryday } from "../../shell/everyday.ts";
import type { Invocation } from "../../shell/invocation.ts";
import { Options, type OptionSpec } from "../../shell/options.ts";
import type { Sources } from "../../shell/output.ts";
import { literal } from "../../shell/word.ts";
import type { Change } from "../effect.ts";
import { changes } from "./change.ts";

/** A tool that rewrites source files. It only looks when given an option named `check`. */
interface Formatter {
  options?: OptionSpec;
  /** It writes only when given an option named `write`. */
  optIn?: boolean;
  singleDash?: boolean;
  /** The endings of the files that it picks out of a folder. */
  endings: string;
}

const WEB = ".js .jsx .mjs .cjs .ts .tsx .mts .json .jsonc .css .scss .html .vue .svelte";

const formatterOf = tableOf<Formatter>(() => ({
  prettier: {
    options: "w|write config= ignore-path= parser= plugin= log-level= print-width= tab-width=",
    optIn: true,
    endings: `${WEB} .md .yml .yaml`,
  },
  "eslint oxlint stylelint": {
    options: "fix|write c|config= ext= f|format= rule= ignore-pattern= max-warnings=",
    optIn: true,
    endings: WEB,
  },
  "biome:format biome:check biome:lint": {
    options: "fix|apply|apply-unsafe|write config-path=",
    optIn: true,
    endings: WEB,
  },
  "deno:fmt dprint:fmt": { options: "c|config= ext= ignore=", endings: `${WEB} .md .yml .yaml` },
  "gofmt goimports gofumpt": {
    options: "w|write r= local=",
    optIn: true,
    singleDash: true,
    endings: ".go",
  },
  "go:fmt": { options: "n|check mod=", singleDash: true, endings: ".go" },
  rustfmt: { options: "edition= config= config-path= emit|check=", endings: ".rs" },
  "cargo:fmt": { options: "p|package= manifest-path=", endings: ".rs" },
  "black isort ruff:format": {
    options:
      `diff|check-only|check c|code|stdin-filename|check= l|line-length= config= t|target-version= profile=
      exclude= extend-exclude= cache-dir=`,
    endings: ".py .pyi",
  },
  "ruff:check": {
    options:
      `fix|fix-only|write diff|check stdin-filename|check= select= extend-select= ignore= config= exclude=
      output-format= target-version= cache-dir=`,
    optIn: true,
    endings: ".py .pyi",
  },
  "autopep8 yapf clang-format": {
    options: "i|in-place|write style=",
    optIn: true,
    endings: ".py .c .h .cc .cpp .hpp",
  },
  shfmt: {
    options: "w|write i|indent= ln|language-dialect=",
    optIn: true,
    singleDash: true,
    endings: ".sh .bash",
  },
  rubocop: {
    options: "a|A|autocorrect|autocorrect-all|write c|config= only=",
    optIn: true,
    endings: ".rb",
  },
  "terraform:fmt tofu:fmt": { singleDash: true, endings: ".tf .tfvars" },
}));

export function formatterChanges(invocation: Invocation, sources: Sources): Change[] {
  const { program, args } = invocation;
  if (isEveryday(program)) return [];
  const own = formatterOf(program);
  const formatter = own ?? formatterOf(`${program}:${args[0]?.text}`);
  if (!formatter) return [];
  const options = new Options(own ? args : args.slice(1), formatter.options ?? "", {
    exact: true,
    singleDash: formatter.singleDash,
  });
  const onlyLooks = options.has("check", "help", "version") ||
    args.some(({ text }) => /^(--check|-write=false)$/.test(text));
  if (onlyLooks || (formatter.optIn && !options.has("write"))) return [];
  const { holes } = sources.line;
  const operands = options.operands.filter(({ text }) => text !== "-")
    .map((word) =>
      word.glob ? word : holes.word(word.text.replace(/(^|\/)(\.\.\.$|[^/]*\*.*)/, "") || ".")
    );
  const endings = words(formatter.endings);
  const select = (path: string, isFolder: boolean): boolean =>
    !isFolder && endings.some((ending) => path.endsWith(ending));
  return changes(
    "edit",
    options.operands.length > 0 ? operands : [literal(".")],
    invocation,
    sources,
  ).map((change) => {
    const { target } = change;
    const isFolder = target.path !== undefined && sources.workspace.disk.isFolder(target.path);
    return isFolder
      ? { ...change, target: { ...target, select: target.select ?? select } }
      : change;
  });
}
