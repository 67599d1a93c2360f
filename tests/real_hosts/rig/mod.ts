// Drives real coding agents against a scripted model. Needs Linux, npm, util-linux and iproute2.

import { claudeCode } from "./drivers/claude_code.ts";
import { codex } from "./drivers/codex.ts";
import { copilot } from "./drivers/copilot.ts";
import { gemini } from "./drivers/gemini.ts";
import { opencodeV1, opencodeV2 } from "./drivers/opencode.ts";

export const HOSTS = [claudeCode, codex, gemini, copilot, opencodeV1, opencodeV2];

export { claudeCode, codex, copilot, gemini, opencodeV1, opencodeV2 };
export type { StepResult, Transcript } from "./conversation.ts";
export type { Driver } from "./driver.ts";
export { type Run, runHost, type Scenario } from "./run.ts";
export {
  call,
  edit,
  patch,
  read,
  type Script,
  search,
  shell,
  skill,
  spawn,
  sql,
  write,
} from "./script.ts";
export type { Workspace } from "./workspace.ts";
