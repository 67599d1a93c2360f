import { envelope, type RunOptions, Sandbox } from "./sandbox.ts";

export const HOST_NAMES = ["claude-code", "codex", "copilot", "cursor", "gemini", "opencode"];

/** A captured shell call of each host's, and where it keeps its arguments. */
const SHELL_CALLS: Record<string, [fixture: string, input: string]> = {
  "claude-code": ["claude-code/pre-shell", "tool_input"],
  codex: ["codex/pre-shell", "tool_input"],
  copilot: ["copilot/shell", "toolArgs"],
  "copilot as claude-code": ["copilot/claude-settings-shell", "tool_input"],
  cursor: ["cursor/shell", "tool_input"],
  gemini: ["gemini/pre-shell", "tool_input"],
  opencode: ["opencode/v2-shell", "input"],
};

/** A repository whose policy denies `mkdir`, asks about `ln` and advises on `uname`. */
export function guardedBox(extra: object = {}) {
  const commands = [
    { name: "folders", decision: "deny", program: "mkdir", reason: "No folders." },
    { name: "links", decision: "ask", program: "ln", reason: "Look twice." },
    { name: "gap", decision: "advise", program: "uname", reason: "Mind the gap." },
  ];
  return Sandbox.withCommit({
    "magus.jsonc": JSON.stringify({ commands, ...extra }),
    "sub/a.txt": "a\n",
  });
}

/** The host's event for `command`, as its tool call number `call`. */
export function shellEvent(box: Sandbox, host: string, command: string, call = 1) {
  const [fixture, input] = SHELL_CALLS[host]!;
  const event = envelope(box, fixture);
  event[input].command = command;
  for (const id of ["tool_use_id", "id"]) if (id in event) event[id] = `call-${call}`;
  if (typeof event.timestamp === "number") event.timestamp = call;
  if (typeof event.timestamp === "string") event.timestamp = new Date(call).toISOString();
  return event;
}

export async function hook(
  box: Sandbox,
  host: string,
  event: unknown,
  flags: string[] = [],
  options?: RunOptions,
) {
  const stdin = typeof event === "string" ? event : JSON.stringify(event);
  const result = await box.magus(["hook", "--agent-name", host, ...flags], { stdin, ...options });
  return { ...result, reply: result.stdout ? JSON.parse(result.stdout) : undefined };
}

export async function trailOf(box: Sandbox) {
  // deno-lint-ignore no-explicit-any
  return JSON.parse((await box.magus(["log", "-o", "json"])).stdout) as any[];
}

export const harness = (box: Sandbox, args: string[], options?: RunOptions) =>
  box.magus(["agent", "harness", ...args], options);

/** Every file and folder under the home folder but git's, with a checksum of each file. */
export const snapshot = (box: Sandbox) =>
  box.sh('find "$HOME" -name .git -prune -o -type f -exec cksum {} + -o -print | sort');
