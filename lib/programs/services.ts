// What the clients of clouds and hosted services have in common.
import type { SecretFlow } from "../effects/secrets/flow.ts";
import { first, type Secret } from "../effects/secrets/stored.ts";
import type { Use } from "../effects/uses.ts";
import type { Options } from "../shell/options.ts";
import type { Run } from "../shell/program.ts";
import type { Invocation } from "../shell/invocation.ts";
import { inputNamed } from "../shell/output.ts";
import { tail, textsOf, type Word } from "../shell/word.ts";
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

/** It sends the files and folders that it names, and its stdin, when its operands match. */
export function sendsFiles(
  pattern: RegExp,
): (run: Run<never>, flow: SecretFlow) => Secret | undefined {
  return ({ invocation, options, args }, flow) => {
    const isTrial = args.some(({ text }) => /^--dry-?run$/.test(text));
    if (isTrial || !operandsMatch(pattern)(options)) return undefined;
    // Each of these tools spells it so, and few of their other options are declared.
    const isExclusion = (word: Word, at: number): boolean =>
      word.text.startsWith("--exclude=") || args[at - 1]?.text === "--exclude";
    const exclusions = args.filter(isExclusion);
    const paths = args.filter((word) => !exclusions.includes(word) && word !== options.operands[0])
      .map((word) => tail(word, /^--(file|body)=/.exec(word.text)?.[0].length ?? 0));
    const excludes = textsOf(exclusions).map((text) => text.replace(/^--exclude=/, ""));
    return flow.inInput(invocation.stdin, invocation) ??
      flow.inParcel({ paths, excludes }, invocation);
  };
}

/** `doppler run -- COMMAND` and its like, which set variables for a command. */
export const RUN_WITH_VARIABLES = program({
  names: "run",
  options: "command= o|overload override pure watch q|quiet silent v|verbose debug *=",
  wraps: { script: "command" },
});

/** The secret from a file that has been put into one of `words`. One from a variable is being used. */
export function fileSecretIn(
  words: readonly Word[],
  by: Invocation,
  flow: SecretFlow,
): Secret | undefined {
  return first(words, (word) => {
    const secret = flow.inWord(word, by);
    return secret?.path || secret?.isEnvironment ? secret : undefined;
  });
}

/** The secret in the files that words such as `name=@FILE` attach, where `-` is stdin. */
export function attachedSecretIn(
  words: readonly Word[],
  by: Invocation,
  flow: SecretFlow,
): Secret | undefined {
  return first(words, (word) => {
    const [marker] = /^[\w.[\]-]*:?=?@/.exec(word.text) ?? [];
    return marker ? sentSecretIn(tail(word, marker.length), by, flow) : undefined;
  });
}

/** The secret in a file that is sent, where `-` is stdin. */
export function sentSecretIn(file: Word, by: Invocation, flow: SecretFlow): Secret | undefined {
  const input = inputNamed(file, by);
  return input.kind === "file" ? flow.inUpload(file, by) : flow.inInput(input, by);
}
