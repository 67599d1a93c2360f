import { claudeCode } from "./claude_code.ts";
import { cline } from "./cline.ts";
import { codex } from "./codex.ts";
import { copilot } from "./copilot.ts";
import { cursor } from "./cursor.ts";
import { droid } from "./droid.ts";
import { gemini } from "./gemini.ts";
import type { Host } from "./host.ts";
import { kilo } from "./kilo.ts";
import { kimi } from "./kimi.ts";
import { opencode } from "./opencode.ts";
import { pi } from "./pi.ts";
import { qwen } from "./qwen.ts";

/** An event that names no host is taken for the first that has its tool. */
export const HOSTS: readonly Host[] = [
  claudeCode,
  codex,
  copilot,
  cursor,
  gemini,
  opencode,
  cline,
  droid,
  kilo,
  kimi,
  pi,
  qwen,
];
