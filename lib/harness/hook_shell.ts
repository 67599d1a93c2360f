// How a host starts a hook's command on this system.

import { absolute, ancestry, childOf } from "../base/paths.ts";
import { onWindows } from "../base/platform.ts";
import { type Fields, firstText } from "../hosts/fields.ts";
import type { HookShell } from "../hosts/wiring.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { commandOf } from "./handlers.ts";

/** A program to start, and all that it is given. */
export interface Launch {
  readonly program: string;
  readonly args: readonly string[];
  readonly stdin: string;
}

/** It is found beside git, because the `bash` on PATH is usually WSL's. */
function gitBash(workspace: Workspace): string | undefined {
  const chosen = workspace.env("CLAUDE_CODE_GIT_BASH_PATH");
  if (chosen) return absolute(workspace.cwd, chosen);
  const git = workspace.findProgram("git");
  const nearby = git ? ancestry(git).slice(2, 4) : [];
  return nearby.map((folder) => childOf(folder, "bin/bash.exe"))
    .find((path) => workspace.disk.exists(path));
}

/** Nothing where the host would use PowerShell. */
function posixShell(shell: HookShell, workspace: Workspace): string | undefined {
  if (onWindows()) return shell.prefersGitBash ? gitBash(workspace) : undefined;
  if (shell.posix !== "the user's") return shell.posix ?? "sh";
  const own = workspace.env("SHELL") ?? "";
  return /\/(bash|zsh)$/.test(own) ? own : "sh";
}

/** How the host would run `handler` for an event, which is one line of JSON. */
export function hookLaunch(
  shell: HookShell,
  handler: Fields,
  event: string,
  workspace: Workspace,
): Launch {
  const stdin = shell.putsEventInCommand ? "" : `${event}\n`;
  const program = posixShell(shell, workspace);
  if (program) {
    const fed = shell.putsEventInCommand ? ` <<'EVENT'\n${event}\nEVENT` : "";
    return { program, args: ["-c", `${commandOf(handler)}${fed}`], stdin };
  }
  const command = firstText(handler, shell.windowsKey ?? "command", "command") ?? "";
  const line = shell.putsEventInCommand
    ? `$OutputEncoding = [Text.Encoding]::UTF8; @'\n${event}\n'@ | & { $input | ${command} }`
    : command;
  return {
    program: workspace.findProgram("pwsh") ?? "powershell",
    args: ["-NoProfile", "-NonInteractive", "-Command", line],
    stdin,
  };
}
