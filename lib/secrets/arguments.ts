// Credentials that are known only by where they stand in a command. Stored text may be cut short,
// quoted inside other text or not parse at all, so this goes by words and not by invocations.

import { tableOf } from "../base/text.ts";
import { hasSecretName } from "./files.ts";
import { isReference, matchAt, type Span, spansOf, valueAt } from "./text.ts";

/** How far from a word the credential that it announces may stand. */
const REACH = 400;

/** What stands right before a credential, in the command that follows each of these words. */
const leadsAfter = tableOf<() => RegExp[]>(() => ({
  "curl wget http https xh": () => [
    /\s(-[a-zA-Z]{0,6}[uUa] ?|--(proxy-)?user[ =]|--auth[ =])["']?[^\s:"']{0,100}:(?!\/\/)/,
    /\s(-[a-zA-Z]{0,6}u ?|--user[ =])["']?(?=[\w-]{16,200}:(["'\s]|$))/,
    /\s(-b|--cookie) (?=["']?[\w.-]{1,80}=)/,
  ],
  "mysql mysqldump mysqlimport mysqlsh mariadb mariadb-dump 7z 7za 7zz rar unrar": () => [
    /\s-p/,
  ],
  "mongo mongosh mongodump mongorestore mongoexport mongoimport cqlsh": () => [/\s-p ?/],
  "useradd usermod unlock-keychain create-keychain xfreerdp": () => [/\s-p ?/, /\s\/p:/],
  "sshpass": () => [/^ -p ?/],
  "sqlcmd bcp osql isql tsql zip unzip ipmitool mosquitto_pub mosquitto_sub": () => [/\s-P ?/],
  "redis-cli valkey-cli": () => [/\s-a /, /\sauth (\S+ (?=[^\s-]))?/i],
  "ldapsearch ldapadd ldapmodify ldapdelete ldapwhoami ldappasswd": () => [/\s-w ?/],
  "add-generic-password add-internet-password": () => [/\s-w /],
  "snmpwalk snmpget snmpset": () => [/\s-[cAX] /],
  "ssh-keygen": () => [/\s-N /, /\s-P /],
  "openssl": () => [/\s-pass(in|out|word)? ["']?pass:/, /\s-[kK] /, /^ passwd( -\w+)* /],
  "htpasswd": () => [/\s-\w*n\w* \S+ /, /\s-[^\sn]*b[^\sn]* \S+ \S+ /],
  "smbclient rpcclient": () => [/\s(-U ?|--user=)["']?[^\s%]{1,100}%/],
  "lftp": () => [/\s-u ["']?[^\s,]{1,100},/],
  "sqlplus expdp impdp rman": () => [/\s["']?\w{1,100}\//],
  "rabbitmqctl": () => [/\s(add_user|change_password|authenticate_user) \S+ /],
  "nmcli mysqladmin": () => [/\s(password|wifi-sec\.psk) /, /\s-p/],
  "wpa_passphrase": () => [/^ \S+ /],
  "vault bao": () => [/^ (login|operator unseal) (?![\w-]+=)/],
  "secret secrets secretsmanager put-parameter": () => [
    /^ (set|put|create|add)\b.*\s(-b ?|--body[ =])/,
    /\s--(value|secret-string)[ =]/,
  ],
  "IDENTIFIED identified": () => [/^ (with \w+ )?by (?=\\?["'])/i],
  "ConvertTo-SecureString": () => [/^( -String)? (?=\\?["'])/],
  "auth HTTPBasicAuth": () => [/^ ?=? ?\(["'][^"']{1,100}["'], ?(?=["'])/],
  "login": () => [/\s-p ?/, /^\(["'][^"']{1,100}["'], ?(?=["'])/],
  "--user --proxy-user --auth --creds --src-creds --dest-creds --cert": () => [
    /^[ =]["']?(?![$\d]|(\w+):\1\b)[^\s:"']{1,100}:(?!\/\/)/,
  ],
  "--pin --puk": () => [/^[ =](?=\d{4})/],
  "pass": () => [/^:(?=[^\s"'])/],
  "--uri --dsn -dsn": () => [/^[ =]["']?\w{1,100}:(?!\/\/)(?=\S+@)/],
  "signtool": () => [/\s\/p /],
  "snyk doctl": () => [/^ auth (init -t )?(?!\w{1,10}\b(?!-))/],
  "set config": () => [
    /^( -[\w-]+)* ["']?[^\s=-][^\s=]{0,80}(pass(word)?|token|secret|_key)(\.\w+)?["']? /i,
    /^ http-basic\.\S+ \S+ /,
  ],
  "alias": () => [/^ set \S+ https?:\S+ \S+ /],
  "net": () => [/^ user \S+ (?!\/)/],
  "PASSWORD": () => [/^ FOR \S+ = (?=')/],
  "Bearer bearer": () => [/^ (?=[\w.~+/=-]{0,40}\d)(?=[\w.~+/=-]{8})/],
}));

/** A `-p` right after a user is the password, but for a port, and for MySQL, where it prompts. */
const AFTER_USER =
  /\s(-u|-U|--user|--username)[ =]\S{1,100}( -[a-oq-z] \S{1,100}){0,5} -(p|P|pw) (?!["']?\d+\b)/g;
const PROMPTS = /mysql|mariadb/;

/** Each of these stores `name=value` pairs, and every value is a secret whatever its name. */
const STORES_PAIRS = /^(secrets? (set|create|generic)|kv (put|patch)) /;
const PAIR = /\s(--from-literal[ =])?["']?\w[\w.-]{0,100}=/g;

/** Each of these reads a credential on standard input. */
const STDIN_READERS = [
  /--(password|passphrase|token|secret)-(stdin|fd)\b|--with-(token|api-key)\b|--stdin\b.*passw/,
  /\b(chpasswd|passwd|smbpasswd|kinit|cryptsetup|vncpasswd|htpasswd)(?=\s|$)/,
  /\bsudo( -\w+)* -\w*S/,
  /\b(secrets? (set|put|create|versions add)|env add|vault login|pass insert|secret-tool store)\b/,
];

/** A printed text, up to where it is piped or redirected. */
const PRINTER = /\b(echo(?: -\w+)? |printf (?:["']?%s(?:\\n)?["']? )?)/g;
const HANDED_ON = /^(?:"[^"]*"|'[^']*'|[^\n"'|>;&])*(\||>>?) ?/;
const HERE_TEXT = /<<< ?|<<-? ?["']?(\w{1,40})["']?[^\n]{0,200}\n/g;

/** The rest of the simple command at `position`, with continued lines made one of the same length. */
function commandFrom(text: string, position: number): string {
  const ahead = text.slice(position, position + REACH).replaceAll("\\\n", "  ");
  return matchAt(/(?:"[^"\n]*"|'[^'\n]*'|[^\n|;&])*/y, ahead, 0)!;
}

function literalAt(text: string, position: number): Span[] {
  const value = valueAt(text, position);
  return value && !isReference(value) && (value.quote || !value.text.startsWith("-"))
    ? [value]
    : [];
}

function pairValues(text: string, position: number): Span[] {
  const command = commandFrom(text, position);
  if (!STORES_PAIRS.test(command)) return [];
  return [...command.matchAll(PAIR)].flatMap((pair) =>
    literalAt(text, position + pair.index! + pair[0].length)
  );
}

function passwordsAfterUsers(text: string): Span[] {
  if (!text.includes(" -p") && !text.includes(" -P")) return [];
  return spansOf(AFTER_USER, text)
    .filter(({ start }) => !PROMPTS.test(text.slice(Math.max(0, start - REACH), start)))
    .flatMap(({ end }) => literalAt(text, end));
}

export function secretArguments(text: string): Span[] {
  const spans = passwordsAfterUsers(text);
  for (const { 0: word, index } of text.matchAll(/[\w-]+/g)) {
    if (word === "kv" || word.startsWith("secret")) spans.push(...pairValues(text, index!));
    const leads = leadsAfter(word)?.();
    if (!leads) continue;
    const end = index! + word.length;
    const command = commandFrom(text, end);
    for (const lead of leads) {
      const found = lead.exec(command);
      if (found) spans.push(...literalAt(text, end + found.index + found[0].length));
    }
  }
  return spans;
}

function readsCredential(command: string): boolean {
  return STDIN_READERS.some((reader) => reader.test(command));
}

/** Printed texts that go to a reader of credentials or a secrets file, or become a Basic header. */
function printedCredentials(text: string): Span[] {
  return spansOf(PRINTER, text).flatMap(({ end }) => {
    const handedOn = HANDED_ON.exec(text.slice(end, end + REACH));
    if (!handedOn) return [];
    const receiver = commandFrom(text, end + handedOn[0].length);
    const file = handedOn[1] === "|" ? undefined : valueAt(receiver, 0)?.text;
    const isBasic = /^base64(?! -+d)/.test(receiver) && /^\S+:\S+ ?\|/.test(handedOn[0]);
    const isCredential = file ? hasSecretName(file) : isBasic || readsCredential(receiver);
    return isCredential ? literalAt(text, end) : [];
  });
}

function hereCredentials(text: string): Span[] {
  return [...text.matchAll(HERE_TEXT)].flatMap(({ 0: whole, 1: delimiter, index }) => {
    const before = text.slice(Math.max(0, index! - REACH), index).split(/[\n;&]/).at(-1)!;
    if (!readsCredential(before + whole)) return [];
    const start = index! + whole.length;
    if (delimiter === undefined) return literalAt(text, start);
    const length = text.slice(start, start + REACH).indexOf(`\n${delimiter}`);
    return [{ start, end: start + (length < 0 ? REACH : length) }];
  });
}

export function secretInputs(text: string): Span[] {
  const printed = text.includes("echo ") || text.includes("printf ")
    ? printedCredentials(text)
    : [];
  return text.includes("<<") ? [...printed, ...hereCredentials(text)] : printed;
}
