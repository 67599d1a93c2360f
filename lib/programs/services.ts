// What the clients of clouds and hosted services have in common.
import type { SecretFlow } from "../effects/secrets/flow.ts";
import { first, type Secret } from "../effects/secrets/stored.ts";
import type { Use } from "../effects/uses.ts";
import type { Options } from "../shell/options.ts";
import type { Run } from "../shell/program.ts";
import { textsOf } from "../shell/word.ts";
import { program } from "./declaration.ts";

export const RESOURCES = "cloud resources";

/** The form that most providers' commands share: some nouns, and then the verb. */
export const DELETES_RESOURCE: Use<never> = {
  what: RESOURCES,
  operands: /^([\w:-]+ ){0,3}(delete|destroy|bulk-delete|terminate)( |$)/,
  except: /^(auth|config|context|ssh|run)|\b(key|shell|execute)\b/,
};

export function operandsMatch(pattern: RegExp): (options: Options<never>) => boolean {
  return ({ operands }) => pattern.test(textsOf(operands.slice(0, 6)).join(" "));
}

/** It sends the files that it names, and its stdin, when its operands match. */
export function sendsFiles(
  pattern: RegExp,
): (run: Run<never>, flow: SecretFlow) => Secret | undefined {
  return ({ invocation, options, args }, flow) => {
    if (!operandsMatch(pattern)(options)) return undefined;
    return flow.inInput(invocation.stdin, invocation) ??
      first(args, (word) => flow.inUpload(word, invocation));
  };
}

/** `doppler run -- COMMAND` and its like, which set variables for a command. */
export const RUN_WITH_VARIABLES = program({
  names: "run",
  options: "command= o|overload override pure watch q|quiet silent v|verbose debug *=",
  wraps: { script: "command" },
});
