import { oneOf } from "../base/text.ts";

/** Anywhere in a name, these make it a secret's. */
const isSecretWord = oneOf(`
  SECRET SECRETS TOKEN PASSWORD PASSWD PASS PASSPHRASE APIKEY CREDENTIAL CREDENTIALS PAT DSN
  PGPASSWORD SSHPASS AUTHTOKEN MNEMONIC
`);

/** These do so at the end of a longer name. */
const isSecretEnding = oneOf("KEY PWD");

/** A URL of one of these carries its password. */
const SERVICE_URL = /(DATABASE|DB|POSTGRES\w*|MYSQL|REDIS|MONGO\w*|AMQP|WEBHOOK)_UR[LI]$/;

/** A name that ends in one of these is about a secret, and holds none. */
const isAttribute = oneOf(`
  FILE PATH DIR NAME ID ARN TYPE COUNT LIMIT LENGTH SIZE TTL EXPIRY ENDPOINT ENABLED HEADER PREFIX
  RATE STDIN
`);

const isOpenKey = oneOf("PUBLIC PUBLISHABLE CACHE SORT PRIMARY PARTITION OBJECT S3 ISSUE PROJECT");

function onlySoundsSecret(variable: string, parts: readonly string[]): boolean {
  if (parts[0] === "PASS" || variable.includes("APPLICATION_CREDENTIALS")) return true;
  if (parts.length === 1) return false;
  const [before, last] = [parts.at(-2)!, parts.at(-1)!];
  return isAttribute(last) || (last === "KEY" && isOpenKey(before)) ||
    parts[0] === "MAX" || parts[0] === "NUM";
}

/** Whether an environment variable, or any name in its style, holds a credential. */
export function isSecretName(variable: string): boolean {
  const parts = variable.split("_");
  const soundsSecret = parts.some(isSecretWord) ||
    (Boolean(parts.at(-2)) && isSecretEnding(parts.at(-1)!)) ||
    (/_UR[LI]$/.test(variable) && SERVICE_URL.test(variable)) ||
    variable.includes("CONNECTION_STRING");
  return soundsSecret && !onlySoundsSecret(variable, parts);
}

/** What an environment that cannot be seen is taken to hold. */
export const USUAL_SECRET_NAMES = ["_TOKEN", "_SECRET", "_PASSWORD", "API_KEY"];

/** `secret` whatever its value, or `doubtful` when it names something else just as often. */
export type NameKind = "secret" | "doubtful";

/** Every name that has a kind holds one of these, in some case. */
export const NAME_HINTS =
  "pass pw secret token key cred auth cookie sig sess pat dsn psk jwt salt bearer mnemonic".split(
    " ",
  );

const PLAIN_SECRET =
  /(PASSW(OR)?D|PASSPHRASE|SECRET|TOKEN|CREDENTIALS?|COOKIE|AUTHORIZATION|_BEARER|MNEMONIC)\d*$/;
const PLAIN_PASS = /(STORE|KEY|SSH|REQUIRE|ADMIN|ROOT|USER|DB|SMTP|AUTH)_?(PASS|PWD?)$/;
const PLAIN_KEY =
  /(API|ACCESS|AUTH|PRIVATE|SECRET|MASTER|ACCOUNT|LICENSE|SIGNING|ENCRYPTION)_?KEY$/;

const isDoubtfulWord = oneOf(`
  KEY KEYS AUTH PASS PWD PW CREDS SIG SIGNATURE SESSION SESSIONID PHPSESSID JSESSIONID PSK JWT SALT
`);

/** What a variable, option, header or field is, in whatever style it is spelled. */
export function kindOfName(name: string): NameKind | undefined {
  const variable = name.replace(/([a-z\d])([A-Z])/g, "$1_$2").replace(/[.-]+/g, "_")
    .replace(/^_+/, "").toUpperCase();
  const parts = variable.split("_");
  if (parts.length > 1 && (parts[0] === "NO" || parts[0] === "WITH")) return undefined;
  if (parts[0] !== "PASS" && onlySoundsSecret(variable, parts)) return undefined;
  if ([PLAIN_SECRET, PLAIN_PASS, PLAIN_KEY].some((ending) => ending.test(variable))) {
    return "secret";
  }
  // Code has a `sort_key` and a `first_pass`, where the environment means what it says.
  if (isSecretName(variable)) return name === variable && parts.length > 1 ? "secret" : "doubtful";
  return isDoubtfulWord(parts.at(-1)!) ? "doubtful" : undefined;
}
