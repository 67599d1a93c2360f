import type { Rule } from "../rule.ts";

export const PROTECTION_RULES: readonly Rule[] = [];
