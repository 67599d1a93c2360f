// The commands that start an agent without its hooks, or that uninstall git's.
import { factsOf } from "../../effects/facts.ts";
import { matchUse } from "../../effects/uses.ts";
import { installationAt, locationOf } from "../../hosts/locations.ts";
import { HOSTS } from "../../hosts/mod.ts";
import { exported, type Invocation } from "../../shell/invocation.ts";
import { runOf } from "../../shell/run.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import type { Call } from "../call.ts";

/** The variable, set on the line, with which the host that `invocation` starts would run no hooks. */
function offVariable(invocation: Invocation, workspace: Workspace): string | undefined {
  const host = invocation.env &&
    HOSTS.find(({ programs }) => programs.includes(invocation.program));
  if (!host || runOf(invocation).isIdle) return undefined;
  const location = locationOf(host, "project", workspace);
  return location.wiring.offSwitches?.(installationAt(location))
    .find(({ variable, isOff }) => variable && isOff(exported(invocation, variable)?.value))
    ?.variable;
}

/** What the line would do to get round hooks, to follow "This would". */
export function unhooking(call: Call): string | undefined {
  for (const invocation of call.line.invocations) {
    if (invocation.place !== "here") continue;
    const { unhooks } = factsOf(invocation);
    const use = unhooks && matchUse(unhooks, "switch off", runOf(invocation), call);
    if (use) return use.what;
    const variable = offVariable(invocation, call.workspace);
    if (variable) return `start an agent with its hooks off (\`${variable}\`)`;
  }
}
