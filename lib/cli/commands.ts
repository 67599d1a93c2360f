import type { Command } from "./command.ts";
import { commands as hook } from "./commands/hook.ts";
import { commands as shell } from "./commands/shell.ts";

type Loader = () => Promise<{ commands: readonly Command[] }>;

/** Each first word's commands. Only the two that hooks run are in the bundle's hot file. */
export const COMMAND_GROUPS: Readonly<Record<string, Loader>> = {
  shell: () => Promise.resolve({ commands: shell }),
  init: () => import("./commands/init.ts"),
  agent: () => import("./commands/agent.ts"),
  doctor: () => import("./commands/doctor.ts"),
  allow: () => import("./commands/allow.ts"),
  explain: () => import("./commands/explain.ts"),
  undo: () => import("./commands/undo.ts"),
  snapshot: () => import("./commands/snapshot.ts"),
  describe: () => import("./commands/describe.ts"),
  policy: () => import("./commands/policy.ts"),
  log: () => import("./commands/log.ts"),
  replay: () => import("./commands/replay.ts"),
  job: () => import("./commands/job.ts"),
  vcs: () => import("./commands/vcs.ts"),
  hook: () => Promise.resolve({ commands: hook }),
  mcp: () => import("./commands/mcp.ts"),
  completion: () => import("./commands/completion.ts"),
  man: () => import("./commands/man.ts"),
  version: () => import("./commands/version.ts"),
};

export async function allCommands(): Promise<Command[]> {
  const groups = await Promise.all(Object.values(COMMAND_GROUPS).map((load) => load()));
  return groups.flatMap(({ commands }) => commands);
}
