import { InputError } from "../../base/errors.ts";
import { printable } from "../../base/text.ts";
import { carryOut, type FileChange } from "../../harness/files.ts";
import type { Manner } from "../../harness/hooks.ts";
import {
  applyCommand,
  inspect,
  type Inspection,
  isTrusted,
  obstacles,
} from "../../harness/inspect.ts";
import { magusOnPath, pathFix } from "../../harness/path.ts";
import { planWiring } from "../../harness/plan.ts";
import { showsSigns, type Site, siteOf } from "../../harness/site.ts";
import { verify } from "../../harness/verify.ts";
import { HOSTS } from "../../hosts/mod.ts";
import { hostNamed } from "../../hosts/naming.ts";
import { Workspace } from "../../workspace/workspace.ts";
import type { Arguments, Command, Flag } from "../command.ts";
import { paint, print } from "../terminal.ts";

const HOST_NAMES = HOSTS.map(({ name }) => name).join(", ");

const SITE_FLAGS: readonly Flag[] = [
  {
    name: "id",
    value: "host",
    repeats: true,
    help: `One of ${HOST_NAMES}. Without it, the hosts that this repository shows signs of`,
  },
  {
    name: "user",
    help: "The user's own settings, which apply in every folder, and not the project's",
  },
];

const DRY_RUN: Flag = { name: "dry-run", help: "Say what would change, and write nothing" };

function chosenSites(args: Arguments): Site[] {
  const workspace = new Workspace(Deno.cwd());
  const scope = args.has("user") ? "user" : "project";
  const named = [...new Set(args.values("id").flatMap((ids) => ids.split(",")))].map(hostNamed);
  const sites = (named.length > 0 ? named : HOSTS).map((host) => siteOf(host, scope, workspace));
  return named.length > 0 ? sites : sites.filter(showsSigns);
}

function describeChange({ workspace }: Site, change: FileChange, isDry: boolean): string {
  const { path, before, after, purpose } = change;
  const verb = after === undefined ? "delete" : before === undefined ? "create" : "update";
  const done = before === after ? "unchanged" : isDry ? `would ${verb}` : `${verb}d`;
  return `  ${done} ${printable(workspace.shown(path))}${purpose && after ? `: ${purpose}` : ""}`;
}

/** Every file is read and planned before any is written, so one that is refused stops them all. */
function rewire(
  sites: readonly Site[],
  manner: Manner | undefined,
  isDry: boolean,
  notes: (site: Site) => string[],
): void {
  for (const [site, plan] of sites.map((site) => [site, planWiring(site, manner)] as const)) {
    const changes = plan.filter(({ before, after }) =>
      manner ? (before ?? after) !== undefined : before !== after
    );
    print(paint("bold", site.wiring.title));
    for (const change of changes) {
      if (!isDry) carryOut(site.workspace, change);
      print(describeChange(site, change, isDry));
    }
    if (changes.length === 0) print("  not wired");
    for (const note of notes(site)) print(`  ${printable(note)}`);
  }
}

function warn(problem: string, fix: string): void {
  print(`${paint("yellow", "warning")} ${printable(`${problem}. ${fix}`)}`);
}

function notesOn(site: Site, manner: Manner): string[] {
  const { wiring: { title, trust, resident, needsRoot }, scope } = site;
  const isProject = scope === "project";
  const userWide = applyCommand({ ...site, scope: "user" });
  return [
    manner.resident &&
    (resident
      ? "Calls are blocked whenever `magus mcp` is not running."
      : `${title} keeps the command hook, because its hooks cannot call an MCP server.`),
    isProject && needsRoot &&
    `Started in a subdirectory, ${title} skips these hooks. To cover that: ${userWide}`,
    `Next: ${trust[scope] ?? `Restart ${title}; it needs no trust step.`}`,
    isProject && manner.resident && resident?.trust && `Then: ${resident.trust}`,
  ].filter((note) => typeof note === "string");
}

const apply: Command = {
  name: "agent harness apply",
  summary: "Wire magus into an agent host's hooks",
  details:
    "Other settings, comments and layout are kept, and a second run changes nothing. A file that cannot be parsed is refused, and then nothing is written.",
  flags: [
    ...SITE_FLAGS,
    { name: "require", help: "Block calls where magus is not installed, in place of warning" },
    {
      name: "resident",
      help:
        "Judge through `magus mcp`, with no process for each call, on hosts that can. It implies --require",
    },
    DRY_RUN,
  ],
  examples: ["magus agent harness apply --id claude-code", "magus agent harness apply --dry-run"],
  run(args) {
    const sites = chosenSites(args);
    const [first] = sites;
    if (!first) {
      throw new InputError(`No sign of an agent host here. Name one with --id: ${HOST_NAMES}.`);
    }
    const resident = args.has("resident");
    const manner = { resident, require: resident || args.has("require") };
    rewire(sites, manner, args.has("dry-run"), (site) => notesOn(site, manner));
    const faults = args.has("dry-run") ? [] : sites.map(inspect).flatMap(obstacles);
    for (const { problem, fix } of faults) warn(problem, fix);
    if (!magusOnPath(first.workspace)) {
      const effect = manner.require ? "every call is blocked" : "the guard is off";
      warn(`magus is not on PATH, and until it is ${effect}`, pathFix());
    }
    return 0;
  },
};

const remove: Command = {
  name: "agent harness remove",
  summary: "Take magus's hooks out of an agent host, and nothing else",
  flags: [...SITE_FLAGS, DRY_RUN],
  examples: ["magus agent harness remove --id claude-code"],
  run(args) {
    const sites = chosenSites(args);
    if (sites.length === 0) print("No host is wired here.");
    rewire(sites, undefined, args.has("dry-run"), () => []);
    return 0;
  },
};

/** Prints how one host's wiring fares, and gives whether both replies were right. */
async function report(inspection: Inspection): Promise<boolean> {
  const { site: { wiring: { title, trust }, scope, hooksFile, workspace }, misfit } = inspection;
  const faults = await verify(inspection);
  for (const { problem, fix } of faults) {
    print(`${paint("red", "failed")} ${printable(`${title}: ${problem}\n  Fix: ${fix}`)}`);
  }
  if (faults.length > 0) return false;
  const file = printable(workspace.shown(hooksFile));
  print(
    `${paint("green", "ok")} ${title}: ${file} passes a harmless command and denies a harmful one`,
  );
  if (misfit) warn(misfit.problem, misfit.fix);
  if (await isTrusted(inspection) === false) warn(`${title} does not trust it yet`, trust[scope]!);
  return true;
}

const verifyCommand: Command = {
  name: "agent harness verify",
  summary: "Run the wired hook on a harmless and a harmful event, and check both replies",
  details:
    "The exit code is 1 unless every reply is right. The events are judged and never run, and they leave nothing on the trail. The hook's own command does run, as the host would run it.",
  flags: SITE_FLAGS,
  examples: ["magus agent harness verify --id claude-code"],
  async run(args) {
    const sites = chosenSites(args);
    let isRight = sites.length > 0;
    if (!isRight) print(`No host is wired here. Run: magus agent harness apply --id <host>`);
    for (const site of sites) {
      // A project needs no hooks of its own where the user's cover it.
      const [own, users] = [inspect(site), inspect(siteOf(site.host, "user", site.workspace))];
      const inspection = !own.isWired && own.faults.length === 0 && users.isWired ? users : own;
      if (!await report(inspection)) isRight = false;
    }
    return isRight ? 0 : 1;
  },
};

export const commands = [apply, remove, verifyCommand];
