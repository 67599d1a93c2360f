import type { Declaration } from "../declaration.ts";
import { AGENTS } from "../agents.ts";
import { CLOUDS } from "../clouds.ts";
import { CONTAINERS } from "../containers.ts";
import { DATABASES } from "../databases.ts";
import { DEVICES } from "../devices.ts";
import { DISKS } from "../disks.ts";
import { HOSTING } from "../hosting.ts";
import { INFRASTRUCTURE } from "../infrastructure.ts";
import { KUBERNETES } from "../kubernetes.ts";
import { OTHER_VCS } from "../other_vcs.ts";
import { PROCESSES } from "../processes.ts";
import { REGISTRIES } from "../registries.ts";
import { SECRET_STORES } from "../secret_stores.ts";
import { TERMINALS } from "../terminals.ts";
import { UNKNOWN_PROGRAMS } from "../unknown.ts";
import { WINDOWS } from "../windows.ts";
import { WINDOWS_SHELLS } from "../windows_shells.ts";

/** Every other family. A new one is a line here. */
export const PROGRAMS: readonly Declaration[] = [
  ...CLOUDS,
  ...CONTAINERS,
  ...DATABASES,
  ...DISKS,
  ...INFRASTRUCTURE,
  ...KUBERNETES,
  ...OTHER_VCS,
  ...SECRET_STORES,
  ...TERMINALS,
  ...WINDOWS,
  ...WINDOWS_SHELLS,
  ...HOSTING,
  ...PROCESSES,
  ...DEVICES,
  ...AGENTS,
  ...REGISTRIES,
  ...UNKNOWN_PROGRAMS,
];
