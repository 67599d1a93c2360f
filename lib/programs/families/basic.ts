import type { Declaration } from "../declaration.ts";
import { BUILTINS } from "../builtins.ts";
import { COPYING } from "../copying.ts";
import { FILES } from "../files.ts";
import { FIND } from "../find/mod.ts";
import { FORGES } from "../forges.ts";
import { GIT } from "../git/mod.ts";
import { SEARCH } from "../search.ts";
import { SHELLS } from "../shells.ts";
import { TEXT } from "../text.ts";

/** The programs of two calls in three, which every call has at hand. */
export const PROGRAMS: readonly Declaration[] = [
  ...BUILTINS,
  ...SHELLS,
  ...FILES,
  ...COPYING,
  ...TEXT,
  ...SEARCH,
  ...FIND,
  ...GIT,
  ...FORGES,
];
