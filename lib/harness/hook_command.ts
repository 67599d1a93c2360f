// The text of a hook's command, for each shell that a host may run it in.

import type { HookCommands } from "../hosts/wiring.ts";

/** What a hook does. Its texts go inside quotes, so they have no apostrophe, `$` or backtick. */
export interface HookScript {
  readonly call: string;
  /** The reply to print where magus is not installed. */
  readonly replyIfMissing?: unknown;
  /** A missing magus also blocks the call by exit code, with this reason. */
  readonly blockIfMissing?: string;
  /** So does a magus that fails. */
  readonly blockIfFailed?: string;
}

function posixCommand({ call, replyIfMissing, blockIfMissing, blockIfFailed }: HookScript): string {
  const block = (reason: string): string => `echo '${reason}' >&2; exit 2`;
  const present = blockIfFailed ? `{ ${call} && exit; ${block(blockIfFailed)}; }` : `exec ${call}`;
  return [
    `command -v magus >/dev/null && ${present}`,
    replyIfMissing ? `echo '${JSON.stringify(replyIfMissing)}'` : "exit 0",
    ...blockIfMissing ? [block(blockIfMissing)] : [],
  ].join("; ");
}

/** It has no single quote, and always ends by `exit`. */
function powershellCommand(script: HookScript): string {
  const { call, replyIfMissing, blockIfMissing, blockIfFailed } = script;
  const quoted = (text: string): string => `"${text.replaceAll('"', '""')}"`;
  const block = (reason: string): string => `[Console]::Error.WriteLine(${quoted(reason)}); exit 2`;
  const ending = blockIfFailed
    ? `if ($LASTEXITCODE -eq 0) { exit 0 }; ${block(blockIfFailed)}`
    : "exit $LASTEXITCODE";
  return [
    `if (Get-Command magus -ErrorAction Ignore) { ${call}; ${ending} }`,
    ...replyIfMissing ? [`echo ${quoted(JSON.stringify(replyIfMissing))}`] : [],
    blockIfMissing ? block(blockIfMissing) : "exit 0",
  ].join("; ");
}

// Most hosts have one command for all systems, so it must be a line that both shells can read:
//
//   set magusEvent -Description \'' <#'; hook() { POSIX; }; hook '#>; POWERSHELL; '\'
//
// A backslash escapes a quote only in sh. So sh sees POWERSHELL as an argument that `hook` ignores,
// and PowerShell sees POSIX as a <# comment #>. Cursor does not send its event on stdin. For sh it
// adds a here-document, which must reach the last command, and must not land in a comment. For
// PowerShell it pipes the event to the first command, where `set` keeps it.
const BEFORE_POSIX = String.raw`set magusEvent -Description \'' <#'; hook() { `;
const BEFORE_POWERSHELL = "; }; hook '#>; ";
const AFTER_POWERSHELL = "; '\\'";

export function hookCommands(script: HookScript): HookCommands {
  const posix = posixCommand(script);
  const call = `if ($magusEvent) { $magusEvent | ${script.call} } else { ${script.call} }`;
  const piped = powershellCommand({ ...script, call });
  return {
    command: BEFORE_POSIX + posix + BEFORE_POWERSHELL + piped + AFTER_POWERSHELL,
    posix,
    powershell: powershellCommand(script),
  };
}

/** What sh runs of a command that may be for both shells. */
export function posixPartOf(command: string): string {
  if (!command.startsWith(BEFORE_POSIX)) return command;
  return command.slice(BEFORE_POSIX.length, command.lastIndexOf(BEFORE_POWERSHELL));
}
