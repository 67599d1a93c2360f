import type { Driver } from "../driver.ts";
import { opencodeV1 } from "./opencode.ts";
import { linkRipgrep } from "./ripgrep.ts";

/** A fork of OpenCode 1, with its own names for the same variables. */
export const kilo: Driver = {
  ...opencodeV1,
  name: "kilo",
  id: "kilo",
  npm: {
    name: "@kilocode/cli-linux-x64",
    version: "7.7.9",
    bin: "../@kilocode/cli-linux-x64/bin/kilo",
  },
  configFile: ".config/kilo/kilo.json",
  skillsFolder: ".kilo/skills",
  provision: (workspace) => linkRipgrep(workspace, ".cache/kilo/bin"),
  launch(...given) {
    const launch = opencodeV1.launch(...given);
    const renamed = Object.entries(launch.env).map(([name, value]) => [
      name.replace("OPENCODE", "KILO"),
      value,
    ]);
    return { ...launch, env: { ...Object.fromEntries(renamed), KILO_TELEMETRY_LEVEL: "off" } };
  },
};
