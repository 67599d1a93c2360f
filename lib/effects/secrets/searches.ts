// What a search would print of a secret, found by running its pattern over the secret's lines.

import { basename } from "@std/path";
import { seenFrom } from "../../base/paths.ts";
import { credentialsIn } from "../../secrets/credentials.ts";
import { hasSecretName, isConfigFile } from "../../secrets/files.ts";
import { isSecretName, USUAL_SECRET_NAMES } from "../../secrets/names.ts";
import type { Invocation } from "../../shell/invocation.ts";
import { inputNamed } from "../../shell/output.ts";
import { respell } from "../../shell/quote.ts";
import { literal, textsOf, type Word } from "../../shell/word.ts";
import type { Target } from "../effect.ts";
import { readsOf } from "../reads.ts";
import { patternMatcher, type Patterns, type Search } from "../search.ts";
import { targetsOf } from "../targets.ts";
import type { SecretFlow } from "./flow.ts";
import { first, MAX_CONFIG_BYTES, type Secret, type SecretLine } from "./stored.ts";

const MAX_ALTERNATIVES = 64;

/** The variables that a command would see, as far as the hook's own and the line show them. */
function environmentLines(by: Invocation, { sources }: SecretFlow): SecretLine[] {
  const variables = Object.entries(sources.workspace.environment());
  for (let entry = by.env; entry; entry = entry.rest) {
    if (entry.value !== undefined) variables.push([entry.name, entry.value]);
  }
  return variables.map(([name, value]) => ({
    text: `${name}=${value}`,
    isSecret: value !== "" && (isSecretName(name) || credentialsIn(value, "likely").length > 0),
  }));
}

/**
 * A shell's profile exports what the hook never sees, and an earlier command may add to a file.
 * So what a search is pointed straight at is taken to hold the usual secrets, and any that it names.
 */
function unseenLines({ patterns, inverts }: Patterns & { inverts?: boolean }): SecretLine[] {
  if (inverts) return [];
  const named = textsOf(patterns).flatMap((text) => text.match(/\w+/g) ?? [])
    .filter((name) => isSecretName(name.toUpperCase()));
  return [...USUAL_SECRET_NAMES, ...named].map((name) => ({ text: `${name}=?`, isSecret: true }));
}

/** The search with each value that a loop or a branch gives its patterns. */
function withChoices(search: Search, { sources }: SecretFlow): Search {
  const patterns = search.patterns.flatMap((word) => sources.line.holes.alternatives(word) ?? word);
  const isExact = !search.inverts && patterns.length <= MAX_ALTERNATIVES;
  return isExact ? { ...search, patterns } : search;
}

/** Those of `lines` that a search prints. Nothing when its pattern cannot be evaluated. */
function printedLines(search: Search, lines: readonly SecretLine[]): SecretLine[] | undefined {
  const matches = patternMatcher(search);
  if (!matches) return undefined;
  const { before, after } = search.context;
  const hits = lines.flatMap(({ text }, at) => matches(text) !== search.inverts ? [at] : []);
  let next = 0;
  return lines.filter((_, at) => {
    while (next < hits.length && hits[next]! + after < at) next++;
    return next < hits.length && hits[next]! - before <= at;
  });
}

/** False when a search for plain words finds none, which is quicker to tell than what is secret. */
function mayMatch({ patterns, patternsInFile, inverts }: Search, text: string): boolean {
  const arePlain = patterns.every((word) => /^([\w ]|\\?\|)*$/.test(word.text));
  if (!arePlain || patternsInFile || inverts) return true;
  const lowerCase = text.toLowerCase();
  return textsOf(patterns).flatMap((pattern) => pattern.toLowerCase().split(/\\?\|/))
    .some((plain) => lowerCase.includes(plain));
}

/** Whether all that it can print is names, or the very text that it was given. */
function printsNoValues(search: Search): boolean {
  const isPlain = ({ text, known }: Word): boolean => known && /^[\w =^|-]*$/.test(text);
  return search.prints !== "lines" || search.hidesValues() ||
    (search.onlyMatching && !search.patternsInFile && search.patterns.every(isPlain));
}

/** What is left of a secret once it has been through a search. */
function filtered(
  search: Search,
  secret: Secret,
  lines: readonly SecretLine[] | undefined,
): Secret | undefined {
  const printed = lines && printedLines(search, lines);
  if (printed?.every(({ isSecret }) => !isSecret)) return undefined;
  return { ...secret, isEnvironment: secret.isEnvironment && !printed, lines: () => printed };
}

/** Whether a secret may be in a line that `patterns` match. */
export function isInMatchingLines(secret: Secret, patterns: Patterns): boolean {
  const [matches, lines] = [patternMatcher(patterns), secret.lines?.()];
  if (!matches || !lines) return true;
  return [...lines, ...unseenLines(patterns)].some(({ text, isSecret }) =>
    isSecret && matches(text)
  );
}

/** The secret that a search prints from the files and folders that it walks. */
export function secretInWalk(
  given: Search,
  targets: readonly Target[],
  by: Invocation,
  flow: SecretFlow,
): Secret | undefined {
  if (printsNoValues(given)) return undefined;
  const search = withChoices(given, flow);
  const { stored, sources: { workspace } } = flow;
  const mayPrintFrom = (path: string): boolean =>
    stored.copies.has(path) ||
    (isConfigFile(path) && mayMatch(search, workspace.disk.text(path, MAX_CONFIG_BYTES) ?? ""));
  const secrets = targets.flatMap((target) =>
    stored.nearFilesOf(target, search.recursive).flatMap((path) => {
      const root = target.path!;
      const isWalked = search.recursive && path !== root;
      if (isWalked && !search.covers(path, root)) return [];
      if (!hasSecretName(path) && !mayPrintFrom(path)) return [];
      // As with `~/.aws` or `.env*`.
      const isStraight = basename(root).startsWith(".") && root !== by.cwd;
      const printed = stored.at(path, (secret) => {
        const seen = secret.lines?.();
        const unseen = isStraight && secret.isAllSecret ? unseenLines(search) : [];
        return filtered(search, secret, seen && [...seen, ...unseen]);
      });
      return !printed || (isWalked && search.skips?.(path, root, workspace)) ? [] : [printed];
    })
  );
  const [secret] = secrets;
  if (!secret) return undefined;
  const nameOf = ({ path = "" }: Secret): string => seenFrom(by.cwd ?? "/", path);
  const args = search.recursive && search.without?.([...new Set(secrets.map(nameOf))]);
  const lines = (): SecretLine[] | undefined => {
    if (secrets.some((each) => !each.lines?.())) return undefined;
    // A later filter may go by the file's name, which is printed before each line.
    return secrets.flatMap((each) => {
      const prefix = search.namesFiles && search.recursive ? `./${nameOf(each)}:` : "";
      return each.lines!()!.map((line) => ({ ...line, text: prefix + line.text }));
    });
  };
  return { ...secret, lines, instead: args ? respell([by.name, ...args]) : undefined };
}

/** The secret that `grep` or one of its kin writes to its stdout. */
export function searchedSecret(
  search: Search,
  by: Invocation,
  flow: SecretFlow,
): Secret | undefined {
  if (printsNoValues(search)) return undefined;
  const isMany = (word: Word): boolean =>
    inputNamed(word, by).kind === "file" && (!word.known || word.glob !== undefined);
  const straight = readsOf(by)!.inputs.filter((input) =>
    input.kind !== "file" || by.place !== "here" || !isMany(input.word)
  );
  const direct = first(straight, (input) => {
    const secret = flow.inInput(input, by);
    if (!secret) return undefined;
    const seen = secret.isEnvironment ? environmentLines(by, flow) : secret.lines?.();
    const isWhole = secret.isEnvironment || (input.kind === "file" && secret.isAllSecret);
    const unseen = isWhole ? unseenLines(search) : [];
    const printed = filtered(withChoices(search, flow), secret, seen && [...seen, ...unseen]);
    // Leaving some variables out prints nearly all of them, seen or not.
    return secret.isEnvironment && search.inverts ? secret : printed;
  });
  if (direct) return direct;
  const roots = search.paths.length === 0 && search.recursive ? [literal(".")] : search.paths;
  const walked = roots.filter((word) =>
    // Scripts keep settings of their own in files named `.env`, at paths that they work out.
    (search.recursive || isMany(word)) && (word.known || by.script === undefined)
  );
  const targets = walked.flatMap((word) => targetsOf(word, by, flow.sources, true));
  return secretInWalk(search, targets, by, flow);
}
