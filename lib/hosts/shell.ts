// Which shell will run a line, and what it shares with the hook that is asked about the line.
import { currentOs } from "../base/platform.ts";
import type { Request } from "../request.ts";
import type { LineOptions } from "../shell/read_line.ts";
import { dialectOf } from "../shell/names.ts";
import type { Workspace } from "../workspace/workspace.ts";
import type { Host } from "./host.ts";
import { HOSTS } from "./mod.ts";

function runsZsh(host: Host | undefined, workspace: Workspace): boolean {
  if (host?.shell === "bash") return false;
  const chosen = host?.shellVariable && workspace.env(host.shellVariable);
  const dialect = dialectOf(chosen) ?? dialectOf(workspace.env("SHELL"));
  // In place of a shell such as fish, hosts take the system's own.
  return dialect ? dialect === "zsh" : currentOs() === "darwin";
}

/** With no host named, the caller is a person at their own shell, or any host's wrapper. */
export function shellOf(
  { action, caller }: Request,
  workspace: Workspace,
): Pick<LineOptions, "isZsh" | "projectVariables"> {
  const host = HOSTS.find(({ name }) => name === caller.host);
  return {
    isZsh: action.kind === "command" &&
      (action.shell ? action.shell === "zsh" : runsZsh(host, workspace)),
    projectVariables: (host ? [host] : HOSTS).flatMap((each) => each.projectVariable ?? []),
  };
}
