import type { Destruction } from "../effects/destruction.ts";
import { type Declaration, program } from "./declaration.ts";

/** A task whose name says that it wipes a database, whatever its steps are. */
export const RESET_TASK: Destruction<never> = {
  what: "a database's data",
  operands:
    /^(workspace \S+ )?(run(-script)? )?(db|database|prisma|migrate)[:_-](reset|drop|wipe|nuke)$/,
};

export const TASK_RUNNERS: readonly Declaration[] = [
  program({
    names: "make just task",
    options: "C|directory= f|file= n|just-print|dry|dry-run",
    idleWith: ["dry-run"],
    destroys: [RESET_TASK],
    examples: { "make db-reset": "data-destroy", "make -n db-reset": "pass" },
  }),
  program({
    names: "mise rtx",
    subcommands: [program({
      names: "exec x",
      options: "c|command= C|cd=",
      wraps: { afterDashes: true, script: "command", folder: "cd" },
    })],
    examples: { "mise x node@22 -- rm -r src": "delete-work" },
  }),
];
