import { backtickSubstitution } from "./conventions/backtick_substitution.ts";
import { CONVENTION_RULES } from "./conventions/mod.ts";
import { LEASE_RULES } from "./leases/mod.ts";
import { LINE_RULES } from "./line/mod.ts";
import { OUTSIDE_RULES } from "./outside/mod.ts";
import { PROTECTION_RULES } from "./protection/mod.ts";
import type { Rule } from "./rule.ts";
import { WORK_RULES } from "./work/mod.ts";

/** Every built-in rule. Among rules that decide alike, the first here names the verdict. */
export const RULES: readonly Rule[] = [
  ...PROTECTION_RULES,
  ...LEASE_RULES,
  // What a stray backtick would run matters less to the caller than the line that it meant.
  backtickSubstitution,
  ...WORK_RULES,
  ...OUTSIDE_RULES,
  ...CONVENTION_RULES,
  ...LINE_RULES,
];

/** The rules about how a line is written, which say nothing of the harm that it does. */
export const LINE_STYLE_RULES: readonly Rule[] = [...CONVENTION_RULES, ...LINE_RULES];
