import type { Command } from "./command.ts";

type Loader = () => Promise<{ commands: readonly Command[] }>;

/** Each first word's commands, initialised only when it is the one typed. */
export const COMMAND_GROUPS: Readonly<Record<string, Loader>> = {
  shell: () => import("./commands/shell.ts"),
  init: () => import("./commands/init.ts"),
  agent: () => import("./commands/agent.ts"),
  doctor: () => import("./commands/doctor.ts"),
  allow: () => import("./commands/allow.ts"),
  describe: () => import("./commands/describe.ts"),
  policy: () => import("./commands/policy.ts"),
  log: () => import("./commands/log.ts"),
  replay: () => import("./commands/replay.ts"),
  job: () => import("./commands/job.ts"),
  vcs: () => import("./commands/vcs.ts"),
  hook: () => import("./commands/hook.ts"),
  mcp: () => import("./commands/mcp.ts"),
  completion: () => import("./commands/completion.ts"),
  man: () => import("./commands/man.ts"),
  version: () => import("./commands/version.ts"),
};

export async function allCommands(): Promise<Command[]> {
  const groups = await Promise.all(Object.values(COMMAND_GROUPS).map((load) => load()));
  return groups.flatMap(({ commands }) => commands);
}
