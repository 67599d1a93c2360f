import type { Command } from "../command.ts";
import { list } from "./snapshot/list.ts";
import { remove } from "./snapshot/remove.ts";
import { save } from "./snapshot/save.ts";
import { show } from "./snapshot/show.ts";

export const commands: Command[] = [list, show, save, remove];
