import type { Host } from "./host.ts";
import { opencode, pluginSwitches } from "./opencode.ts";
import { shellIfCommand } from "./tool_call.ts";

/** A fork of OpenCode 1, which loads the same plugin from folders of its own. */
export const kilo: Host = {
  ...opencode,
  name: "kilo",
  programs: ["kilo", "kilocode"],
  tools: { ...opencode.tools, background_process: shellIfCommand },
  wiring: () => ({
    ...opencode.wiring(),
    title: "Kilo",
    signs: [".kilo", ".kilocode", "kilo.json", "kilo.jsonc"],
    project: { hooks: ".kilo/plugins/magus.js", skills: ".kilo/skills" },
    user: {
      folder: ".config/kilo",
      movedBy: { variable: "XDG_CONFIG_HOME", path: "kilo" },
      hooks: "plugins/magus.js",
      skills: "skills",
    },
    plugin: { api: "opencode" },
    settings: undefined,
    offSwitches: pluginSwitches("KILO"),
  }),
};
