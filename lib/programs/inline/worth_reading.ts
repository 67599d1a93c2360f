// The look at a text that decides whether a parser is loaded. Every name in library/ that makes a
// command must be found by it.
import type { Language } from "./syntax.ts";

const PYTHON = [
  String.raw`\b(?:shutil|subprocess|environ|getenv|dotenv_values|rmtree|unlink|popen)\b`,
  String.raw`\b(?:open|system|exec(?:vp?)?|eval|chmod|truncate|mkdir|makedirs)\(`,
  String.raw`\bos\.(?:remove|rename|replace)\b|\bfrom os import|\bos as\b`,
  String.raw`\bpathlib\b|__import__`,
];
const JAVASCRIPT = [
  String.raw`\b(?:fs|child_process|rimraf|execa|zx|Deno|Bun|env|dotenv)\b`,
  String.raw`["'](?:bun|del)["']|\beval\b|\$\x60`,
];
const ONE_LINERS = [
  "rm|remove|unlink|delete|trunc|mkdir|rename|mv|cp|copy|chmod",
  "open|read|write|foreach|_contents|env|ENV|STDIN",
  "system|exec|eval|spawn|capture|`|%x|qx|passthru",
];

const SIGNS: Readonly<Record<Language, readonly string[]>> = {
  python: PYTHON,
  javascript: JAVASCRIPT,
  ruby: ONE_LINERS,
  perl: ONE_LINERS,
};

/** Whether `code` could touch a file, start a program or show a secret by itself. */
export function isWorthReading(code: string, language: Language): boolean {
  return new RegExp(SIGNS[language].join("|")).test(code);
}
