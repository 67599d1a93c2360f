// Credentials that are known by their look, whatever stands around them.

import { words } from "../base/text.ts";
import { anyOf, type Span, spansOf } from "./text.ts";

/** What issuers put before the random part of a token. */
const TOKEN_PREFIXES = `
  ghp_ gho_ ghu_ ghs_ ghr_ github_pat_ glpat- glrt- gldt- glptt- glsa_ glc_ ATATT ATBB
  sk- sk_ rk_live_ rk_test_ whsec_ shpat_ shpss_ shpca_ sq0atp- sq0csp- SG. key- xkeysib-
  xoxa- xoxb- xoxc- xoxe- xoxp- xoxr- xoxs- xapp- lin_api_ ntn_ figd_ sntrys_ sntryu_ PMAK- NRAK-
  npm_ pypi- rubygems_ dckr_pat_ hf_ gsk_ xai- pplx- r8_ nvapi- tvly- lsv2_ dapi
  AIza ya29. GOCSPX- dop_v1_ doo_v1_ dor_v1_ hvs. hvb. dp.st. dp.pt. pul- sbp_ sb_secret_ nfp_ fo1_
  tskey- pscale_pw_ pscale_tkn_ AGE-SECRET-KEY-
`;

const OTHER_TOKENS = [
  /A[KS]IA[A-Z\d]{16}/, // An AWS key's id
  /eyJ[\w-]{16}[\w.-]*/, // A JSON Web Token
  /(?:bot)?\d{8,10}:AA[\w-]{30,}/, // A Telegram bot's token
];

const PRIVATE_KEY = /(-----BEGIN [A-Z ]{0,20}PRIVATE KEY[A-Z ]{0,6}-----)[^]*?(?=-----END|$)/g;

/** The first group of each is what stays. */
const IN_URLS = [
  /(:\/\/[^\s/:@]{0,200}:)(?![${]|\d+\/)[^\s"']{1,200}(?=@[\w[$-])/g,
  /(:\/\/)(?!\$)[^\s/:@]{20,400}(?=(?::[\w-]{0,20})?@)/g,
  /(\w:)(?!\$|\/\/)[^\s:"']{1,200}(?=@tcp\()/g, // Go's MySQL driver
  /(hooks\.slack\.com\/\w+\/|discord(?:app)?\.com\/api\/webhooks\/)[\w/-]+/g,
  /(webhook\.office\.com\/|hooks\.zapier\.com\/hooks\/)[\w@/-]+/g,
];

/** Parts of a URL that are as often an id or a user's name. */
const DOUBTFUL_IN_URLS = [
  /(https?:\/\/)(?=[a-z]{0,19}\d)\w{8,19}(?=@)/gi,
  /([?&]\w{1,40}=)[\da-f]{20,39}(?![\w-])/g, // Shorter than a commit's hash
  /([?&](?:code|k|t|p|appid|hash|ticket|otp)=)(?=[\w%-]{0,40}\d)[\w%-]{8,200}/g,
  /(rtmps?:\/\/[^\s/]{1,100}\/\w{1,40}\/)[\w-]{12,200}/g, // A stream's key
];

/** Nearly every token has a run as long as this, and a UUID has none. */
const LONG_RUN = /[A-Za-z\d]{13}/;

/** A word of base64 or the like, unless it is a part of a path, a file's name or a host's. */
const CANDIDATE = /(?<![\w+/\\.$%~-])[A-Za-z\d][\w+/-]{19,}={0,2}(?![\w+/-]|\.\w)/g;

/** Random, and yet public: checksums, SSH public keys, and the ids of GitHub and of model APIs. */
const PUBLIC_ID = /^(sha\d+-|AAAA[BCE]|[A-Z]{1,6}_[kl][\w-]D|(toolu|msg|call|req|ses|session)_)/;

/** Or a branch, such as `agent/fix-Xk3Tq9`. */
const RELATIVE_PATH = /^[a-z_-]{3,}\//;

const HASH_OR_UUID = /[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}|(?<![a-z\d])[\da-f]{7,}(?![a-z\d])/gi;

/** The longest mean run of one class of character in random text. In words the runs are longer. */
const MAX_MEAN_RUN = { mixedCase: 2.6, oneCase: 3.6 };
const MIN_RANDOM_LENGTH = 18;

/** Whether a word is random letters and digits. Hashes and UUIDs do not count, being so common. */
function looksRandom(word: string): boolean {
  const rest = word.replace(HASH_OR_UUID, "");
  // Names join short parts, as `arm64-v8a-py3` does, where a key has a long one.
  const parts = rest.split(/[_/-]/).filter((part) => part.length >= 7).join(" ");
  const runs = parts.match(/[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+/g) ?? [];
  const length = runs.join("").length;
  const isMixedCase = /[a-z]/.test(parts) && /[A-Z]/.test(parts);
  const longest = isMixedCase ? MAX_MEAN_RUN.mixedCase : MAX_MEAN_RUN.oneCase;
  return length >= MIN_RANDOM_LENGTH && length / runs.length <= longest;
}

const MIN_KEY_LENGTH = 20;
const MIN_KEY_CHARACTERS = 10;

/** Whether a value that stands in a secret's place is random, as a hash or a UUID there is too. */
export function looksLikeKey(value: string): boolean {
  if (value.length < MIN_KEY_LENGTH || !/^[\w+/=.:~-]+$/.test(value)) return false;
  const hasHex = /[\da-f]{16}|[\da-f]{4}-[\da-f]{12}/i.test(value);
  return new Set(value).size >= MIN_KEY_CHARACTERS && /\d/.test(value) &&
    (hasHex || looksRandom(value) || /^A[KS]IA/.test(value));
}

/** Whether a value is more like a password or a key than like a word, a number or a name. */
export function looksLikePassword(value: string): boolean {
  if (value.length < 6 || /[\s[\]{}(),\\]/.test(value)) return false;
  return /[a-z]/i.test(value) && /\d|.[!@#%^]/.test(value);
}

let issuedToken: RegExp | undefined;

function issuedTokenPattern(): RegExp {
  const prefixes = words(TOKEN_PREFIXES).join("|").replaceAll(".", "\\.");
  // A name such as `npm_config_cache` has no long run with a digit or a capital in it.
  const randomPart = /(?=[\w.-]{0,40}?(?=[a-z]{0,11}[A-Z\d])[A-Za-z\d]{12})[\w.-]{16,}/.source;
  return new RegExp(
    `(?<![A-Za-z\\d-])(?:(?:${prefixes})${randomPart}|${anyOf(OTHER_TOKENS)})`,
    "g",
  );
}

/** The tokens and keys that cannot be anything else. */
export function issuedTokens(text: string): Span[] {
  const keys = text.includes("PRIVATE KEY") ? spansOf(PRIVATE_KEY, text) : [];
  if (!LONG_RUN.test(text)) return keys;
  return [...keys, ...spansOf(issuedToken ??= issuedTokenPattern(), text)];
}

export function urlCredentials(text: string): Span[] {
  if (!text.includes("://") && !text.includes("@tcp(")) return [];
  return IN_URLS.flatMap((pattern) => spansOf(pattern, text));
}

export function doubtfulUrlParts(text: string): Span[] {
  return text.includes("://") ? DOUBTFUL_IN_URLS.flatMap((pattern) => spansOf(pattern, text)) : [];
}

export function randomWords(text: string): Span[] {
  if (!LONG_RUN.test(text)) return [];
  return spansOf(CANDIDATE, text).filter(({ start, end }) => {
    const word = text.slice(start, end);
    return !PUBLIC_ID.test(word) && !RELATIVE_PATH.test(word) && looksRandom(word);
  });
}
