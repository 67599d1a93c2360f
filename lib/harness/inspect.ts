import { basename } from "@std/path";
import { digest } from "../base/digest.ts";
import { attempt, messageOf } from "../base/errors.ts";
import type { Fields } from "../hosts/fields.ts";
import type { Host, ToolKind } from "../hosts/host.ts";
import { type HookLocation, installationAt, locationOf } from "../hosts/locations.ts";
import type { Installation, PlacedHandler, PluginFormat, SettingsFormat } from "../hosts/wiring.ts";
import { worktreeRoots } from "../workspace/repository.ts";
import type { Workspace } from "../workspace/workspace.ts";
import type { Fault } from "./fault.ts";
import { changesFile, readExactly } from "./files.ts";
import { commandOf, isResident } from "./handlers.ts";
import { type HookFile, readHookFile } from "./hook_file.ts";
import {
  blocksWhenMissing,
  eventOf,
  isOurPlugin,
  toolsOf,
  warnsWhenMissing,
  type WiringOptions,
} from "./hooks.ts";
import { offSwitchFault, readSettings } from "./off_switches.ts";
import { planWiring } from "./plan.ts";
import { requiresMagus } from "./plugins/core.ts";
import { serverList } from "./server.ts";
import { UNDO_NOTE } from "./undo_note.ts";

/** The first tool of each of these kinds must reach the guard. */
const ESSENTIAL_KINDS: readonly ToolKind[] = ["shell", "write", "edit", "patch", "delete"];

export const READS_UNJUDGED =
  "the hooks are out of date, so file reads, searches and MCP calls are not judged";

/** What a location's files say, read without running anything. */
export interface Inspection {
  readonly location: HookLocation;
  readonly isWired: boolean;
  /** What it was wired with. */
  readonly options: WiringOptions;
  readonly handlers: readonly PlacedHandler[];
  /** The handler that a shell call goes to. */
  readonly guard?: Fields;
  /** Reads reach the guard. The wiring of 0.1.0 only recorded them. */
  readonly guardsReads?: boolean;
  /** What is wrong with the wiring, or switches it off. */
  readonly faults: readonly Fault[];
  /** The wiring is right, but the file is saved in a way that this host cannot read. */
  readonly formatFault?: Fault;
}

/** The command that wires this location, or brings its wiring up to date. */
export function applyCommand({ host, scope }: HookLocation): string {
  return `magus agent harness apply --id ${host.name}${scope === "user" ? " --user" : ""}`;
}

function firesFor({ matcher = "*" }: PlacedHandler, tool: string): boolean {
  return matcher === "*" || matcher === "" ||
    attempt(() => new RegExp(`^(?:${matcher.replaceAll(",", "|")})$`).test(tool)) === true;
}

function formatFaultOf(
  { wiring: { title }, hooksFile, workspace }: HookLocation,
  { skipsLinks, rejects = [] }: SettingsFormat,
  file: HookFile,
): Fault | undefined {
  if (skipsLinks && workspace.disk.real(hooksFile) !== hooksFile) {
    return {
      problem: `${title} is reported to skip ${file.name} when it is reached through a link`,
      fix: "Put a copy in the link's place.",
    };
  }
  const rejected = file.extensions.filter((used) => rejects.includes(used)).join(" or ");
  if (rejected === "") return undefined;
  return {
    problem: `${title} cannot read ${rejected} in ${file.name}, so it runs none of its hooks`,
    fix: `Save ${file.name} as plain JSON.`,
  };
}

function optionsOf(handlers: readonly PlacedHandler[]): WiringOptions {
  const resident = handlers.some(({ handler }) => isResident(handler));
  const commands = handlers.flatMap(({ handler }) => commandOf(handler) ?? []);
  // A resident guard has no command to tell by, but the session's start still has.
  const require = resident ? !commands.some(warnsWhenMissing) : commands.some(blocksWhenMissing);
  return { resident, require };
}

function isServerRegistered(location: HookLocation): boolean {
  const servers = serverList(location);
  if (!servers) return false;
  const text = readExactly(location.workspace, servers.path);
  return servers.withMagus(text) === text;
}

function inspectSettings(
  location: HookLocation,
  settings: SettingsFormat,
  text: string,
): Inspection {
  const { host } = location;
  const file = readHookFile(location, settings, text);
  const { handlers } = file;
  const options = optionsOf(handlers);
  if (handlers.length === 0) return { location, isWired: false, options, handlers, faults: [] };

  const guards = handlers.filter(({ event, handler }) =>
    event === eventOf(host, "before") && !commandOf(handler)?.includes("--observe;")
  );
  const guardOf = (tool: string): Fields | undefined =>
    guards.find((found) => firesFor(found, tool))?.handler;
  const faults: Fault[] = [];
  const fix = applyCommand(location);
  const discarded = settings.fault?.(file.settings);
  if (discarded) {
    faults.push({
      problem: `In ${file.name}, ${discarded}`,
      fix: `Take that out of ${file.name}.`,
    });
  }
  const missed = ESSENTIAL_KINDS.flatMap((kind) => toolsOf(host, [kind]).slice(0, 1))
    .filter((tool) => !guardOf(tool));
  if (missed.length > 0) faults.push({ problem: `No hook guards ${missed.join(", ")}`, fix });
  if (options.resident && !isServerRegistered(location)) {
    const problem = "The magus MCP server is not registered, so every call is blocked";
    faults.push({ problem, fix });
  }
  return {
    location,
    isWired: true,
    options,
    handlers,
    guard: guardOf(toolsOf(host, ["shell"])[0]!),
    guardsReads: guardOf(toolsOf(host, ["read"])[0]!) !== undefined,
    faults,
    formatFault: formatFaultOf(location, settings, file),
  };
}

function inspectPlugin(location: HookLocation, plugin: PluginFormat, text: string): Inspection {
  const isWired = isOurPlugin(text);
  const options = { require: isWired && requiresMagus(text) };
  const isEarlier = plugin.earlierReleases?.includes(digest(text.replaceAll("\r\n", "\n")));
  const isCurrent = isWired && !outdatedFiles(location, options).includes(location.hooksFile);
  // A host skips a plugin that does not load, and says nothing.
  const isAltered = isWired && !isCurrent && !isEarlier;
  const problem = "The plugin is not the one that this magus writes";
  const faults = isAltered ? [{ problem, fix: applyCommand(location) }] : [];
  return { location, isWired, options, handlers: [], guardsReads: isCurrent, faults };
}

function installationOf({ location, handlers }: Inspection): Installation {
  const { root, workspace: { disk, repository } } = location;
  const isLinked = repository && repository.gitDir !== repository.commonDir;
  const [mainRoot = root] = isLinked ? worktreeRoots(disk, repository) : [];
  return { ...installationAt(location), mainRoot, handlers };
}

/** The wiring as the location's own files have it. Throws when they cannot be read. */
function readWiring(location: HookLocation): Inspection {
  const { wiring, workspace, hooksFile } = location;
  const text = readExactly(workspace, hooksFile) ?? "";
  return wiring.settings
    ? inspectSettings(location, wiring.settings, text)
    : inspectPlugin(location, wiring.plugin, text);
}

/** The options that the location is wired with now. */
export function currentOptions(location: HookLocation): WiringOptions {
  const { wiring, workspace, hooksFile } = location;
  const text = readExactly(workspace, hooksFile) ?? "";
  if (!wiring.settings) return { require: requiresMagus(text) };
  return optionsOf(readHookFile(location, wiring.settings, text).handlers);
}

export function inspect(location: HookLocation): Inspection {
  try {
    const inspection = readWiring(location);
    if (!inspection.isWired) return inspection;
    const switches = location.wiring.offSwitches?.(installationOf(inspection)) ?? [];
    const off = switches.flatMap((each) => offSwitchFault(location.workspace, each) ?? []);
    return { ...inspection, faults: [...off, ...inspection.faults] };
  } catch (error) {
    const fix = `Correct that file, then run: ${applyCommand(location)}`;
    const faults = [{ problem: messageOf(error), fix }];
    return { location, isWired: false, options: {}, handlers: [], faults };
  }
}

/** The project's wiring and the user's, where there is any or a file that cannot be read. */
export function wiringsOf(host: Host, workspace: Workspace): Inspection[] {
  const project = locationOf(host, "project", workspace);
  const user = locationOf(host, "user", workspace);
  // In the home folder the two may be one file.
  const locations = project.hooksFile === user.hooksFile ? [user] : [project, user];
  return locations.map(inspect).filter(({ isWired, faults }) => isWired || faults.length > 0);
}

/** Every reason why the host would not call magus, but for trust. */
export function obstacles({ faults, formatFault }: Inspection): readonly Fault[] {
  return formatFault ? [...faults, formatFault] : faults;
}

/** The files that `apply` would change, less the note that only `remove` reads. */
export function outdatedFiles(location: HookLocation, options: WiringOptions): string[] {
  return planWiring(location, options).filter(changesFile).map(({ path }) => path)
    .filter((path) => basename(path) !== UNDO_NOTE);
}

/** Whether the user has taken the host's trust step. Nothing when that cannot be read. */
export async function isTrusted(inspection: Inspection): Promise<boolean | undefined> {
  const { wiring, scope, workspace } = inspection.location;
  if (!wiring.trust[scope]) return true;
  const read = (path: string): Fields | undefined => readSettings(workspace, path);
  return await wiring.isTrusted?.(installationOf(inspection), read);
}
