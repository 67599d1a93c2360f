import { roughDuration } from "../base/duration.ts";
import { firstNames } from "../base/text.ts";
import { locationOf, showsSigns } from "../hosts/locations.ts";
import { HOSTS } from "../hosts/mod.ts";
import { eventsBackwards, type TrailEvent } from "../state/trail.ts";
import type { Workspace } from "../workspace/workspace.ts";
import {
  applyCommand,
  type Inspection,
  isTrusted,
  obstacles,
  outdatedFiles,
  READS_UNJUDGED,
  wiringsOf,
} from "./inspect.ts";
import { pathFix } from "./path.ts";
import { checkStops } from "./policy_checks.ts";
import { checkSnapshots } from "./snapshot_checks.ts";
import { type Check, checkWorkspace } from "./workspace_checks.ts";

type Finding = Omit<Check, "subject">;

interface Activity {
  /** By host. */
  readonly lastCalls: Map<string, string>;
  /** The calls that were denied or asked about. */
  readonly stopped: TrailEvent[];
}

function activityIn(workspace: Workspace): Activity {
  const { lastCalls, stopped }: Activity = { lastCalls: new Map(), stopped: [] };
  for (const event of eventsBackwards(workspace)) {
    const { host, time, decision } = event;
    if (host && !lastCalls.has(host)) lastCalls.set(host, time);
    if (decision === "deny" || decision === "ask") stopped.push(event);
  }
  return { lastCalls, stopped };
}

function checkBinary(workspace: Workspace): Finding {
  const path = workspace.findProgram("magus");
  return path
    ? { status: "ok", message: `on PATH at ${path}` }
    : { status: "problem", message: "magus is not on PATH, so no hook can run it", fix: pathFix() };
}

async function checkWiring(
  inspection: Inspection,
  lastCall: string | undefined,
): Promise<Finding[]> {
  const { location, options } = inspection;
  const faults = obstacles(inspection);
  if (faults.length > 0) {
    return faults.map(({ problem, fix }) => ({ status: "problem", message: problem, fix }));
  }
  const { workspace, wiring, scope, hooksFile, host } = location;
  const trusted = await isTrusted(inspection);
  const wired = `wired${options.resident ? " resident" : ""} in ${workspace.shown(hooksFile)}`;
  const called = lastCall
    ? `last called ${roughDuration(Date.now() - Date.parse(lastCall))} ago`
    : "has not called yet";
  // A host can also be trusted by a flag or a variable, which only its calls show.
  const findings: Finding[] = [
    trusted === false
      ? {
        status: "warning",
        message: `${wired}, but not trusted; ${called}`,
        fix: wiring.trust[scope],
      }
      : { status: "ok", message: `${wired}${trusted ? "" : "; trust cannot be read"}; ${called}` },
  ];
  const outdated = outdatedFiles(location, options).map((path) => workspace.shown(path));
  if (outdated.length > 0) {
    const message = inspection.guardsReads
      ? `not what this magus would write for ${host.name}: ${firstNames(outdated)}`
      : READS_UNJUDGED;
    findings.push({ status: "warning", message, fix: applyCommand(location) });
  }
  return findings;
}

async function checkHosts(workspace: Workspace, { lastCalls }: Activity): Promise<Check[]> {
  const checks: Check[] = [];
  let isAnyWired = false;
  for (const host of HOSTS) {
    const subject = host.name;
    const wirings = wiringsOf(host, workspace);
    for (const inspection of wirings) {
      const findings = await checkWiring(inspection, lastCalls.get(host.name));
      checks.push(...findings.map((finding) => ({ subject, ...finding })));
      isAnyWired = true;
    }
    const project = locationOf(host, "project", workspace);
    // Signs of a host may be a teammate's, so they alone are only a warning.
    if (wirings.length === 0 && showsSigns(project)) {
      const message = "used here, but not wired";
      checks.push({ subject, status: "warning", message, fix: applyCommand(project) });
    }
  }
  if (isAnyWired) return checks;
  const fix = `magus agent harness apply${checks.length > 0 ? "" : " --id <host>"}`;
  return [{ subject: "hosts", status: "problem", message: "none is wired", fix }, ...checks];
}

/** Looks at everything that could leave the guard off. It runs nothing that the project supplies. */
export async function checkUp(workspace: Workspace): Promise<Check[]> {
  const activity = activityIn(workspace);
  return [
    { subject: "binary", ...checkBinary(workspace) },
    ...await checkWorkspace(workspace),
    ...await checkSnapshots(workspace),
    ...await checkHosts(workspace, activity),
    await checkStops(workspace, activity.stopped),
  ];
}
