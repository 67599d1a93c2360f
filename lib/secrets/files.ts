import { basename } from "@std/path";
import { oneOf } from "../base/text.ts";
import type { Disk } from "../workspace/disk.ts";
import { anyOf } from "./text.ts";

/** As in `.env.example`, these mark a file as a template, encrypted or public. */
const isHarmlessMark = oneOf(`
  example examples sample template tmpl tpl dist default defaults schema stub
  enc encrypted gpg age sops vault pub
`);

/** Source code and docs about secrets, such as `.env.d.ts`, are not secrets. */
const CODE = /\.(ts|js|mjs|py|go|rs|rb|md|sh)$/;

const isSecretFileName = oneOf(`
  .envrc .netrc _netrc .pgpass .git-credentials .pypirc .htpasswd .vault-token .my.cnf .s3cfg .boto
  .dev.vars .secret .secrets .terraformrc .dockercfg kubeconfig
`);

const SECRET_NAME_PATTERNS = [
  /^\.env($|[._-])|\.env$/,
  /^id_(rsa|dsa|ecdsa|ed25519)|^ssh_host_\w+_key$/,
  /\.(p12|pfx|jks|keystore|ppk|kdbx|tfstate|tfstate\.backup)$/,
  /^\.?(secrets?|credentials?)([._-][\w-]+)?\.(json|ya?ml|toml|ini|txt|tfvars|properties)$/,
  /^(service[-_]?account|client_secret).*\.json$/,
];

/** The copies that magus saves for undo. Any may be of a secrets file, and its name does not say. */
const SNAPSHOT_OBJECT = /(snapshots-v\d+|magus-inbox-\w+)\/objects\/.*/;

/** Where programs keep their credentials, beneath any folder. */
const CREDENTIAL_STORES = [
  SNAPSHOT_OBJECT,
  /\.aws\/(credentials|sso\/cache\/.*)/,
  /\.azure\/.*[Tt]oken.*/,
  /\.(cargo|gem)\/credentials(\.toml)?/,
  /\.codex\/auth\.json/,
  /\.config\/(gh\/hosts\.yml|hub|glab-cli\/config\.yml|git\/credentials)/,
  /\.config\/gcloud\/.*(credentials|tokens).*/,
  /\.config\/(rclone\/rclone\.conf|sops\/age\/keys\.txt)/,
  /\.docker\/config\.json/,
  /\.gemini\/oauth_creds\.json/,
  /\.gnupg\/(private-keys.*|secring\.gpg)/,
  /\.kube\/config/,
  /\.password-store\/.*/,
  /\.ssh\/(?!config|known_hosts|authorized_keys|allowed_signers)[^/]+/,
  /\.terraform\.d\/credentials.*/,
  /AppData\/Roaming\/(GitHub CLI\/hosts\.yml|rclone\/rclone\.conf|postgresql\/pgpass\.conf)/,
  /AppData\/Roaming\/gcloud\/.*(credentials|tokens).*/,
  /(AppData\/Roaming|Library\/Application Support)\/sops\/age\/keys\.txt/,
  /Library\/Keychains\/.*/,
  /huggingface\/token/,
  /opencode\/auth\.json/,
];

const SYSTEM_SECRETS = [
  /^(\/private)?\/etc\/g?shadow-?$/,
  /^\/proc\/[^/]+\/environ$/,
  /^(\/var)?\/run\/secrets\/.+/,
];

let secretPath: RegExp | undefined;

function isSecretPath(path: string): boolean {
  secretPath ??= new RegExp(`(^|/)${anyOf(CREDENTIAL_STORES)}$|${anyOf(SYSTEM_SECRETS)}`);
  return secretPath.test(path);
}

/** Names that hold a secret only sometimes, each with the content that shows they hold none. */
const BY_CONTENT: readonly { name: RegExp; isHarmless: (text: string) => boolean }[] = [
  {
    name: /\.(pem|key)$/,
    isHarmless: (text) =>
      /BEGIN (CERTIFICATE|PUBLIC KEY)/.test(text) && !text.includes("PRIVATE KEY"),
  },
  {
    name: /^\.(npmrc|yarnrc\.yml)$/,
    isHarmless: (text) => !/(_auth|token|_password)\w*\s*[=:]\s*["']?[^\s$"']/i.test(text),
  },
  {
    name: /^\.envrc$/,
    isHarmless: (text) => !/(key|token|secret|passw|_url)\w*=["']?[^\s$"']/i.test(text),
  },
];

const CONTENT_READ_BYTES = 64 * 1024;

export function isMarkedHarmless(name: string): boolean {
  const withoutExtension = name.replace(/\.\w+$/, "");
  return /^(example|sample|template)\./.test(name) ||
    [name, withoutExtension].some((stem) => isHarmlessMark(/[._-]([a-z]+)$/.exec(stem)?.[1] ?? ""));
}

/** One cheap test that every name of a secrets file passes, unless it is known by its folder. */
const NAME_HINT =
  /^[._]|env$|^id_|secret|credential|service|key|config$|\.(p..|jks|kdbx)$|tfstate/i;

/** Settings, which now and then hold a credential. */
const CONFIG_NAMES = [
  /\.(json[c5]?|ya?ml|toml|ini|cfg|conf|cnf|config|properties|tfvars)$/,
  /^\.\w*(rc|profile|env|config)(\.local)?$/,
  /^[\w-]*(key|token|secret|cred(ential)?)s?(\.txt)?$/,
  /^(config|settings\.xml|wp-config\.php|local_settings\.py|config\.fish)$/,
];

const FIXTURE_FOLDER =
  /(^|\/)_*(tests?|testing|specs?|e2e|test_?data|fixtures?|mocks?|snapshots?)_*\//i;
const FIXTURE_FILE = /(^|[/._-])(tests?|testing|spec|fixtures?|mocks?)([._-][^/]*)?$/i;

/** Whether a file is worth `hasSecretName`, for a walk that meets thousands. */
export function mayHaveSecretName(name: string): boolean {
  return NAME_HINT.test(name);
}

/** Whether a folder may hold secrets under any name, as programs' dot-folders do. */
export function mayBeCredentialStore(folder: string): boolean {
  return folder.includes("/.") || SNAPSHOT_OBJECT.test(folder);
}

export function isEnvFile(path: string): boolean {
  return /(^|\/)\.env($|[._-][^/]*$)|\.env$/i.test(path);
}

export function isConfigFile(path: string): boolean {
  const name = path.slice(path.lastIndexOf("/") + 1);
  return CONFIG_NAMES.some((pattern) => pattern.test(name));
}

/** Whether a path, from its repository's root, is a test or a test's data. */
export function isTestFixture(path: string): boolean {
  return FIXTURE_FOLDER.test(path) || FIXTURE_FILE.test(path);
}

/** Whether a path, on any machine, is named like a file that holds credentials. */
export function hasSecretName(path: string): boolean {
  const name = basename(path).toLowerCase();
  if (CODE.test(name)) return false;
  const isNamed = isSecretFileName(name) ||
    SECRET_NAME_PATTERNS.some((pattern) => pattern.test(name)) ||
    isSecretPath(path) || BY_CONTENT.some((kind) => kind.name.test(name));
  return isNamed && !isMarkedHarmless(name);
}

/** Whether a file that holds credentials is at `path`. */
export function isSecretFile(disk: Disk, path: string): boolean {
  if (!hasSecretName(path)) return false;
  if (path.startsWith("/proc/")) return true;
  const file = disk.stat(path);
  if (!file?.isFile || file.size === 0) return false;
  const kind = BY_CONTENT.find(({ name }) => name.test(basename(path).toLowerCase()));
  if (!kind) return true;
  const text = disk.head(path, CONTENT_READ_BYTES);
  return text === undefined || !kind.isHarmless(text);
}
