// The rules that can concern a call with no effect. Most calls have none, and load no other rule.
import { backtickSubstitution } from "./conventions/backtick_substitution.ts";
import { busyWait } from "./conventions/busy_wait.ts";
import { interactive } from "./conventions/interactive.ts";
import { packageManager } from "./conventions/package_manager.ts";
import { rawTool } from "./conventions/raw_tool.ts";
import { sedInPlace } from "./conventions/sed_in_place.ts";
import { symbolSearch } from "./conventions/symbol_search.ts";
import { leaseRebind } from "./leases/lease_rebind.ts";
import { leaseVcs } from "./leases/lease_vcs.ts";
import { leaseWrite } from "./leases/lease_write.ts";
import { spawnUnbriefed } from "./leases/spawn_unbriefed.ts";
import { policyFault } from "./line/policy_fault.ts";
import { powershell } from "./line/powershell.ts";
import { stdinClosed } from "./line/stdin_closed.ts";
import { unparsable } from "./line/unparsable.ts";
import { hookWiring } from "./protection/hook_wiring.ts";
import { selfAllow } from "./protection/self_allow.ts";
import { hooksOff } from "./work/hooks_off.ts";
import type { Rule } from "./rule.ts";

/** These go before the rules about effects. */
export const LEADING_RULES: readonly Rule[] = [
  selfAllow,
  hookWiring,
  // It needs an effect, but says more than `lease-write` where both speak.
  leaseVcs,
  leaseWrite,
  leaseRebind,
  spawnUnbriefed,
  // What a stray backtick would run matters less to the caller than the line that it meant.
  backtickSubstitution,
  hooksOff,
];

/** The rules about how a line is written, which say nothing of the harm that it does. */
export const STYLE_RULES: readonly Rule[] = [
  packageManager,
  interactive,
  busyWait,
  rawTool,
  symbolSearch,
  sedInPlace,
  unparsable,
  policyFault,
  powershell,
  stdinClosed,
];

export const RULES: readonly Rule[] = [...LEADING_RULES, ...STYLE_RULES];
