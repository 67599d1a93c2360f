import type { Command } from "../command.ts";
import { edit, fork } from "./job/declare.ts";
import { list, show } from "./job/inspect.ts";
import { exec, exit, remove } from "./job/run.ts";
import { verify } from "./job/verify.ts";

export const commands: Command[] = [fork, exec, verify, exit, edit, remove, show, list];
