const MASK = "***";

/** Without one of these, a text holds nothing that the patterns would mask. */
const WORTH_MASKING =
  /pass|pwd|secret|token|key|credential|auth|cookie|sig|bearer|login|:\/\/|curl|mysql|maria|mongo|redis|[_.-][\w-]{16}|A[KS]IA|AIza|eyJ/i;

/** The first group of each is what stays. No search may fail after an unbounded run. */
function patterns(): RegExp[] {
  const { raw } = String;
  /** A whole shell word, unless it only names a variable or a command to run. */
  const value = raw`(?!["']?[$\x60])(?:"(?:\\.|[^"\\])*"?|'[^']*'?|(?:\\.|[^\s"';&|\\])+)`;
  const secretName =
    raw`(?:passw(?:or)?d|passphrase|secret|token|credentials?|cookie|[_-]pass|_pwd` +
    raw`|(?:api|access|private|master|account|license|signing|encryption)[_-]?key)`;
  /** These names are as often something else, so the value has to look generated. */
  const doubtfulName = "(?:key|auth|pass|pwd|sig|signature)";
  const generated = raw`(?=["']?(?=[\w+%/-]{0,40}\d)[a-z\d][\w+%/-]{15})`;
  const suffix = raw`(?:[_-](?!file|path|dir|name|stdin|limit|count)[\w-]{1,40})?`;
  const assigns = raw`(?:=(?!=)|\\?["'] ?[:=] ?\\?(?=["'])| = (?=["']))`;
  const after = (programs: string, flag: string): string =>
    raw`\b(?:${programs})\b[^\n|;&]{0,200}?\s${flag}`;
  const passwordFlags = [
    after(raw`mysql(?:dump|admin)?|mariadb`, "-p"),
    after(raw`mongo(?:sh|dump|restore)?|login`, "-p ?(?!-)"),
    after("redis-cli", "-a "),
    raw`\bsshpass -p ?`,
  ];

  return [
    /(-----BEGIN [A-Z ]{0,20}PRIVATE KEY[A-Z ]{0,6}-----)[^]*?(?=-----END|$)/g,
    /()(?<![\w-])(?:gh[pousr]_|github_pat_|gl(?:pat|rt|dt)-|sk-|[sr]k_(?:live|test)_|xox[a-z]-|xapp-|npm_|hf_|pypi-|do[opr]_v1_|whsec_|shp(?:at|ss)_|hv[sb]\.|ya29\.|SG\.|AGE-SECRET-KEY-)(?=[\w.-]{0,40}[A-Z\d])[\w.-]{16,}/g,
    /()(?<![\w-])(?:A[KS]IA[A-Z0-9]{16}|AIza[\w-]{30,}|eyJ[\w-]{16}[\w.-]*)/g,
    /(:\/\/[^\s/:@]{0,200}:)(?!\$)[^\s/]{1,400}(?=@)/g,
    /(:\/\/)(?!\$)[^\s/:@]{20,400}(?=@)/g,
    /(hooks\.slack\.com\/services\/|discord(?:app)?\.com\/api\/webhooks\/)[\w/-]+/g,
    /(\bcookie: ?)(?![$\s])[^\n"']+/gi,
    /((?:\bauthorization|api-?key|-token|-secret)\\?["']?: ?(?:\\?["'])?(?:(?:bearer|basic|token) )?)(?!(?:bearer|basic|token) |[$\\])[^\s"'\\]+/gi,
    /(\bbearer )(?=[\w.~+/=-]{0,40}\d)[\w.~+/=-]{8,}/gi,
    /(\s(?:-u|--user|--proxy-user)[ =]?["']?(?![$\d])[^\s:]{1,100}:)(?![$/])[^\s"']+/g,
    new RegExp(raw`(${secretName}${suffix}${assigns})${value}`, "gi"),
    new RegExp(raw`(${doubtfulName}${assigns}|${secretName}: )${generated}${value}`, "gi"),
    new RegExp(raw`(\s--?(?!no-|with-)[\w-]{0,40}?${secretName} )(?![-<>])${value}`, "gi"),
    new RegExp(raw`(\b(?:set|config) \S{1,80}?${secretName} )(?![-<>])${value}`, "gi"),
    new RegExp(raw`(\b(?:PASSWORD|IDENTIFIED BY) )'[^']*'?`, "g"),
    new RegExp(raw`(${passwordFlags.join("|")})${value}`, "g"),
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
