import type { Rule } from "../rule.ts";
import { processKill } from "./process_kill.ts";
import { publish } from "./publish.ts";

/** Rules for what happens outside the files, where no snapshot reaches. */
export const OUTSIDE_RULES: readonly Rule[] = [publish, processKill];
