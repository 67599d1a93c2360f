import { attempt, InputError } from "../base/errors.ts";
import { absolute, childOf, slashed } from "../base/paths.ts";
import { excerpt } from "../base/text.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { locate } from "./checkout.ts";
import { MAX_GLOB_LENGTH } from "./job.ts";
import { MAX_SPELLINGS, spellingsOf } from "./spellings.ts";

/** Splits at the commas that are outside braces and not escaped. */
function entriesOf(list: string): string[] {
  const entries = [""];
  let depth = 0;
  for (const token of list.match(/\\.|./gs) ?? []) {
    if (token === "{") depth++;
    if (token === "}" && depth > 0) depth--;
    if (token === "," && depth === 0) entries.push("");
    else entries[entries.length - 1] += token;
  }
  return entries.map((entry) => entry.trim()).filter(Boolean);
}

/** An entry from the workspace's root, with the links and `..` before any wildcard resolved. */
function resolved(workspace: Workspace, entry: string, flag: string): string {
  const refuse = (problem: string): InputError =>
    new InputError(`--${flag} has "${excerpt(entry)}", which ${problem}.`);
  if (entry.length > MAX_GLOB_LENGTH || !attempt(() => spellingsOf(entry))) {
    throw refuse(
      `is past the limit of ${MAX_GLOB_LENGTH} characters or ${MAX_SPELLINGS} spellings`,
    );
  }
  if (entry.startsWith("!")) throw refuse("is a negation: use --deny-paths to leave paths out");
  const names = workspace.expandHome(slashed(entry)).split("/");
  const wild = names.findIndex((name) => /[*?{\\]/.test(name));
  const head = wild < 0 ? names.join("/") : names.slice(0, wild).map((name) => `${name}/`).join("");
  const tail = wild < 0 ? [] : names.slice(wild).filter((name) => name !== "" && name !== ".");
  if (spellingsOf(tail.join("/")).some(({ texts }) => texts.includes(".."))) {
    throw refuse("has .. after a wildcard");
  }
  const real = absolute("/", workspace.disk.locate(workspace.root, head || ".", true));
  const path = locate(workspace, real)?.path;
  if (path === undefined) throw refuse(`is outside the workspace ${workspace.root}`);
  if (tail.length === 0) return path;
  return path === "." ? tail.join("/") : childOf(path, tail.join("/"));
}

/** The entries that a path flag gives, as the ledger stores them. */
export function boundaryPaths(
  workspace: Workspace,
  flag: string,
  values: readonly string[],
): string[] {
  const entries = values.flatMap(entriesOf);
  if (values.length > 0 && entries.length === 0) throw new InputError(`--${flag} names no path.`);
  return [...new Set(entries.map((entry) => resolved(workspace, entry, flag)))];
}
