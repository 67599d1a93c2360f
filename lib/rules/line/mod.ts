import type { Rule } from "../rule.ts";
import { policyFault } from "./policy_fault.ts";
import { powershell } from "./powershell.ts";
import { stdinClosed } from "./stdin_closed.ts";
import { unparsable } from "./unparsable.ts";

/** Rules about whether a call can be judged and run at all. */
export const LINE_RULES: readonly Rule[] = [unparsable, policyFault, powershell, stdinClosed];
