// First, so that it also covers an error in loading the rest.
import "./lib/cli/fail_closed.ts";
import { main } from "./lib/cli/main.ts";

// Most look-ups of a missing file end in an error that is caught, and a stack is costly to build.
Error.stackTraceLimit = 0;

// No top-level await: the bundle's lazy chunks import this module, and would wait for it forever.
main(Deno.args).then(async (code) => {
  if (!Deno.version.deno.startsWith("1.")) await import("./lib/cli/save_code_cache.ts");
  // Work that was given up on, such as a git that hangs, must not keep the host waiting.
  Deno.exit(code);
});
