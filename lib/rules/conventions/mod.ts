import type { Rule } from "../rule.ts";
import { stageAll } from "./stage_all.ts";

export const CONVENTION_RULES: readonly Rule[] = [stageAll];
