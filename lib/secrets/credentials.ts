// Which parts of a file are credentials. Masking hides whatever may be one, since hiding too much
// costs little. A stop costs more, so here the same candidates are graded.

import { oneOf } from "../base/text.ts";
import { namedValues } from "./named_values.ts";
import { scannedCredentials } from "./scanner.ts";
import { anyOf, type Span } from "./text.ts";
import {
  issuedTokens,
  looksLikeKey,
  looksLikePassword,
  randomWords,
  urlCredentials,
} from "./values.ts";

/**
 * How sure it must be. `possible` is any value in a secret's place, `likely` one that also looks
 * like a password, and `live` a token or a key that nobody would have made up.
 */
export type Certainty = "possible" | "likely" | "live";

const PLACEHOLDER_MARKS = [
  /example|sample|placeholder|dummy|fake|mock|redacted|change.?(me|this|it)|replace|insecure/,
  /(^|[^a-z])(your|my|test|dev|demo|todo|insert|not|some)[_ -]|[_-]here$/,
  /x{5}|0{8}|\*{3}|\.{3}|1234567|abcdefg|a1b2c3|deadbeef|[<{]\w.*[>}]/,
];

/** What development set-ups use for a password. */
const isDefaultPassword = oneOf(`
  password pass passwd secret token key test testing dev local root admin user guest app
  postgres mysql redis mongo minioadmin password123 secret123 admin123 test123
`);

/** Made to be shipped to browsers and apps, or short-lived: JSON Web Tokens and the like. */
const OFTEN_PUBLIC = /^(eyJ|pk[_.]|phc_|pub|sk_test_|6L[\w-]{38}$)/;
const PUBLIC_NAME = /(public|publishable|site|anon|search|algolia|client_?token)\w*\W{1,8}$/i;
/** Around a Google API key, these show that it is one of an app or a page. */
const CLIENT_SETTINGS = /firebase|authDomain|current_key|maps|innertube|<string>/i;
const HOST_ON_THIS_MACHINE = /^@(localhost|127\.|0\.0\.0\.0|host\.docker\.|[\w-]+(?![\w.-]))/;

/** A text without one of these holds nothing that is `live`. */
const LIVE_HINT = /(?<![A-Za-z\d])(?=[A-Za-z]{0,40}\d)[A-Za-z\d]{13}|:\/\/[^\s/@]{1,300}@/;

/** One that lacks this too holds nothing that is `likely`. */
const LIKELY_HINT =
  /(pass|pw|secret|token|key|cred|auth)[^\s=:>]{0,40}\s{0,20}[=:> ][^\n]{0,80}[\d!@#%^]/i;

const MIN_PASSWORD_LENGTH = 8;
const MIN_PRIVATE_KEY_LENGTH = 60;
/** How much text on each side of a value is looked at with it. */
const SURROUNDINGS = 100;

let placeholder: RegExp | undefined;

function isPlaceholder(value: string): boolean {
  placeholder ??= new RegExp(anyOf(PLACEHOLDER_MARKS), "i");
  return placeholder.test(value) || isDefaultPassword(value.toLowerCase());
}

interface Candidate extends Span {
  readonly value: string;
  readonly before: string;
  readonly after: string;
}

function candidates(text: string, spans: readonly Span[]): Candidate[] {
  return spans.map(({ start, end }) => ({
    start,
    end,
    value: text.slice(start, end),
    before: text.slice(Math.max(0, start - SURROUNDINGS), start),
    after: text.slice(end, end + SURROUNDINGS),
  })).filter((each) => isPrivateKey(each) || (each.value !== "" && !isPlaceholder(each.value)));
}

function isPrivateKey({ value, before }: Candidate): boolean {
  return before.endsWith("-----") && value.length >= MIN_PRIVATE_KEY_LENGTH &&
    /^.{0,200}?[A-Za-z\d+/]{40}/s.test(value);
}

function isPassword({ value, after }: Candidate): boolean {
  return value.length >= MIN_PASSWORD_LENGTH && looksLikePassword(value) &&
    !HOST_ON_THIS_MACHINE.test(after);
}

function isKey(candidate: Candidate): boolean {
  return isPrivateKey(candidate) || looksLikeKey(candidate.value);
}

function isPublic({ value, before, after }: Candidate): boolean {
  if (value.startsWith("AIza")) return CLIENT_SETTINGS.test(before + after);
  return OFTEN_PUBLIC.test(value) || PUBLIC_NAME.test(before);
}

/** Those of `doubtful` that the scanner knows for a credential. It is loaded only if there are any. */
function confirmed(doubtful: readonly Candidate[]): Candidate[] {
  return doubtful.filter(({ before, value, after }) =>
    scannedCredentials(before + value + after).some(({ start, end }) =>
      start < before.length + value.length && end > before.length
    )
  );
}

/** Where `text` holds credentials. Call it under `whenReady`. */
export function credentialsIn(text: string, certainty: Certainty): Span[] {
  const isHinted = certainty === "possible" || LIVE_HINT.test(text) ||
    (certainty === "likely" && LIKELY_HINT.test(text));
  if (!isHinted) return [];
  const issued = candidates(text, issuedTokens(text));
  const inUrls = candidates(text, urlCredentials(text));
  const named = candidates(text, namedValues(text, certainty === "live"));
  const all = [...issued, ...inUrls, ...named];
  if (certainty === "possible") return all;
  if (certainty === "likely") return all.filter((each) => isKey(each) || isPassword(each));

  const keys = all.filter((each) => isKey(each) && !isPublic(each));
  if (keys.length > 0) return keys;
  const unnamed = candidates(text, randomWords(text)).filter(({ value }) => /[_-]/.test(value));
  return confirmed([...inUrls.filter(isPassword), ...unnamed]);
}
