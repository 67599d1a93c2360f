const NAME = "magus-multi-agent";

/** The skill that `harness apply` installs, and that `spawn-unbriefed` wants loaded. */
export const MULTI_AGENT_SKILL = {
  name: NAME,
  text: `---
name: ${NAME}
description: Gives each subagent its own files with magus leases, so that parallel agents cannot overwrite, revert or commit one another's work. Use before spawning a subagent that will change files, or when your prompt opens with a lease line.
---

# Parallel agents under leases

A job holds a lease on some paths. magus refuses a worker's writes outside them.

## If you hand out the work

1. Split it so that no two jobs write the same file. Keep shared files, such as lock files, for
   yourself.
2. Declare each job. Paths are globs from the repository's root; a folder covers what is in it.

       magus job fork api --write-paths src/api,tests/api --criteria 'API tests pass'
       magus job fork review --read-only

3. Open each subagent's prompt with these two lines, and then give the task:

       lease: api
       First run: magus job exec api

4. When it returns, \`magus job verify api\` lists what changed outside its paths. Then end the job
   with \`magus job exit api --state pass\` (or \`fail\`, or \`no_return\` if it never reported).

\`magus job ls\` shows who holds what. \`magus job edit api --write-paths ...\` moves a boundary.

## If your prompt opens with a lease

- Run \`magus job exec <id>\` before anything else. It prints the paths that are yours.
- When a write is refused, do not look for another way to make it. Finish the rest, and say in
  your report which path you needed and why.
- Stage and commit by name: \`git add -- <paths> && git commit -m '...' -- <paths>\`. Do not stash,
  switch branch, reset or rebase in a checkout that others are using.
- To split your own work: \`magus job fork <child> --parent <id> --write-paths ...\`.
`,
} as const;
