import type { Rule } from "../rule.ts";

export const LEASE_RULES: readonly Rule[] = [];
