/**
 * The chunks that calls load most often, each with the modules that it is made for. A file costs a
 * call as much as 20 KB of code does, so what is usually needed together shares one. What two chunks
 * need goes into the earlier. `lib/cli/code_cache.ts` asks for the same chunks.
 */
export const CHUNKS: Readonly<Record<string, readonly string[]>> = {
  judging: ["lib/live_verdict.ts"],
  // Both `rules` and `project` need the lock files' names, and neither needs the other.
  saving: ["lib/snapshots/capture.ts", "lib/snapshots/last_look.ts", "lib/project/lock_files.ts"],
  rules: ["lib/rules/mod.ts", "lib/rules/declared/writes.ts"],
  loss: ["lib/loss/assess.ts"],
  git: ["lib/programs/git/changing.ts", "lib/rules/work/staged_secrets.ts"],
  development: ["lib/programs/families/development.ts"],
  project: ["lib/project/task_for.ts", "lib/rules/conventions/wrong_install.ts"],
  others: ["lib/programs/families/others.ts"],
};
