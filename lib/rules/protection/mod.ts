import type { Rule } from "../rule.ts";
import { hookWiring } from "./hook_wiring.ts";
import { selfAllow } from "./self_allow.ts";
import { stateWrite } from "./state_write.ts";

/** Rules that keep an agent from switching the guard off. */
export const PROTECTION_RULES: readonly Rule[] = [selfAllow, stateWrite, hookWiring];
