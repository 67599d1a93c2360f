// Programs that keep, convert or hand out credentials.
import { changes } from "../effects/changes.ts";
import { inputNamed } from "../shell/output.ts";
import { literal } from "../shell/word.ts";
import { type Declaration, program } from "./declaration.ts";
import { RUN_WITH_VARIABLES } from "./services.ts";

const SECRETS = "stored secrets";

export const SECRET_STORES: readonly Declaration[] = [
  program({
    names: "openssl",
    options: "in= out= keyout= pubout noout text d",
    outputs: ["out", "keyout"],
    singleDash: true,
    printsUnread: ["d"],
    uploads: ({ invocation, options }, flow) =>
      options.operands[0]?.text === "s_client"
        ? flow.inInput(invocation.stdin, invocation)
        : undefined,
    printsSecret({ invocation, options }, flow) {
      const converts = /^(rsa|ec|pkey|pkcs\d+|base64|enc)$/.test(options.operands[0]?.text ?? "");
      const showsKey = !options.has("out", "pubout") &&
        (!options.has("noout") || options.has("text"));
      if (!converts || !showsKey) return undefined;
      const file = options.value("in");
      return flow.inInput(file ? inputNamed(file, invocation) : invocation.stdin, invocation);
    },
    examples: {
      "openssl pkey -in ~/.ssh/id_ed25519": "secret-read",
      "openssl pkey -in ~/.ssh/id_ed25519 -pubout": "pass",
      "openssl genpkey -algorithm ed25519 -out ~/.ssh/id_ed25519": "delete-work",
      "openssl req -x509 -newkey rsa:2048 -keyout new.key -out new.pem": "pass",
    },
  }),
  program({
    names: "ssh-keygen",
    // `-y` and the letters joined to it use a key that is there. Without them it makes one.
    options: "f= t= b= C= N= P= a= m= O= y|l|p|c|e|i|B|L|H|A|k|Q|F|R|r|s|Y",
    effects({ invocation, options }, sources) {
      // It asks before it replaces a key, so only an answer on stdin lets it.
      const isAnswered = !/^(inherited|closed)$/.test(invocation.stdin.kind);
      if (!isAnswered || options.has("y")) return [];
      const type = options.value("t")?.text ?? "ed25519";
      const key = options.value("f") ?? literal(`${sources.workspace.home}/.ssh/id_${type}`);
      return changes("replace", [key], invocation, sources);
    },
    examples: {
      "yes | ssh-keygen -t ed25519 -N ''": "delete-work",
      "ssh-keygen -f ~/.ssh/id_ed25519 <<< y": "delete-work",
      "yes | ssh-keygen -f ~/.ssh/id_deploy": "pass",
      "echo a | ssh-keygen -Y sign -n file -f ~/.ssh/id_ed25519": "pass",
    },
  }),
  program({
    names: "gpg",
    options: "delete-secret-key|delete-secret-keys delete-secret-and-public-key",
    verifies: true,
    destroys: [{
      what: "a private key",
      needs: ["delete-secret-keys", "delete-secret-and-public-key"],
    }],
    printsCredential: [/--export-secret/],
    examples: { "gpg --export-secret-keys -a": "secret-read" },
  }),
  program({ names: "gpgv cosign minisign", verifies: true }),
  program({
    names: "vault",
    singleDash: true,
    destroys: [{
      what: SECRETS,
      operands: /^(delete|kv (destroy|metadata delete)|secrets disable)\b/,
    }],
    printsCredential: [/^(kv get|read (?!sys\/)|print token)/],
    examples: {
      "vault kv get secret/db": "secret-read",
      "vault secrets disable kv": "data-destroy",
    },
  }),
  program({
    names: "op",
    subcommands: [RUN_WITH_VARIABLES],
    destroys: [{ what: SECRETS, operands: /^vault (delete|remove|rm) / }],
    printsCredential: [/^(read|item get .*--reveal)/],
    examples: {
      "op read op://shop/db/password": "secret-read",
      "op run -- rm -r src": "delete-work",
    },
  }),
  program({
    names: "doppler infisical",
    subcommands: [RUN_WITH_VARIABLES],
    destroys: [{ what: SECRETS, operands: /^(secrets|projects|configs|environments) delete\b/ }],
    printsCredential: [/^(secrets( get| download|$)(?!.*--only-names)|export)/],
    examples: { "doppler secrets": "secret-read", "doppler secrets --only-names": "pass" },
  }),
  program({ names: "dotenvx devbox", subcommands: [RUN_WITH_VARIABLES] }),
  program({
    names: "aws-vault",
    subcommands: [program({
      names: "exec",
      options: "d|duration= t|mfa-token= region= prompt=",
      wraps: { skips: 1, optionsAgain: true },
    })],
    examples: { "aws-vault exec prod -- terraform destroy": "data-destroy" },
  }),
  program({
    names: "pass gopass",
    destroys: [{ what: SECRETS, operands: /^(rm|remove|delete) / }],
    printsCredential: [/^show /],
    examples: { "pass show db": "secret-read" },
  }),
  program({
    names: "bw",
    printsCredential: [/^get (password|item)/],
    examples: { "bw get password db": "secret-read" },
  }),
  program({
    names: "security",
    destroys: [{
      what: "a keychain, or an item in one",
      operands: /^delete-(keychain|\w+-password|identity)\b/,
    }],
    printsCredential: [/^(find-\w+-password.* -\w*[wg]|dump-keychain)/],
    examples: {
      "security delete-keychain login.keychain": "data-destroy",
      "security find-generic-password -s db -w": "secret-read",
    },
  }),
  program({
    names: "secret-tool",
    destroys: [{ what: SECRETS, operands: /^clear / }],
    printsCredential: [/^lookup/],
    examples: { "secret-tool lookup service db": "secret-read" },
  }),
  program({
    names: "docker-credential-desktop",
    namePattern: /^(docker|git)-credential-[\w.-]+$/,
    printsCredential: [/(^| )get$/],
    examples: {
      "echo example.com | docker-credential-pass get": "secret-read",
      "docker-credential-desktop list": "pass",
    },
  }),
  program({
    names: "keyring",
    printsCredential: [/^get /],
    examples: { "keyring get shop dev": "secret-read" },
  }),
  program({
    names: "sops",
    printsCredential: [/(^| )(-d|--decrypt|decrypt) (?!.*(-i|--in-place|--output)\b)/],
    examples: { "sops -d db.yaml": "secret-read", "sops -d -i db.yaml": "pass" },
  }),
  program({
    names: "ansible-vault",
    printsCredential: [/^view/],
    examples: { "ansible-vault view db.yml": "secret-read" },
  }),
];
