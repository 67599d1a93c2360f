import { secretArguments, secretInputs } from "./arguments.ts";
import { namedValues } from "./named_values.ts";
import { passwordWords } from "./passwords.ts";
import type { Span } from "./text.ts";
import { doubtfulUrlParts, issuedTokens, randomWords, urlCredentials } from "./values.ts";

const MASK = "***";

const BY_LOOK = [issuedTokens, urlCredentials, doubtfulUrlParts, randomWords];
const BY_CONTEXT = [namedValues, secretArguments, secretInputs, passwordWords];

/** One of these joins a credential to whatever gives it away. Most paths and labels have none. */
const JOINING_MARKS = [" ", "=", ":", ">", "("];

function withMasks(text: string, spans: Span[]): string {
  let kept = "";
  let position = 0;
  for (const { start, end } of spans.sort((a, b) => a.start - b.start)) {
    if (end <= Math.max(start, position)) continue;
    if (start > position || kept === "") kept += text.slice(position, start) + MASK;
    position = end;
  }
  return kept + text.slice(position);
}

/** `text` with whatever looks like a credential replaced, so that it can be kept. */
export function masked(text: string): string {
  const hasContext = JOINING_MARKS.some((mark) => text.includes(mark));
  const finders = hasContext ? [...BY_LOOK, ...BY_CONTEXT] : BY_LOOK;
  return withMasks(text, finders.flatMap((find) => find(text)));
}

/** As `masked`, but only for what cannot be anything else than a credential. */
export function withoutTokens(text: string): string {
  return withMasks(text, issuedTokens(text));
}
