// Hosts run a call unless its hook exits 2. Left to itself, Deno exits 1 on an uncaught error, and 0
// when all that remains is a promise that never settles. Importing this module makes both exit 2.
import { writeAll } from "../base/bytes.ts";
import { REFUSED } from "./exit_code.ts";

let isFinished = false;

function refuse(reason: string): void {
  try {
    writeAll(Deno.stderr, `magus: Internal error: ${reason}\n`);
  } finally {
    Deno.exit(REFUSED);
  }
}

addEventListener("error", ({ error }) => refuse(String(error)));
addEventListener("unhandledrejection", ({ reason }) => refuse(String(reason)));
addEventListener("beforeunload", () => {
  if (!isFinished) refuse("the command stopped without an answer");
});

/** Ends the program with the command's exit code. */
export function finish(code: number): void {
  isFinished = true;
  // Deno 2 saves its compiled code only when the program ends by itself. Deno 1 has none to save.
  if (code !== 0 || Deno.version.deno.startsWith("1.")) Deno.exit(code);
}
