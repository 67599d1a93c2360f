import type { Rule } from "../rule.ts";

import { busyWait } from "./busy_wait.ts";
import { generatedWrite } from "./generated_write.ts";
import { instructionWrite } from "./instruction_write.ts";
import { interactive } from "./interactive.ts";
import { mergeSideCheckout } from "./merge_side_checkout.ts";
import { packageManager } from "./package_manager.ts";
import { rawTool } from "./raw_tool.ts";
import { sedInPlace } from "./sed_in_place.ts";
import { stageAll } from "./stage_all.ts";
import { symbolSearch } from "./symbol_search.ts";

export const CONVENTION_RULES: readonly Rule[] = [
  packageManager,
  interactive,
  busyWait,
  generatedWrite,
  instructionWrite,
  mergeSideCheckout,
  stageAll,
  rawTool,
  symbolSearch,
  sedInPlace,
];
