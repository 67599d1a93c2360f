import type { Declaration } from "../declaration.ts";
import { ARCHIVES } from "../archives.ts";
import { INTERPRETERS } from "../interpreters.ts";
import { JAVASCRIPT } from "../javascript.ts";
import { MAGUS } from "../magus.ts";
import { MIGRATIONS } from "../migrations.ts";
import { NETWORK } from "../network.ts";
import { SCRIPT_RUNNERS } from "../package_scripts.ts";
import { PYTHON } from "../python.ts";
import { SYSTEM } from "../system.ts";
import { TASK_RUNNERS } from "../task_runners.ts";
import { TOOLCHAINS } from "../toolchains.ts";
import { WRAPPERS } from "../wrappers.ts";
import { XARGS } from "../xargs.ts";

/** The tools that a project is built and run with. */
export const PROGRAMS: readonly Declaration[] = [
  ...TOOLCHAINS,
  ...JAVASCRIPT,
  ...SCRIPT_RUNNERS,
  ...INTERPRETERS,
  ...PYTHON,
  ...TASK_RUNNERS,
  ...MIGRATIONS,
  ...WRAPPERS,
  ...XARGS,
  ...NETWORK,
  ...ARCHIVES,
  ...SYSTEM,
  ...MAGUS,
];
