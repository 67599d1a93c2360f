import { InputError } from "../../base/errors.ts";
import { printable } from "../../base/text.ts";
import { carryOut, changesFile, destinationOf, type FileChange } from "../../harness/files.ts";
import type { WiringOptions } from "../../harness/hooks.ts";
import {
  applyCommand,
  currentOptions,
  inspect,
  type Inspection,
  isTrusted,
  obstacles,
} from "../../harness/inspect.ts";
import { pathFix } from "../../harness/path.ts";
import { planWiring, refuseEscapes } from "../../harness/plan.ts";
import { verify } from "../../harness/verify.ts";
import { checkWorkspace } from "../../harness/workspace_checks.ts";
import { type HookLocation, isInstalled, locationOf, showsSigns } from "../../hosts/locations.ts";
import { HOSTS } from "../../hosts/mod.ts";
import { hostNamed, hostNames } from "../../hosts/naming.ts";
import { Workspace } from "../../workspace/workspace.ts";
import { misuse } from "../arguments.ts";
import type { Arguments, Command, Flag } from "../command.ts";
import { paint, print } from "../terminal.ts";

const LOCATION_FLAGS: readonly Flag[] = [
  {
    name: "id",
    value: "host",
    repeats: true,
    help:
      `One of ${hostNames()}. Without it, the hosts that this repository shows signs of, or with --user all that are installed`,
  },
  {
    name: "user",
    help: "The user's own settings, which apply in every folder, and not the project's",
  },
];

const WRITING_FLAGS: readonly Flag[] = [
  { name: "follow-links", help: "Change files outside the project where its links lead there" },
  { name: "dry-run", help: "Say what would change, and write nothing" },
];

/** A location, and how it should be wired. With no `options` it should not be. */
interface Goal {
  readonly location: HookLocation;
  readonly options?: WiringOptions;
}

function chosenLocations(args: Arguments): HookLocation[] {
  const workspace = new Workspace(Deno.cwd());
  const scope = args.has("user") ? "user" : "project";
  const named = [...new Set(args.values("id").flatMap((ids) => ids.split(",")))].map(hostNamed);
  const locations = (named.length > 0 ? named : HOSTS).map((host) =>
    locationOf(host, scope, workspace)
  );
  return named.length > 0
    ? locations
    : locations.filter(scope === "user" ? isInstalled : showsSigns);
}

function verbFor(change: FileChange, isDry: boolean): string {
  if (!changesFile(change)) return "unchanged";
  let verb = "update";
  if (change.before === undefined) verb = "create";
  if (change.after === undefined) verb = "delete";
  return isDry ? `would ${verb}` : `${verb}d`;
}

function describeChange(workspace: Workspace, change: FileChange, isDry: boolean): string {
  const { path, after, purpose } = change;
  const destination = destinationOf(workspace, change);
  const linked = destination === path ? "" : ` (through a link: ${destination})`;
  const why = purpose && after ? `: ${purpose}` : "";
  return `  ${verbFor(change, isDry)} ${printable(workspace.shown(path) + linked)}${why}`;
}

function notesOn(location: HookLocation, { resident: isResident }: WiringOptions): string[] {
  const { wiring: { title, trust, resident, needsRoot, plugin, project }, scope } = location;
  const isProject = scope === "project";
  const notes: string[] = [];
  if (!project) notes.push(`${title} reads only the user's hooks, so this covers every folder.`);
  if (plugin) notes.push("The plugin keeps one `magus mcp` running, so a call starts no process.");
  else if (isResident) {
    notes.push(
      resident
        ? "Calls are blocked whenever `magus mcp` is not running."
        : `${title} keeps the command hook, because its hooks cannot call an MCP server.`,
    );
  }
  if (isProject && needsRoot) {
    const userWide = applyCommand({ ...location, scope: "user" });
    notes.push(`Started in a subdirectory, ${title} skips these hooks. To cover that: ${userWide}`);
  }
  notes.push(`Next: ${trust[scope] ?? `Restart ${title}; it needs no trust step.`}`);
  if (isProject && isResident && resident?.trust) notes.push(`Then: ${resident.trust}`);
  return notes;
}

/** Every file is read and planned before any is written, so one that is refused stops them all. */
function rewire(goals: readonly Goal[], args: Arguments): void {
  const isDry = args.has("dry-run");
  const plans = goals.map((goal) => ({ ...goal, plan: planWiring(goal.location, goal.options) }));
  if (!args.has("follow-links")) {
    for (const { location, plan } of plans) refuseEscapes(location, plan);
  }
  for (const { location, options, plan } of plans) {
    const { workspace, wiring } = location;
    // `apply` also lists the files that are right already.
    const listed = plan.filter((change) =>
      changesFile(change) || (options && change.after !== undefined)
    );
    print(paint("bold", wiring.title));
    for (const change of listed) {
      if (!isDry) carryOut(workspace, change);
      print(describeChange(workspace, change, isDry));
    }
    if (listed.length === 0) print("  not wired");
    for (const note of options ? notesOn(location, options) : []) print(`  ${printable(note)}`);
  }
}

function warn(problem: string, fix: string): void {
  print(`${paint("yellow", "warning")} ${printable(`${problem}. ${fix}`)}`);
}

function printFailure(subject: string, problem: string, fix: string | undefined): void {
  print(`${paint("red", "failed")} ${printable(`${subject}: ${problem}\n  Fix: ${fix}`)}`);
}

/** What `--name` or `--no-name` says, if either is given. */
function choice(args: Arguments, name: string): boolean | undefined {
  const [isOn, isOff] = [args.has(name), args.has(`no-${name}`)];
  if (isOn && isOff) throw misuse(apply, `Give only one of --${name} and --no-${name}`);
  return isOn || isOff ? isOn : undefined;
}

/** The flags, and where they say nothing, what the location is wired with now. */
function optionsFor(location: HookLocation, args: Arguments): WiringOptions {
  const current = currentOptions(location);
  return {
    resident: choice(args, "resident") ?? current.resident,
    require: choice(args, "require") ?? (args.has("resident") || current.require),
  };
}

const apply: Command = {
  name: "agent harness apply",
  summary: "Wire magus into an agent host's hooks",
  details:
    "Other settings, comments and layout are kept, and a second run changes nothing. An earlier --require or --resident is kept too. A file that cannot be parsed is refused, as is a link that leads out of the project, and then nothing is written.",
  flags: [
    ...LOCATION_FLAGS,
    { name: "require", help: "Block calls where magus is not installed, in place of warning" },
    { name: "no-require", help: "Take an earlier --require away" },
    {
      name: "resident",
      help:
        "Judge through `magus mcp`, with no process for each call, on hosts that can. A plugin always does. It implies --require",
    },
    { name: "no-resident", help: "Take an earlier --resident away" },
    ...WRITING_FLAGS,
  ],
  examples: [
    "magus agent harness apply --id claude-code",
    "magus agent harness apply --user",
    "magus agent harness apply --dry-run",
  ],
  run(args) {
    const goals = chosenLocations(args).map((location) => ({
      location,
      options: optionsFor(location, args),
    }));
    if (goals.length === 0) {
      throw new InputError(`No sign of an agent host here. Name one with --id: ${hostNames()}.`);
    }
    rewire(goals, args);
    // A workspace remembers the files as they were.
    const workspace = new Workspace(Deno.cwd());
    for (const { location: { host, scope } } of args.has("dry-run") ? [] : goals) {
      const faults = obstacles(inspect(locationOf(host, scope, workspace)));
      for (const { problem, fix } of faults) warn(problem, fix);
    }
    if (!workspace.findProgram("magus")) {
      const blocks = goals.some(({ options }) => options.require || options.resident);
      const effect = blocks ? "every call is blocked" : "the guard is off";
      warn(`magus is not on PATH, and until it is ${effect}`, pathFix());
    }
    return 0;
  },
};

const remove: Command = {
  name: "agent harness remove",
  summary: "Take magus's hooks out of an agent host, and nothing else",
  flags: [...LOCATION_FLAGS, ...WRITING_FLAGS],
  examples: ["magus agent harness remove --id claude-code"],
  run(args) {
    const locations = chosenLocations(args);
    if (locations.length === 0) print("No host is wired here.");
    rewire(locations.map((location) => ({ location })), args);
    return 0;
  },
};

/** Prints how one host's wiring fares, and gives whether both replies were right. */
async function report(inspection: Inspection): Promise<boolean> {
  const { location: { wiring: { title, trust }, scope, hooksFile, workspace }, formatFault } =
    inspection;
  const faults = await verify(inspection);
  for (const { problem, fix } of faults) printFailure(title, problem, fix);
  if (faults.length > 0) return false;
  const file = printable(workspace.shown(hooksFile));
  print(
    `${paint("green", "ok")} ${title}: ${file} passes a harmless command and denies a harmful one`,
  );
  if (formatFault) warn(formatFault.problem, formatFault.fix);
  if (await isTrusted(inspection) === false) warn(`${title} does not trust it yet`, trust[scope]!);
  return true;
}

const verifyCommand: Command = {
  name: "agent harness verify",
  summary: "Run the wired hook on a harmless and a harmful event, and check both replies",
  details:
    "The exit code is 1 unless every reply is right, no setting switches the hooks off, and git, the policy and the state folder are in order. The events are judged and never run, and they leave nothing on the trail. The hook's own command does run, as the host would run it.",
  flags: LOCATION_FLAGS,
  examples: ["magus agent harness verify --id claude-code"],
  async run(args) {
    const locations = chosenLocations(args);
    let isRight = locations.length > 0;
    if (!isRight) print(`No host is wired here. Run: magus agent harness apply --id <host>`);
    const checks = await checkWorkspace(new Workspace(Deno.cwd()));
    const problems = checks.filter(({ status }) => status === "problem");
    for (const { subject, message, fix } of problems) printFailure(subject, message, fix);
    if (problems.length > 0) return 1;
    for (const location of locations) {
      // A project needs no hooks of its own where the user's cover it.
      const [own, users] = [
        inspect(location),
        inspect(locationOf(location.host, "user", location.workspace)),
      ];
      const inspection = !own.isWired && own.faults.length === 0 && users.isWired ? users : own;
      if (!await report(inspection)) isRight = false;
    }
    return isRight ? 0 : 1;
  },
};

export const commands = [apply, remove, verifyCommand];
