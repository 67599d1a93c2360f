import { attempt, messageOf } from "../base/errors.ts";
import { absolute } from "../base/paths.ts";
import { asFields, type Fields } from "../hosts/fields.ts";
import { worktreeRoots } from "../workspace/repository.ts";
import { readExactly } from "./files.ts";
import { commandOf, type Handler, handlersIn, isResident } from "./handlers.ts";
import { eventOf, GUARD_REQUIRED, type Manner, toolsOf } from "./hooks.ts";
import { JsonFile } from "./json_file.ts";
import { isOurPlugin } from "./opencode_plugin.ts";
import { planWiring } from "./plan.ts";
import { serverChanges } from "./server.ts";
import type { Site } from "./site.ts";

export interface Fault {
  readonly problem: string;
  readonly fix: string;
}

/** What a site's files say, read without running anything. */
export interface Inspection {
  readonly site: Site;
  readonly isWired: boolean;
  readonly manner: Manner;
  readonly handlers: readonly Handler[];
  /** The handler that a shell call goes to. */
  readonly guard?: Fields;
  /** What is wrong with the wiring itself. */
  readonly faults: readonly Fault[];
  /** The wiring is right, but the file is saved in a way that this host cannot read. */
  readonly misfit?: Fault;
}

/** The command that wires this site. */
export function applyCommand({ host, scope }: Site, { resident, require }: Manner = {}): string {
  const manner = resident ? " --resident" : require ? " --require" : "";
  return `magus agent harness apply --id ${host.name}${scope === "user" ? " --user" : ""}${manner}`;
}

function firesFor({ matcher = "*" }: Handler, tool: string): boolean {
  return matcher === "*" ||
    attempt(() => new RegExp(`^(?:${matcher.replaceAll(",", "|")})$`).test(tool)) === true;
}

function readJson({ workspace }: Site, path: string): Fields | undefined {
  return attempt(() => asFields(new JsonFile(path, workspace.disk.text(path)!).get([])));
}

function misfitOf(
  { wiring: { title, settings }, hooksFile, workspace }: Site,
  file: JsonFile,
): Fault | undefined {
  if (settings!.skipsLinks && workspace.disk.real(hooksFile) !== hooksFile) {
    return {
      problem: `${title} is reported to skip ${file.name} when it is reached through a link`,
      fix: "Put a copy in the link's place.",
    };
  }
  const liberties = file.liberties().filter((liberty) => settings!.chokesOn?.includes(liberty));
  if (liberties.length === 0) return undefined;
  return {
    problem: `${title} cannot read ${
      liberties.join(" or ")
    } in ${file.name}, so it runs none of its hooks`,
    fix: `Save ${file.name} as plain JSON.`,
  };
}

/** The settings that switch the hooks off. */
function settingsFaults(site: Site): Fault[] {
  const { wiring: { settings }, workspace, hooksFile } = site;
  const faults: Fault[] = [];
  for (
    const path of [
      hooksFile,
      ...(settings!.overrides ?? []).map((name) => absolute(`${hooksFile}/..`, name)),
    ]
  ) {
    const fault = settings!.fault?.(readJson(site, path) ?? {});
    const shown = workspace.shown(path);
    if (fault) faults.push({ problem: `In ${shown}, ${fault}`, fix: `Take that out of ${shown}.` });
  }
  return faults;
}

function inspectSettings(site: Site, text: string): Inspection {
  const { host, workspace, hooksFile } = site;
  const file = new JsonFile(workspace.shown(hooksFile), text);
  const handlers = handlersIn(file);
  const guards = handlers.filter(({ event, handler }) =>
    event === eventOf(host, "before") && !commandOf(handler)?.includes("--observe;")
  );
  const guardOf = (tool: string): Fields | undefined =>
    guards.find((found) => firesFor(found, tool))?.handler;
  const resident = guards.some(({ handler }) => isResident(handler));
  const manner = { resident, require: resident || text.includes(GUARD_REQUIRED) };
  if (handlers.length === 0) return { site, isWired: false, manner, handlers, faults: [] };

  const faults = settingsFaults(site);
  const fix = applyCommand(site, manner);
  const missed = (["shell", "write", "edit", "patch", "delete"] as const)
    .flatMap((kind) => toolsOf(host, [kind]).slice(0, 1)).filter((tool) => !guardOf(tool));
  if (missed.length > 0) faults.push({ problem: `No hook guards ${missed.join(", ")}`, fix });
  if (resident && serverChanges(site, true).some(({ before, after }) => before !== after)) {
    faults.push({
      problem: "The magus MCP server is not registered, so every call is blocked",
      fix,
    });
  }
  return {
    site,
    isWired: true,
    manner,
    handlers,
    guard: guardOf(toolsOf(host, ["shell"])[0]!),
    faults,
    misfit: misfitOf(site, file),
  };
}

function inspectPlugin(site: Site, text: string): Inspection {
  const manner = { require: text.includes(GUARD_REQUIRED) };
  const isWired = isOurPlugin(text);
  // OpenCode skips a plugin that does not load, and says nothing.
  const faults = isWired && outdatedFiles(site, manner).includes(site.hooksFile)
    ? [{
      problem: "The plugin is not the one that this magus writes",
      fix: applyCommand(site, manner),
    }]
    : [];
  return { site, isWired, manner, handlers: [], faults };
}

/** Every reason why the host would not call magus, but for trust. */
export function obstacles({ faults, misfit }: Inspection): readonly Fault[] {
  return misfit ? [...faults, misfit] : faults;
}

export function inspect(site: Site): Inspection {
  try {
    const text = readExactly(site.workspace, site.hooksFile) ?? "";
    return (site.wiring.settings ? inspectSettings : inspectPlugin)(site, text);
  } catch (error) {
    const faults = [{
      problem: messageOf(error),
      fix: `Mend that file, then run: ${applyCommand(site)}`,
    }];
    return { site, isWired: false, manner: {}, handlers: [], faults };
  }
}

/** The files that `apply` would change. */
export function outdatedFiles(site: Site, manner: Manner): string[] {
  return planWiring(site, manner).filter(({ before, after }) => before !== after).map(({ path }) =>
    path
  );
}

/** Whether the user has taken the host's trust step. Nothing when that cannot be read. */
export async function isTrusted({ site, handlers }: Inspection): Promise<boolean | undefined> {
  const { wiring, scope, hooksFile, userFolder, workspace: { disk, root, repository } } = site;
  if (!wiring.trust[scope]) return true;
  const isLinked = repository && repository.gitDir !== repository.commonDir;
  return await wiring.isTrusted?.({
    roots: [root, ...isLinked ? worktreeRoots(disk, repository).slice(0, 1) : []],
    isProject: scope === "project",
    hooksFile,
    handlers,
    userText: (name) => disk.text(absolute(userFolder, name)),
    userJson: (name) => readJson(site, absolute(userFolder, name)),
  });
}
