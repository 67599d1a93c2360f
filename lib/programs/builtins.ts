// What the shell's own commands read and print. How they change its state is in shell/builtins.ts.
import { ENVIRONMENT, variableSecret } from "../effects/secrets/outputs.ts";
import { first, type Secret } from "../effects/secrets/stored.ts";
import { targetsOf } from "../effects/targets.ts";
import { echoed, formatted } from "../shell/printf.ts";
import type { Run } from "../shell/program.ts";
import { textsOf } from "../shell/word.ts";
import { type Declaration, program } from "./declaration.ts";

/** `export` and its kin print every variable when given none, and with `-p` those that are named. */
function declaredSecret({ invocation, options }: Run<"p">): Secret | undefined {
  const onlyLists = options.names.every((name) => name === "p" || name === "x");
  if (invocation.place === "throwaway" || !onlyLists || options.dashes !== undefined) return;
  if (options.operands.length === 0) return ENVIRONMENT;
  return options.has("p") ? first(textsOf(options.operands), variableSecret) : undefined;
}

export const BUILTINS: readonly Declaration[] = [
  program({
    names: "echo",
    rawArguments: true,
    succeeds: true,
    noHiddenWrites: true,
    printsArguments: true,
    takesText: true,
    writesGivenText: true,
    prints: ({ args }) => echoed(textsOf(args)),
    lists: ({ args, invocation }, sources) =>
      args.flatMap((word) => targetsOf(word, invocation, sources)),
    examples: { "echo rm -rf src": "pass", "echo src | xargs rm -r": "delete-work" },
  }),
  program({
    names: "printf",
    options: "v=",
    leading: true,
    noHiddenWrites: true,
    printsArguments: (options) => !options.has("v"),
    takesText: true,
    writesGivenText: true,
    prints: ({ args }) => formatted(textsOf(args)),
    lists: ({ args, invocation }, sources) =>
      args.slice(1).flatMap((word) => targetsOf(word, invocation, sources)),
    examples: { 'printf %s "$API_TOKEN"': "secret-read", 'printf -v t %s "$API_TOKEN"': "pass" },
  }),
  program({
    names: ": true false cd test [ exit return local unset shift wait trap shopt umask",
    rawArguments: true,
    silent: true,
    noHiddenWrites: true,
    // A lone redirection is run as `:`.
    writesGivenText: true,
  }),
  program({
    names: `pushd popd dirs break continue let getopts alias unalias readonly type hash jobs ulimit
      disown history times`,
    rawArguments: true,
    noHiddenWrites: true,
  }),
  program({
    names: "pwd",
    succeeds: true,
    noHiddenWrites: true,
    prints: ({ invocation }) => invocation.cwd,
    examples: { 'rm -rf "$(pwd)/dist"': "pass" },
  }),
  program({
    names: "read mapfile readarray",
    options: "t u=",
    silent: true,
    noHiddenWrites: true,
    reads: { onlyStdin: true, quiet: true, unless: ["t", "u"] },
    examples: { "read -r answer": "stdin-closed", "read -t 5 answer": "pass" },
  }),
  program({
    names: "export declare typeset",
    options: "p x",
    noHiddenWrites: true,
    printsSecret: declaredSecret,
    examples: { "declare -p API_TOKEN": "secret-read", "export API_TOKEN": "pass" },
  }),
  program({
    names: "set",
    rawArguments: true,
    noHiddenWrites: true,
    printsSecret: ({ args, invocation }) =>
      args.length === 0 && invocation.place !== "throwaway" ? ENVIRONMENT : undefined,
    examples: { set: "secret-read", "set -x": "pass" },
  }),
  program({
    names: "source .",
    leading: true,
    printsSecret: ({ invocation, options: { operands: [file] } }, flow) =>
      invocation.isTraced && file ? flow.inFile(file, invocation) : undefined,
    examples: {
      "set -ex; . ./.env": "secret-read",
      "bash -x -c 'source .env'": "secret-read",
      "set -x; ls; set +x; source .env": "pass",
      "set -x; bash -c 'source .env'": "pass",
    },
  }),
  program({ names: "builtin noglob nocorrect", wraps: {} }),
  program({
    names: "exec",
    options: "a=",
    silent: true,
    noHiddenWrites: true,
    wraps: {},
    examples: { "exec -a name rm -rf src": "delete-work" },
  }),
  program({
    names: "command",
    options: "v V",
    leading: true,
    noHiddenWrites: true,
    launches: ({ options }) => options.has("v", "V") ? [] : [{ argv: options.operands }],
    prints: ({ options: { operands: [name] } }) =>
      name?.known && !name.glob ? `/usr/bin/${name.text}` : undefined,
    examples: { "command -v git reset --hard": "pass", '"$(command -v rm)" -r src': "delete-work" },
  }),
];
