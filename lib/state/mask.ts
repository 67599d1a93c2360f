import { masked, withoutTokens } from "../secrets/mask.ts";
import { withoutFileContents } from "./here_documents.ts";

/**
 * Stored fields that are compared or looked up. An id looks as random as any key, and a policy may
 * well match `--password=x`, so in these only an issuer's unmistakable token is masked.
 */
const EXACT_FIELDS = new Set([
  ...["session", "agent", "id", "parent", "lease", "among", "worktree", "branch"],
  ...["write_paths", "deny_paths", "inForce", "time"],
]);

/** Anything shorter has no room for a credential and what gives it away. */
const MIN_MASKED_LENGTH = 8;

/** A string, with its colon if it is a key; or a mark that opens, closes or parts values. */
const JSON_TOKEN = /("[^"\\]*(?:\\.[^"\\]*)*")(:?)|[[\]{},]/g;

/** A text as it may be stored. */
export function maskedText(text: string): string {
  return masked(withoutFileContents(text));
}

/** `json` with each of its strings masked, and its layout unchanged. */
export function maskedJson(json: string): string {
  let depth = 0;
  /** The depth of the exact field that is being read, if one is. */
  let exactAt: number | undefined;
  return json.replace(JSON_TOKEN, (token, literal: string | undefined, colon: string) => {
    if (literal === undefined) {
      const opens = token === "[" || token === "{";
      if (!opens && depth === exactAt) exactAt = undefined;
      if (token !== ",") depth += opens ? 1 : -1;
      return token;
    }
    const text: string = literal.includes("\\") ? JSON.parse(literal) : literal.slice(1, -1);
    if (colon && EXACT_FIELDS.has(text)) exactAt ??= depth;
    if (text.length < MIN_MASKED_LENGTH) return token;
    const kept = exactAt === undefined ? maskedText(text) : withoutTokens(text);
    return kept === text ? token : JSON.stringify(kept) + colon;
  });
}
