// First, so that it also covers an error in loading the rest.
import "./lib/cli/fail_closed.ts";
import { lacksCodeCache, loadUsualChunks } from "./lib/cli/code_cache.ts";
import { main } from "./lib/cli/main.ts";

// Most look-ups of a missing file end in an error that is caught, and a stack is costly to build.
Error.stackTraceLimit = 0;

const isFirstRun = Deno.build.standalone && lacksCodeCache(import.meta.dirname ?? "");

// No top-level await: the bundle's lazy chunks import this module, and would wait for it forever.
// Work that was given up on, such as a git that hangs, must not keep the host waiting at the end.
Promise.resolve(isFirstRun && loadUsualChunks()).then(() => main(Deno.args)).then(Deno.exit);
