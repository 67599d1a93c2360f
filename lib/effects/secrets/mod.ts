import type { Invocation } from "../../shell/invocation.ts";
import { runOf } from "../../shell/run.ts";
import type { Disclose } from "../effect.ts";
import { factsOf } from "../facts.ts";
import { isSocket } from "../sockets.ts";
import type { Secret, SecretFlow } from "./flow.ts";

/** Only what names the secret is kept, and nothing that leads to its text. */
function disclosure(by: Invocation, how: Disclose["how"], secret: Secret): Disclose {
  const { what, path, variable, instead } = secret;
  return { kind: "disclose", by, how, what, path, variable, instead };
}

/** The secret that an invocation shows to the model or sends away. */
export function disclosureOf(by: Invocation, flow: SecretFlow): Disclose | undefined {
  const writesToSocket = by.redirects.some(({ target, stream }) => stream && isSocket(target));
  const sent = writesToSocket ? flow.printedBy(by) : factsOf(by).uploads?.(runOf(by), flow);
  if (sent) return disclosure(by, "upload", sent);
  const printed = by.stdout.destination === "terminal" ? flow.printedBy(by) : undefined;
  return printed && disclosure(by, "print", printed);
}
