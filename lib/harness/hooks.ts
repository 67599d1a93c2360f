import { type Host, kindOf, type ToolKind } from "../hosts/host.ts";
import type { HookLocation } from "../hosts/locations.ts";
import type { Hook, PluginFormat, SettingsFormat } from "../hosts/wiring.ts";
import type { Phase } from "../request.ts";
import { hookCommands, posixPartOf } from "./hook_command.ts";
import { pluginCore } from "./plugins/core.ts";
import { ADAPTERS } from "./plugins/mod.ts";

/** How the wiring should behave. */
export interface WiringOptions {
  /** A missing magus blocks the call, where otherwise it only warns. */
  readonly require?: boolean;
  readonly resident?: boolean;
}

export const TIMEOUT_SECONDS = 10;

const GUARD_OFF =
  "magus is not on PATH, so the guard is off: commands and edits run unchecked. Install magus to turn it on.";
const GUARD_REQUIRED =
  "magus is not on PATH, and this project requires it. Ask the user to install magus.";
const GUARD_FAILED = "magus failed, so the call was not cleared. Run magus doctor.";

const ACTING: readonly ToolKind[] = [
  "shell",
  "powershell",
  "write",
  "edit",
  "patch",
  "delete",
  "spawn",
  "message",
];
const JUDGED: readonly ToolKind[] = [...ACTING, "read", "search"];
const OBSERVED: readonly ToolKind[] = ["skill"];

const PLUGIN_HEADER = "// Written by `magus agent harness apply`, which will overwrite any edit.";

export function toolsOf(host: Host, kinds: readonly ToolKind[]): string[] {
  return Object.keys(host.tools).filter((tool) => kinds.includes(kindOf(host.tools[tool]!)));
}

export function eventOf(host: Host, phase: Phase): string | undefined {
  return Object.keys(host.events).find((event) => host.events[event] === phase);
}

/** The flags that tell `magus hook` and `magus mcp` about their wiring. */
export function wiringFlags({ host, wiring }: HookLocation): string[] {
  return ["--agent-name", host.name, ...wiring.seesSkillLoads ? ["--observes-skill-loads"] : []];
}

/** Whether a hook's command is a guard that `require` was given for. */
export function blocksWhenMissing(command: string): boolean {
  return posixPartOf(command).endsWith("; exit 2");
}

/** Whether a hook's command has something to say where magus is missing. */
export function warnsWhenMissing(command: string): boolean {
  return command.includes("; echo ");
}

function guardHook(
  location: HookLocation,
  settings: SettingsFormat,
  { require }: WiringOptions,
): Hook {
  const { host } = location;
  const call = `magus hook ${wiringFlags(location).join(" ")}`;
  const reply = require
    ? host.dialect.reply({ decision: "deny", reason: GUARD_REQUIRED })
    : settings.warning(GUARD_OFF);
  return {
    event: eventOf(host, "before")!,
    tools: toolsOf(host, JUDGED),
    guards: true,
    ...hookCommands({
      call,
      replyIfMissing: reply,
      blockIfMissing: require ? GUARD_REQUIRED : undefined,
      blockIfFailed: settings.blocksByShell ? GUARD_FAILED : undefined,
    }),
    timeoutSeconds: TIMEOUT_SECONDS,
  };
}

/** A hook of its own, because a pattern beside plain names changes how some hosts match those. */
function mcpHooks({ mcpCalls }: Host, guard: Hook): Hook[] {
  if (!mcpCalls) return [];
  return "event" in mcpCalls
    ? [{ ...guard, event: mcpCalls.event, tools: undefined }]
    : [{ ...guard, tools: [mcpCalls.tools] }];
}

/** The tools whose results magus needs: to learn a subagent's id, or to add its advice to them. */
function followedTools(host: Host): string[] {
  const { dialect, mcpCalls } = host;
  if (!dialect.advisesAfter) return toolsOf(host, ["spawn"]);
  // Reads are too frequent to start a second process for each.
  return [...toolsOf(host, ACTING), ...mcpCalls && "tools" in mcpCalls ? [mcpCalls.tools] : []];
}

/** A hook that never blocks. Where magus is missing, the model is told `otherwise`. */
function watchHook(
  { host }: HookLocation,
  event: string,
  tools?: string[],
  otherwise?: string,
): Hook {
  const role = host.events[event] === "before" ? "--observe" : `--event ${event}`;
  const call = `magus hook --agent-name ${host.name} ${role}`;
  const reply = host.dialect.reply({ event, context: otherwise });
  return {
    event,
    tools,
    guards: false,
    ...hookCommands({ call, replyIfMissing: reply }),
    timeoutSeconds: TIMEOUT_SECONDS,
  };
}

/** Every hook that a host with a settings file should have, the guard first. */
export function hooksFor(
  location: HookLocation,
  settings: SettingsFormat,
  options: WiringOptions,
): Hook[] {
  const { host } = location;
  const guard = guardHook(location, settings, options);
  const observed = toolsOf(host, OBSERVED);
  const lifecycle = Object.entries(host.events).filter(([, phase]) =>
    phase !== "before" && phase !== "after"
  );
  // A headless host shows no warning of its own, so the model is asked to pass it on.
  const warning = options.require ? undefined : `Tell the user: ${GUARD_OFF}`;
  return [
    guard,
    ...observed.length > 0 ? [watchHook(location, guard.event, observed)] : [],
    ...mcpHooks(host, guard),
    watchHook(location, eventOf(host, "after")!, followedTools(host)),
    ...lifecycle.map(([event, phase]) =>
      watchHook(location, event, undefined, phase === "session-start" ? warning : undefined)
    ),
  ];
}

export function isOurPlugin(text: string): boolean {
  return text.includes(PLUGIN_HEADER);
}

/** The script for a host that loads a plugin. */
export function pluginText(
  location: HookLocation,
  plugin: PluginFormat,
  { require = false }: WiringOptions,
): string {
  const { host } = location;
  const core = pluginCore({
    args: ["mcp", ...wiringFlags(location)],
    judgedTools: toolsOf(host, JUDGED),
    observedTools: toolsOf(host, OBSERVED),
    spawnTools: toolsOf(host, ["spawn"]),
    require,
    whenMissing: require ? GUARD_REQUIRED : GUARD_OFF,
    whenFailed: GUARD_FAILED,
    timeoutMs: plugin.timeoutMs ?? TIMEOUT_SECONDS * 1000,
  });
  return `${PLUGIN_HEADER}\n${core}${ADAPTERS[plugin.api]}`;
}
