import { tableOf } from "../../../base/text.ts";
import { clouds } from "./clouds.ts";
import { clusters } from "./clusters.ts";
import { databases } from "./databases.ts";
import { disks } from "./disks.ts";
import type { Tool } from "./tool.ts";

export const toolOf = tableOf<Tool>(() => ({
  ...databases(),
  ...clusters(),
  ...clouds(),
  ...disks(),
}));
