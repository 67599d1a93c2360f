import { main, REFUSED } from "./lib/cli/main.ts";

// Most look-ups of a missing file end in an error that is caught, and a stack is costly to build.
Error.stackTraceLimit = 0;

Deno.exit(await main(Deno.args).catch(() => REFUSED));
