import { basename } from "@std/path";
import { tableOf } from "../../base/text.ts";
import { gitCommand } from "../../shell/git_command.ts";
import type { Input, Invocation } from "../../shell/invocation.ts";
import { Options } from "../../shell/options.ts";
import { inputNamed } from "../../shell/output.ts";
import { literal, tail, textsOf } from "../../shell/word.ts";
import { tarOptions } from "../files/archives.ts";
import { type Reading, readingOf } from "../readers.ts";
import { patternMatcher, type Search, searchOf } from "../search.ts";
import { targetsOf } from "../targets.ts";
import { hasSecretName } from "./files.ts";
import type { SecretFlow } from "./flow.ts";
import { isSecretName, seeksSecrets } from "./names.ts";
import { printsCredential } from "./printers.ts";
import { hidesValues } from "./redaction.ts";
import { first, type Secret, SECRET_FOLDER } from "./stored.ts";

type Output = (by: Invocation, flow: SecretFlow) => Secret | undefined;

export const ENVIRONMENT: Secret = {
  what: "the whole environment, with any keys in it,",
  isEnvironment: true,
};

export function variableSecret(name: string): Secret | undefined {
  return isSecretName(name) ? { what: `the value of ${name}`, variable: name } : undefined;
}

function searched(
  search: Search,
  reading: Reading,
  by: Invocation,
  flow: SecretFlow,
): Secret | undefined {
  const patterns = textsOf(search.patterns);
  const isNamed = (input: Input): boolean =>
    input.kind !== "file" || (input.word.known && !/^\*|\/\*/.test(input.word.glob ?? ""));
  const direct = first(reading.inputs.filter(isNamed), (input) => flow.inInput(input, by));
  if (direct?.isEnvironment && !search.options.has("invert-match")) {
    const matches = patternMatcher(search);
    const isHit = (name: string): boolean => isSecretName(name) && (matches?.(`${name}=`) ?? true);
    const mayHit = patterns.some((pattern) => seeksSecrets(pattern, true)) ||
      Object.keys(flow.sources.workspace.environment()).some(isHit);
    return mayHit ? direct : undefined;
  }
  if (direct) return direct;

  // A search through many files prints a secret only when that is what it looks for.
  const roots = search.paths.length === 0 && search.recursive ? [literal(".")] : search.paths;
  return first(roots, (root) => {
    const isStore = SECRET_FOLDER.test(root.text.replace(/\/\*$/, ""));
    const isMany = search.recursive || !root.known || root.glob !== undefined;
    const isAfterSecrets = isMany &&
      patterns.some((pattern) => seeksSecrets(pattern, false) || /^(\.\*?|\^|=|)$/.test(pattern));
    if (!isAfterSecrets && !isStore) return undefined;
    const select = (path: string, isFolder: boolean): boolean =>
      !isFolder && (isStore || search.covers(path));
    return first(
      targetsOf(root, by, flow.sources, true),
      (target) =>
        flow.stored.within(
          search.recursive && !target.select ? { ...target, select } : target,
          false,
        ),
    );
  });
}

const variables: Output = ({ program, args, place }) => {
  const options = new Options(args, "u=");
  const { operands } = options;
  const onlyLists = options.names.every((name) => /^(p|x|0|null)$/.test(name)) &&
    options.dashes === undefined;
  if (place === "throwaway" || !onlyLists || (program === "set" && args.length > 0)) {
    return undefined;
  }
  if (operands.length === 0 || program === "env") return ENVIRONMENT;
  return program === "printenv" || options.has("p")
    ? first(textsOf(operands), variableSecret)
    : undefined;
};

const outputOf = tableOf<Output>(() => ({
  "echo printf": (by, flow) =>
    by.args[0]?.text === "-v" ? undefined : first(by.args, (arg) => flow.inWord(arg, by)),
  "env printenv set export declare typeset": variables,
  "gzip bzip2 xz zstd perl ruby": (by, flow) => flow.inInput(by.stdin, by),
  tar(by, flow) {
    const options = tarOptions(by);
    const streams = options.has("create") && (options.value("file")?.text ?? "-") === "-";
    return streams ? flow.inArchive(options.operands, by) : undefined;
  },
  dd(by, flow) {
    const input = by.args.find(({ text }) => text.startsWith("if="));
    const prints = !by.args.some(({ text }) => /^of=(?!\/dev\/(stdout|tty))/.test(text));
    return input && prints ? flow.inFile(tail(input, "if=".length), by) : undefined;
  },
  cp(by, flow) {
    const prints = /^\/dev\/(stdout|stderr|tty|fd\/1)$/.test(by.args.at(-1)?.text ?? "");
    return prints ? first(by.args.slice(0, -1), (word) => flow.inFile(word, by)) : undefined;
  },
  openssl(by, flow) {
    const options = new Options(by.args, "in= out=", { singleDash: true });
    const converts = /^(rsa|ec|pkey|pkcs\d+|base64|enc)$/.test(by.args[0]?.text ?? "");
    if (
      !converts || options.has("out", "pubout") || (options.has("noout") && !options.has("text"))
    ) return undefined;
    const file = options.value("in");
    return flow.inInput(file ? inputNamed(file, by) : by.stdin, by);
  },
  git(by, flow) {
    const { subcommand, args } = gitCommand(by);
    if (args.some(({ text }) => text === "--no-index")) {
      return first(args, (word) => flow.inFile(word, by));
    }
    if (subcommand !== "show" && subcommand !== "cat-file") return undefined;
    const blob = args.find(({ text }) =>
      text.includes(":") && hasSecretName(text.replace(/^.*:/, ""))
    );
    return blob && { what: `the secrets in ${basename(blob.text)}` };
  },
}));

/** The secret that a program writes to its stdout, given what flows into it. */
export function secretOutput(by: Invocation, flow: SecretFlow): Secret | undefined {
  const reading = readingOf(by);
  if (!reading) {
    return outputOf(by.program)?.(by, flow) ??
      (printsCredential(by) ? { what: `a credential from \`${by.program}\`` } : undefined);
  }
  if (!reading.echoes || reading.options.has("output")) return undefined;
  const search = searchOf(by);
  const secret = search
    ? searched(search, reading, by, flow)
    : first(reading.inputs, (input) => flow.inInput(input, by));
  return secret && hidesValues(by.program, reading) ? undefined : secret;
}
