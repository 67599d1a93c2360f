import type { Input, Invocation } from "../../shell/invocation.ts";
import { runOf } from "../../shell/run.ts";
import { literal, textsOf } from "../../shell/word.ts";
import { factsOf } from "../facts.ts";
import { type Reads, readsOf } from "../reads.ts";
import { patternMatcher, type Search, searchOf } from "../search.ts";
import { targetsOf } from "../targets.ts";
import type { SecretFlow } from "./flow.ts";
import { isSecretName, seeksSecrets } from "../../secrets/names.ts";
import { first, type Secret, SECRET_FOLDER } from "./stored.ts";

export const ENVIRONMENT: Secret = {
  what: "the whole environment, with any keys in it,",
  isEnvironment: true,
};

export function variableSecret(name: string): Secret | undefined {
  return isSecretName(name) ? { what: `the value of ${name}`, variable: name } : undefined;
}

function searched(
  search: Search,
  reads: Reads,
  by: Invocation,
  flow: SecretFlow,
): Secret | undefined {
  const patterns = textsOf(search.patterns);
  const isNamed = (input: Input): boolean =>
    input.kind !== "file" || (input.word.known && !/^\*|\/\*/.test(input.word.glob ?? ""));
  const direct = first(reads.inputs.filter(isNamed), (input) => flow.inInput(input, by));
  if (direct?.isEnvironment && !search.inverts) {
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

function printedCredential(by: Invocation): Secret | undefined {
  const patterns = factsOf(by).printsCredential;
  if (!patterns) return undefined;
  const given = textsOf(runOf(by).args.slice(0, 32)).join(" ").slice(0, 500);
  const prints = patterns.some((pattern) => pattern.test(given)) && !/(^| )(-h|help)$/.test(given);
  return prints ? { what: `a credential from \`${by.program}\`` } : undefined;
}

/** The secret that a program writes to its stdout, given what flows into it. */
export function secretOutput(by: Invocation, flow: SecretFlow): Secret | undefined {
  const facts = factsOf(by);
  if (runOf(by).options.holds(facts.printsArguments)) {
    return first(by.args, (arg) => flow.inWord(arg, by));
  }
  const reads = readsOf(by);
  if (!reads) return facts.printsSecret?.(runOf(by), flow) ?? printedCredential(by);
  if (!reads.echoes) return undefined;
  const search = searchOf(by);
  const secret = search
    ? searched(search, reads, by, flow)
    : first(reads.inputs, (input) => flow.inInput(input, by));
  return secret && reads.hidesValues() ? undefined : secret;
}
