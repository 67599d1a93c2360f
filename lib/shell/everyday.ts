import { oneOf } from "../base/text.ts";

/**
 * The programs of most calls. None is a wrapper, a formatter or an infrastructure tool, and saying
 * so here spares a cold call from building those tables.
 */
export const EVERYDAY_PROGRAMS =
  `: [ cat cd cp cut diff echo find git grep head jq ls mkdir mv nl printf pwd rg
  rm sed sleep sort tail test touch tr true uniq wc which`;

export const isEveryday = oneOf(EVERYDAY_PROGRAMS);
