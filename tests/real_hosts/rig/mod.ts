// Drives real coding agents against a scripted model. Needs Linux, Node 24.15 or later with its
// npm, util-linux and iproute2.

import { claudeCode } from "./drivers/claude_code.ts";
import { cline } from "./drivers/cline.ts";
import { codex } from "./drivers/codex.ts";
import { copilot } from "./drivers/copilot.ts";
import { droid } from "./drivers/droid.ts";
import { gemini } from "./drivers/gemini.ts";
import { kilo } from "./drivers/kilo.ts";
import { kimi } from "./drivers/kimi.ts";
import { opencodeV1, opencodeV2 } from "./drivers/opencode.ts";
import { pi } from "./drivers/pi.ts";
import { qwen } from "./drivers/qwen.ts";

export const PLUGIN_HOSTS = [opencodeV1, opencodeV2, kilo, pi, cline];
export const HOSTS = [claudeCode, codex, gemini, copilot, qwen, droid, kimi, ...PLUGIN_HOSTS];

export {
  claudeCode,
  cline,
  codex,
  copilot,
  droid,
  gemini,
  kilo,
  kimi,
  opencodeV1,
  opencodeV2,
  pi,
  qwen,
};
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
