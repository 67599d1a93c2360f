import { main, REFUSED } from "./lib/cli/main.ts";

// Most look-ups of a missing file end in an error that is caught, and a stack is costly to build.
Error.stackTraceLimit = 0;

const code = await main(Deno.args).catch(() => REFUSED);

// Deno saves its compiled code for the next call only when the program is left to end by itself.
if (code !== 0) Deno.exit(code);
