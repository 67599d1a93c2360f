import type { Rule } from "../rule.ts";

export const WORK_RULES: readonly Rule[] = [];
