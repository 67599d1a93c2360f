import type { PluginFormat } from "../../hosts/wiring.ts";
import { CLINE_ADAPTER } from "./cline.ts";
import { OPENCODE_ADAPTER } from "./opencode.ts";
import { PI_ADAPTER } from "./pi.ts";

/** The part of a plugin that follows the core, and joins it to the host's own plugin interface. */
export const ADAPTERS: Readonly<Record<PluginFormat["api"], string>> = {
  cline: CLINE_ADAPTER,
  opencode: OPENCODE_ADAPTER,
  pi: PI_ADAPTER,
};
