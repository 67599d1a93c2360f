// Passwords that stand after no name and no option that is known. The less a word looks like one,
// the more its command must say that it takes one.

import { anyOf, isPath, type Span } from "./text.ts";

/** A word, or what follows `=` or `:` in one. */
const WORD = /(?<=^|[\s"'=:,(]|\\n|'>)[^\s"'`=:,;|()<>[\]{}\\]{6,80}(?=$|[\s"',;|)\\])/g;

/** Pipelines stay whole, since a password is often printed into the program that wants it. */
const PIPELINE = /(?:"[^"]{0,400}"|'[^']{0,400}'|[^\n;&]|(?<!&)&(?!&))+/g;

const SIGN_IN_WORDS = [
  /(log|sign)[_-]?(in|on)|auth(enticate)?|unlock|unseal|connect|register|enroll|activate/,
  /(add|create|new|set|reset|change|update|mod)[_-]?(user|account|admin|pw|pin|token|key)/,
  /[\w-]{0,20}[_-](pw|pwd|pass)|(mysql|pgsql|postgres|jdbc):\w{1,20}/,
  /users?[ _:-]?(add|create|update|mod)|(?<=\s-|--)(u|user|username)/,
  /[\w-]{0,20}pass(w(or)?d|phrase|code)\w{0,20}/,
  /[\w-]{0,20}(credentials?|secrets?|api[_-]?key|authtoken)\w{0,20}/,
  /[\w-]{0,20}[_-]token|token|creds|psk|encrypt|decrypt|licen[sc]e|<<</,
];

/** Signs of a regular expression, a glob, a format, a variable, or a package and its version. */
const NOT_TYPED_BY_HAND = [
  /^[$%*^#@+~-]|[/?]|\$[A-Z_{]|\.[*.]|\^$|%\w$|^\d+[*-]/,
  /@(v?\d+\.|[\w-]+\.[a-z]|latest)/,
];

/** A name with a number in it, a version, a size, a date, an address, or a short hash. */
const TECHNICAL = [
  /^(base|sha|md|utf|u?int|float|[a-z]{1,2})[_-]?\d[\d._-]*[a-z]{0,2}$/i,
  /^(python|oauth|sqlite|https?|ipv|node|ed|win|arm|amd|aarch|aes|rsa|pkcs|argon|bcrypt)[-\d]/i,
  /^\d[\d.TZ-]*[a-z]{0,3}$/,
  /^[\da-f]{6,12}$|^[a-z]+-(\d{1,3}|[a-z]{2,3}\d+)$/,
  /\.\w+\.|\.[a-z]|\.\.|[_.-].*[_.-]|~\d/,
];

const HASH_OR_UUID = /^([\da-f]{20,}|[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12})$/i;

const MIN_STRONG_LENGTH = 7;
const MAX_STRONG_LENGTH = 32;

/** Digits in place of vowels, as in `s3cr3t`. A hash has no letter past `f`. */
const DISGUISED_WORD = /^(?=.*[g-z])[A-Za-z]+([0134]{1,2}[a-z][A-Za-z]*){1,3}\d{0,4}!?$/;

/** A disguised word, 128 bits in hex, or both cases, a digit and a symbol that no name has: `Winter2024!`. */
function isStrong(word: string): boolean {
  if (word.length < MIN_STRONG_LENGTH || word.length > MAX_STRONG_LENGTH) return false;
  return DISGUISED_WORD.test(word) || /^[\da-f]{32}$/.test(word) ||
    [/[a-z]/, /[A-Z]/, /\d/, /[!@#$%^&*]/].every((kind) => kind.test(word));
}

/** A hash, or a word with a number or a symbol after it. */
function isPlausible(word: string): boolean {
  if (HASH_OR_UUID.test(word)) return true;
  if (TECHNICAL.some((pattern) => pattern.test(word))) return false;
  return /[a-z].*[a-z]/i.test(word) && /\d|[a-z][!@#].*[a-z]/i.test(word);
}

let signsIn: RegExp | undefined;

/** Where the text of each pipeline that signs in, or speaks of a credential, stands. */
function signInSpans(text: string): Span[] {
  signsIn ??= new RegExp(`(?<=^|[\\s"'.:(#-])${anyOf(SIGN_IN_WORDS)}(?=$|[\\s"':=(])`, "i");
  return [...text.matchAll(PIPELINE)].filter(([pipeline]) => signsIn!.test(pipeline))
    .map(({ 0: pipeline, index }) => ({ start: index!, end: index! + pipeline.length }));
}

export function passwordWords(text: string): Span[] {
  if (!/\d/.test(text)) return [];
  const spans: Span[] = [];
  let signIns: Span[] | undefined;
  let next = 0;
  for (const { 0: word, index } of text.matchAll(WORD)) {
    if (!/[\d!@#]/.test(word) || isPath(word)) continue;
    if (NOT_TYPED_BY_HAND.some((sign) => sign.test(word))) continue;
    const span = { start: index!, end: index! + word.length };
    if (isStrong(word)) spans.push(span);
    else if (isPlausible(word)) {
      signIns ??= signInSpans(text);
      while (next < signIns.length && signIns[next]!.end <= span.start) next++;
      if (next < signIns.length && signIns[next]!.start <= span.start) spans.push(span);
    }
  }
  return spans;
}
