import { basename } from "@std/path";
import type { Disk } from "../../workspace/disk.ts";

const TEMPLATE =
  /[._-](example|examples|sample|template|tmpl|tpl|dist|defaults?|schema|stub|enc|encrypted|gpg|age|sops|vault|pub)(\.\w+)?$/;

const SECRET_NAME =
  /^\.env($|[._-])|\.env$|^\.(envrc|netrc|pgpass|git-credentials|pypirc|htpasswd|vault-token|my\.cnf|s3cfg|boto|dev\.vars|secrets?|terraformrc|dockercfg)$|^_netrc$|^id_(rsa|dsa|ecdsa|ed25519)|^ssh_host_\w+_key$|\.(p12|pfx|jks|keystore|ppk|kdbx|tfstate|tfstate\.backup)$|^\.?(secrets?|credentials?)([._-][\w-]+)?\.(json|ya?ml|toml|ini|txt|tfvars|properties)$|^(service[-_]?account|client_secret).*\.json$|^kubeconfig$/;

const SECRET_PATH =
  /(^|\/)(\.aws\/(credentials|sso\/cache\/.*)|\.ssh\/(?!config|known_hosts|authorized_keys|allowed_signers)[^/]+|\.gnupg\/(private-keys.*|secring\.gpg)|\.kube\/config|\.docker\/config\.json|\.config\/(gh\/hosts\.yml|hub|glab-cli\/config\.yml|rclone\/rclone\.conf|gcloud\/.*(credentials|tokens).*|sops\/age\/keys\.txt|git\/credentials)|\.azure\/.*[Tt]oken.*|\.(cargo|gem)\/credentials(\.toml)?|\.terraform\.d\/credentials.*|\.codex\/auth\.json|\.gemini\/oauth_creds\.json|opencode\/auth\.json|huggingface\/token|\.password-store\/.*)$|^(\/private)?\/etc\/g?shadow-?$|^\/proc\/[^/]+\/environ$|^(\/var)?\/run\/secrets\/.+/;

/** Names that hold a secret only sometimes, each with the content that shows they hold none. */
const BY_CONTENT: readonly [name: RegExp, isHarmless: (text: string) => boolean][] = [
  [
    /\.(pem|key)$/,
    (text) => /BEGIN (CERTIFICATE|PUBLIC KEY)/.test(text) && !text.includes("PRIVATE KEY"),
  ],
  [
    /^\.(npmrc|yarnrc\.yml)$/,
    (text) => !/(_auth|token|_password)\w*\s*[=:]\s*["']?[^\s$"']/i.test(text),
  ],
  [/^\.envrc$/, (text) => !/(key|token|secret|passw|_url)\w*=["']?[^\s$"']/i.test(text)],
];

/** Source code and docs about secrets, such as `.env.d.ts`, are not secrets. */
const CODE = /\.(ts|js|mjs|py|go|rs|rb|md|sh)$/;

/** Whether a path, on any machine, is named like a file that holds credentials. */
export function hasSecretName(path: string): boolean {
  const name = basename(path).toLowerCase();
  if (TEMPLATE.test(name) || CODE.test(name) || /^(example|sample|template)\./.test(name)) {
    return false;
  }
  return SECRET_NAME.test(name) || SECRET_PATH.test(path) ||
    BY_CONTENT.some(([pattern]) => pattern.test(name));
}

/** Whether a file that holds credentials is at `path`. */
export function isSecretFile(disk: Disk, path: string): boolean {
  if (!hasSecretName(path)) return false;
  if (path.startsWith("/proc/")) return true;
  const file = disk.stat(path);
  if (!file?.isFile || file.size === 0) return false;
  const isHarmless = BY_CONTENT.find(([pattern]) => pattern.test(basename(path).toLowerCase()))
    ?.[1];
  const text = isHarmless && disk.head(path, 64 * 1024);
  return text === undefined || !isHarmless!(text);
}
