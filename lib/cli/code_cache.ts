// A standard binary keeps V8's compiled code for later calls. It does so once, on the first turn of
// the event loop in its first run, and only for the files that have been asked for by then.

import { attempt } from "../base/errors.ts";

/** The binary extracts itself into a folder that a hash names, and its cache lies beside that. */
export function lacksCodeCache(entryFolder: string): boolean {
  const extracted = /^.*[\\/][\da-f]{16}(?=[\\/]|$)/.exec(entryFolder)?.[0];
  return extracted !== undefined && !attempt(() => Deno.statSync(`${extracted}.cache`));
}

/** Asks at once for the chunks that calls usually load, which `tools/chunks.ts` lists. */
export function loadUsualChunks(): Promise<unknown> {
  return Promise.all([
    import("../live_verdict.ts"),
    import("../snapshots/capture.ts"),
    import("../rules/mod.ts"),
    import("../loss/assess.ts"),
    import("../programs/git/changing.ts"),
    import("../programs/families/development.ts"),
    import("../project/task_for.ts"),
    import("../programs/families/others.ts"),
  ]);
}
