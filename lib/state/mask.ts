const MASK = "***";
const VALUE = String.raw`(?:"[^"]*"|'[^']*'|[^\s"';&|]+)`;
const SECRET_NAME = String
  .raw`(?:pass(?:word|wd|phrase)?|pwd|secret|token|key|credentials?|auth|cookie|signature|sig)`;

/** Without one of these, a text holds nothing that the patterns would mask. */
const WORTH_MASKING =
  /pass|pwd|secret|token|key|credential|auth|cookie|sig|bearer|login|:\/\/|curl|mysql|maria|redis|[_-][\w-]{16}|A[KS]IA|AIza|eyJ/i;

/** The first group of each is what stays. */
function patterns(): RegExp[] {
  return [
    /(-----BEGIN [A-Z ]*PRIVATE KEY-----)[^]*?(?=-----END|$)/g,
    /()\b(?:gh[pousr]_|github_pat_|glpat-|sk-|[sr]k_(?:live|test)_|xox[a-z]-|npm_|hf_|pypi-|dop_v1_|whsec_|SG\.)[\w.-]{16,}/g,
    /()\b(?:A[KS]IA[A-Z0-9]{16}|AIza[\w-]{30,}|eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*)/g,
    /(:\/\/[^\s/:@]*:)[^\s/]+(?=@)/g,
    /(:\/\/)[^\s/:@]{20,}(?=@)/g,
    /(\b(?:authorization|cookie|[\w-]{0,40}(?:api-?key|token|secret))["']?:\s*(?:(?:bearer|basic|token)\s+)?)(?![$\s"'])[^\s"']+/gi,
    /(\bbearer\s+)(?!\$)[\w.~+/=-]{8,}/gi,
    new RegExp(
      String
        .raw`(${SECRET_NAME}(?:[_-][\w-]{0,40})?(?:=|\\?["']\s*[:=]\s*\\?|\s+=\s+(?=["'])))(?!["']?\$)${VALUE}`,
      "gi",
    ),
    new RegExp(
      String
        .raw`((?:\s--?[\w-]{0,40}${SECRET_NAME}|\b(?:set|config)\s+\S{0,80}(?:secret|token|password|_key)\w*)\s+)(?!["']?[$-])${VALUE}`,
      "gi",
    ),
    /(\s(?:-u|--user)[\s=]?["']?[^\s:]{1,100}:)(?![$\d]+\s)[^\s"']+/g,
    new RegExp(
      String
        .raw`(\b(?:(?:mysql\w*|mariadb\S*)\b[^\n|;]{0,200}?\s-p|(?:sshpass|login)\b[^\n|;]{0,200}?\s-p\s*|redis-cli\b[^\n|;]{0,200}?\s-a\s+))${VALUE}`,
      "g",
    ),
  ];
}

let compiled: RegExp[] | undefined;

/** `text` with what looks like a credential replaced, so that it can be kept. */
export function masked(text: string): string {
  if (!WORTH_MASKING.test(text)) return text;
  return (compiled ??= patterns()).reduce(
    (result, pattern) => result.replace(pattern, `$1${MASK}`),
    text,
  );
}
