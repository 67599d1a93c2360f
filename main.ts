// First, so that it also covers an error in loading the rest.
import { finish } from "./lib/cli/fail_closed.ts";
import { main } from "./lib/cli/main.ts";

// Most look-ups of a missing file end in an error that is caught, and a stack is costly to build.
Error.stackTraceLimit = 0;

// No top-level await: the bundle's lazy chunks import this module, and would wait for it forever.
main(Deno.args).then(finish);
