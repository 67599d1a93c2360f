const SECRET_WORD =
  /(^|_)(SECRETS?|TOKEN|PASSWORD|PASSWD|PASS|PASSPHRASE|APIKEY|CREDENTIALS?|PAT|DSN)(_|$)|._KEY$|._PWD$|PGPASSWORD|(DATABASE|DB|POSTGRES\w*|MYSQL|REDIS|MONGO\w*|AMQP|WEBHOOK)_UR[LI]$|CONNECTION_STRING/;

/** Names that are about a secret, or only sound like one. */
const NOT_SECRET =
  /_(FILE|PATH|DIR|NAME|ID|ARN|TYPE|COUNT|LIMIT|LENGTH|SIZE|TTL|EXPIRY|ENDPOINT|ENABLED|HEADER|PREFIX|RATE)$|(PUBLIC|PUBLISHABLE|CACHE|SORT|PRIMARY|PARTITION|OBJECT|S3|ISSUE|PROJECT)_KEY$|^(MAX|NUM)_|^PASS$|^PASS_|APPLICATION_CREDENTIALS/;

export function isSecretName(variable: string): boolean {
  return SECRET_WORD.test(variable) && !NOT_SECRET.test(variable);
}

/** Whether a search pattern is after credentials. With `loosely`, a word that hints at them will do. */
export function seeksSecrets(pattern: string, loosely: boolean): boolean {
  if (loosely) {
    return /key|token|secret|passw|credential|auth|aws|api|database|stripe/i.test(pattern);
  }
  return pattern.split(/\\?\|/).some((alternative) => {
    const name = alternative.replace(/\\[bs<>]|^[\^(]+|[=:$).*\\]+$/g, "").replace(
      /\[?[_ -]+\]?\??|\.\??/g,
      "_",
    );
    if (/^(sk_(live|test)?_?|AKIA|ghp_|_*(BEGIN_.*)?PRIVATE_KEY_*)/.test(name)) return true;
    // `token` alone is a lexer's word as often as a secret's, and camelCase is code.
    return /^\w+$/.test(name) && name !== "token" && !/[a-z][A-Z]/.test(name) &&
      isSecretName(name.toUpperCase());
  });
}
