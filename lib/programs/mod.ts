import { words } from "../base/text.ts";
import type { Declaration } from "./declaration.ts";
import { ARCHIVES } from "./archives.ts";
import { BUILTINS } from "./builtins.ts";
import { CLOUDS } from "./clouds.ts";
import { CONTAINERS } from "./containers.ts";
import { COPYING } from "./copying.ts";
import { DATABASES } from "./databases.ts";
import { DISKS } from "./disks.ts";
import { FILES } from "./files.ts";
import { FIND } from "./find/mod.ts";
import { GIT } from "./git/mod.ts";
import { INFRASTRUCTURE } from "./infrastructure.ts";
import { INTERPRETERS } from "./interpreters.ts";
import { JAVASCRIPT } from "./javascript.ts";
import { KUBERNETES } from "./kubernetes.ts";
import { MAGUS } from "./magus.ts";
import { MIGRATIONS } from "./migrations.ts";
import { NETWORK } from "./network.ts";
import { OTHER_VCS } from "./other_vcs.ts";
import { PYTHON } from "./python.ts";
import { SCRIPT_RUNNERS } from "./package_scripts.ts";
import { SEARCH } from "./search.ts";
import { SECRET_STORES } from "./secret_stores.ts";
import { SHELLS } from "./shells.ts";
import { SYSTEM } from "./system.ts";
import { TASK_RUNNERS } from "./task_runners.ts";
import { TERMINALS } from "./terminals.ts";
import { TEXT } from "./text.ts";
import { TOOLCHAINS } from "./toolchains.ts";
import { UNKNOWN_PROGRAMS } from "./unknown.ts";
import { WINDOWS } from "./windows.ts";
import { WINDOWS_SHELLS } from "./windows_shells.ts";
import { WRAPPERS } from "./wrappers.ts";
import { XARGS } from "./xargs.ts";

/** Every program that magus knows, by family. A new one is an entry in one of these lists. */
export const PROGRAMS: readonly Declaration[] = [
  ...BUILTINS,
  ...SHELLS,
  ...WRAPPERS,
  ...FILES,
  ...COPYING,
  ...TEXT,
  ...SEARCH,
  ...FIND,
  ...XARGS,
  ...ARCHIVES,
  ...NETWORK,
  ...GIT,
  ...OTHER_VCS,
  ...INTERPRETERS,
  ...JAVASCRIPT,
  ...SCRIPT_RUNNERS,
  ...PYTHON,
  ...TOOLCHAINS,
  ...TASK_RUNNERS,
  ...CONTAINERS,
  ...KUBERNETES,
  ...INFRASTRUCTURE,
  ...CLOUDS,
  ...DATABASES,
  ...MIGRATIONS,
  ...DISKS,
  ...SECRET_STORES,
  ...SYSTEM,
  ...MAGUS,
  ...WINDOWS_SHELLS,
  ...WINDOWS,
  // cmd is followed into what it runs, by its declaration among the programs of Windows.
  ...TERMINALS.map((each) => ({ ...each, names: each.names.replace(/ cmd$/, "") })),
  ...UNKNOWN_PROGRAMS,
];

const byName = new Map<string, Declaration>();
let indexed = 0;

/** The usual programs come first, and the list is indexed only as far as a look-up has to go. */
export function programNamed(name: string): Declaration | undefined {
  while (!byName.has(name) && indexed < PROGRAMS.length) {
    const declaration = PROGRAMS[indexed++]!;
    const { names, aliases = "" } = declaration;
    for (const each of words(`${names} ${aliases}`)) byName.set(each, declaration);
  }
  return byName.get(name) ?? PROGRAMS.find(({ namePattern }) => namePattern?.test(name));
}
