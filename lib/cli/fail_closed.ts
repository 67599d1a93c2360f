// Hosts run a call unless its hook exits 2. Left to itself, Deno exits 1 on an uncaught error, and 0
// when all that remains is a promise that never settles. Importing this module makes both exit 2.
import { writeAll } from "../base/bytes.ts";
import { REFUSED } from "./exit_code.ts";

function refuse(reason: string): void {
  try {
    writeAll(Deno.stderr, `magus: Internal error: ${reason}\n`);
  } finally {
    Deno.exit(REFUSED);
  }
}

addEventListener("error", ({ error }) => refuse(String(error)));
addEventListener("unhandledrejection", ({ reason }) => refuse(String(reason)));
// Sent when nothing is left to wait for. A command that has ended has already called `Deno.exit`.
addEventListener("beforeunload", () => refuse("the command stopped without an answer"));
