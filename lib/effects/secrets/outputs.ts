import { attempt } from "../../base/errors.ts";
import { isObject } from "../../base/shape.ts";
import { credentialsIn } from "../../secrets/credentials.ts";
import { isSecretName } from "../../secrets/names.ts";
import type { Invocation } from "../../shell/invocation.ts";
import { runOf } from "../../shell/run.ts";
import { textsOf } from "../../shell/word.ts";
import { factsOf } from "../facts.ts";
import { readsOf } from "../reads.ts";
import { searchOf } from "../search.ts";
import type { SecretFlow } from "./flow.ts";
import { isInMatchingLines, searchedSecret } from "./searches.ts";
import { first, type Secret } from "./stored.ts";

export const ENVIRONMENT: Secret = {
  what: "the whole environment, with any keys in it,",
  isEnvironment: true,
};

export function variableSecret(name: string): Secret | undefined {
  return isSecretName(name) ? { what: `the value of ${name}`, variable: name } : undefined;
}

/** Whether the part at `keys`, of JSON settings with a credential somewhere, has none. */
function isHarmlessPart({ isAllSecret, lines }: Secret, keys: readonly string[]): boolean {
  const text = isAllSecret ? undefined : lines?.()?.map(({ text }) => text).join("\n");
  const settings: unknown = text && attempt(() => JSON.parse(text));
  if (!isObject(settings)) return false;
  const part = keys.reduce<unknown>((at, key) => isObject(at) ? at[key] : undefined, settings);
  return credentialsIn(JSON.stringify({ [keys.at(-1)!]: part }), "likely").length === 0;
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
  const own = facts.printsSecret?.(runOf(by), flow) ?? printedCredential(by);
  const reads = readsOf(by);
  if (own || !reads) return own;
  if (!reads.echoes) return undefined;
  const search = searchOf(by);
  if (search) return searchedSecret(search, by, flow);
  const secret = first(reads.inputs, (input) => flow.inInput(input, by));
  if (!secret || reads.hidesValues()) return undefined;
  const [script] = reads.script;
  if (script?.known && reads.script.length === 1 && reads.inputs.length === 1) {
    const keys = facts.reads?.picks?.(script.text);
    if (keys && isHarmlessPart(secret, keys)) return undefined;
    const patterns = facts.reads?.selects?.(runOf(by), script.text);
    if (patterns && !isInMatchingLines(secret, patterns)) return undefined;
  }
  const keepsLines = reads.inputs.length === 1 && (facts.reads?.verbatim || facts.lists);
  return keepsLines ? secret : { ...secret, lines: undefined };
}
