import type { Invocation } from "../../shell/invocation.ts";
import { runOf } from "../../shell/run.ts";
import type { Disclose } from "../effect.ts";
import { factsOf } from "../facts.ts";
import type { SecretFlow } from "./flow.ts";

/** The secret that an invocation shows to the model or sends away. */
export function disclosureOf(by: Invocation, flow: SecretFlow): Disclose | undefined {
  const uploaded = factsOf(by).uploads?.(runOf(by), flow);
  if (uploaded) return { kind: "disclose", by, how: "upload", ...uploaded };
  const printed = by.stdout.destination === "terminal" ? flow.printedBy(by) : undefined;
  return printed && { kind: "disclose", by, how: "print", ...printed };
}
