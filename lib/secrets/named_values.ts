// Credentials that are known by the name before them: a variable, an option, a header or a field.

import { oneOf } from "../base/text.ts";
import { kindOfName, NAME_HINTS, type NameKind } from "./names.ts";
import { isPath, isReference, matchAt, type Span, type Value, valueAt } from "./text.ts";
import { looksLikePassword } from "./values.ts";

/** How a name is joined to its value. */
type Joint = "assigned" | "quoted" | "listed" | "labelled" | "spaced" | "tagged";

const JOINTS: readonly (readonly [Joint, RegExp])[] = [
  ["assigned", /\]?=(?![=>~])|:[-=](?! )/y], // TOKEN=x, ${TOKEN:-x}
  ["quoted", /(\\?["'])?\]? {0,20}(=>|:=|[=:]) {0,4}(?=\\?["'])/y], // "token": "x"
  ["listed", /\\?["'], ?(?=\\?["'])/y], // "--token", "x"
  ["labelled", / {0,20}(: {0,4}|[:?]?= {1,4})/y], // token: x, token = x
  ["spaced", / {1,4}(?![-=])/y], // --token x
  ["tagged", />(?=[^\s<]{1,200}<\/)/y], // <token>x</token>
];

const MAX_NAME_LENGTH = 80;

/** A value is judged by this much of it, so that looking at each name takes constant time. */
const JUDGED_LENGTH = 256;

const SCHEME = /(\\?["'])?(bearer|basic|token|bot|apikey|digest) +/iy;
const SETTER = /\b(set|setenv|setx|ENV|ARG) +(-[\w-]+ +)*$/;

/** What code and settings put after a secret's name, when it is not the secret. */
const isKeyword = oneOf(`
  true false null none nil undefined yes no on off 0 1 required optional include omit same-origin
  str string int number bool boolean bytes any text read write await new not
`);

interface Named {
  readonly name: string;
  readonly kind: NameKind;
  readonly joint: Joint;
  /** The text just before the name, and just after the value. */
  readonly before: string;
  readonly after: string;
}

/** A call, an index, a member, or a variable that is itself named for a secret. */
function isCode({ text, quote }: Value, after: string): boolean {
  if (quote) return false;
  if (/^[\w.]*[[{]/.test(text) || after.startsWith("(")) return true;
  const name = /^[A-Za-z_][A-Za-z_.]*(?=[,:!]?$)/.exec(text)?.[0];
  if (name === undefined) return false;
  return name.includes(".") ||
    (/^\)|,$/.test(after.slice(0, 1) + text.slice(-1)) && kindOfName(name) !== undefined);
}

function isCredential(value: Value, { name, kind, joint, before, after }: Named): boolean {
  const { text, quote } = value;
  if (isReference(value) || isKeyword(text.toLowerCase().replace(/,$/, ""))) return false;
  if (isCode(value, after) || text.includes("://")) return false;
  const isLikely = looksLikePassword(text) && !isPath(text);
  if (kind === "doubtful") {
    if (joint === "listed" || (joint === "spaced" && !name.startsWith("-"))) return false;
    if (!/(pass|pwd?)$/i.test(name)) {
      return isLikely && text.length >= 16 && /[a-z\d]{12}/i.test(text);
    }
    return isLikely || (joint !== "labelled" && /^[a-z][\w-]{5}/i.test(text) && !isPath(text));
  }
  switch (joint) {
    case "assigned":
    case "quoted":
    case "tagged":
      return !/^[~.]{0,2}\/[\w./-]*$/.test(text);
    case "listed":
      return isLikely || (name.startsWith("--") && !text.startsWith("-"));
    case "labelled":
      // In prose, more words follow.
      return isLikely || (/^(\\?["'n]|\n|$)/.test(after) && /^[\w-]+$/.test(text));
    case "spaced": {
      if (before.endsWith("/")) return false;
      const isSql = /^password$/i.test(name) && quote === "'";
      return isLikely || (!isPath(text) && (name.startsWith("-") || isSql || SETTER.test(before)));
    }
  }
}

/** The value of a header that may hold spaces: a cookie, or a scheme and its token. */
function headerValue(text: string, name: string, position: number): Span | undefined {
  const scheme = matchAt(SCHEME, text, position);
  if (scheme) {
    const value = valueAt(text, position + scheme.length);
    return value && !isReference(value) ? value : { start: position, end: position };
  }
  const cookies = /cookie$/i.test(name) &&
    matchAt(/[\w.-]{1,80}=(?!\$)[^\n"'\\]+/y, text, position);
  return cookies ? { start: position, end: position + cookies.length } : undefined;
}

/** The credential after the name that spans `start` to `end`, if there is one. */
function credentialAfter(text: string, start: number, end: number): Span | undefined {
  const name = text.slice(start, end);
  const kind = kindOfName(name);
  if (!kind) return undefined;
  const [joint, pattern] = JOINTS.find(([, pattern]) => matchAt(pattern, text, end)) ?? [];
  if (!joint || !pattern) return undefined;
  const before = text.slice(Math.max(0, start - MAX_NAME_LENGTH), start);
  if (before.endsWith("$")) return undefined;
  const position = end + matchAt(pattern, text, end)!.length;
  const header = joint === "spaced" ? undefined : headerValue(text, name, position);
  if (header) return header;
  const ahead = text.slice(position, position + JUDGED_LENGTH);
  const value = valueAt(ahead, 0);
  if (!value) return undefined;
  const after = ahead.slice(value.end + value.quote.length);
  return isCredential(value, { name, kind, joint, before, after })
    ? valueAt(text, position)
    : undefined;
}

/** With `plainOnly`, names such as `key` and `signature`, which often mean something else, do not count. */
export function namedValues(text: string, plainOnly = false): Span[] {
  const lowerCase = text.toLowerCase();
  const hints = NAME_HINTS.filter((hint) => lowerCase.includes(hint));
  if (hints.length === 0) return [];
  const spans: Span[] = [];
  const hinted = new RegExp(hints.join("|"), "gi");
  for (let hint = hinted.exec(text); hint; hint = hinted.exec(text)) {
    const lead = text.slice(Math.max(0, hint.index - MAX_NAME_LENGTH), hint.index);
    const start = hint.index - /[\w.-]*$/.exec(lead)![0].length;
    const end = hint.index + matchAt(/[\w.-]*/y, text, hint.index)!.length;
    const isSkipped = end - start > MAX_NAME_LENGTH ||
      (plainOnly && kindOfName(text.slice(start, end)) !== "secret");
    const span = isSkipped ? undefined : credentialAfter(text, start, end);
    if (span) spans.push(span);
    hinted.lastIndex = span?.end ?? end;
  }
  return spans;
}
