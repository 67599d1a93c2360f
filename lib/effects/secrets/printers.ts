import { tableOf } from "../../base/text.ts";
import { isEveryday } from "../../shell/everyday.ts";
import { gitCommand } from "../../shell/git_command.ts";
import type { Invocation } from "../../shell/invocation.ts";
import { textsOf } from "../../shell/word.ts";

/** For each tool, the arguments with which it prints a credential. */
const printingOf = tableOf<RegExp>(() => ({
  "gh glab": /^auth (token|status .*(-t|--show-token)|git-credential get)/,
  aws:
    /\b(configure (export-credentials|get \S*(secret|token))|secretsmanager (batch-)?get-secret-value|ssm get-parameter.*--with-decryption|sts (get-session-token|assume-role)|ecr get-login-password|iam create-access-key|eks get-token)/,
  gcloud: /\b(print-(access|identity)-token|secrets versions access)\b/,
  az: /\b(account get-access-token|keyvault secret show|keys list|show-connection-string)\b/,
  "kubectl oc":
    /\bget\b(?=.*[ ,]secrets?\b)(?=.* (-o|--output|-(?=-template))[ =-]?(yaml|json|(go-)?template|custom))|\bconfig view .*--(raw|flatten)|\bcreate token\b|^whoami (-t|--show-token)/,
  vault: /^(kv get|read (?!sys\/)|print token)/,
  op: /^(read|item get .*--reveal)/,
  "pass gopass": /^show /,
  bw: /^get (password|item)/,
  security: /^(find-\w+-password.* -\w*[wg]|dump-keychain)/,
  "secret-tool": /^lookup/,
  heroku: /^(auth:token|config( -|$))/,
  "fly flyctl": /^auth token/,
  "doppler infisical": /^(secrets( get| download|$)(?!.*--only-names)|export)/,
  "npm pnpm yarn": /^(config )?get \S*(_auth|_password|npmAuthToken)/,

  gpg: /--export-secret/,
  pulumi: /--show-secrets/,
  sops: /(^| )(-d|--decrypt|decrypt) (?!.*(-i|--in-place|--output)\b)/,
  "ansible-vault": /^view/,
}));

export function printsCredential(invocation: Invocation): boolean {
  const { program, args } = invocation;
  if (program === "git") {
    return gitCommand(invocation).subcommand.startsWith("credential") &&
      /^(fill|get)$/.test(args.at(-1)!.text);
  }
  const pattern = isEveryday(program) ? undefined : printingOf(program);
  if (!pattern) return false;
  const given = textsOf(args.slice(0, 32)).join(" ").slice(0, 500);
  return pattern.test(given) && !/(^| )(--help|-h$|help$)/.test(given);
}
