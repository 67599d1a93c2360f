import { roughDuration } from "../base/duration.ts";
import { counted, firstNames } from "../base/text.ts";
import { locationOf, showsSigns } from "../hosts/locations.ts";
import { HOSTS } from "../hosts/mod.ts";
import { eventsBackwards } from "../state/trail.ts";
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
import { type Check, checkWorkspace } from "./workspace_checks.ts";

type Finding = Omit<Check, "subject">;

interface Activity {
  /** By host. */
  readonly lastCalls: Map<string, string>;
  /** By rule. */
  readonly denies: Map<string, number>;
}

const RULES_SHOWN = 5;

function activityIn(workspace: Workspace): Activity {
  const { lastCalls, denies }: Activity = { lastCalls: new Map(), denies: new Map() };
  for (const { host, time, decision, rule } of eventsBackwards(workspace)) {
    if (host && !lastCalls.has(host)) lastCalls.set(host, time);
    if (decision === "deny" && rule) denies.set(rule, (denies.get(rule) ?? 0) + 1);
  }
  return { lastCalls, denies };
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

function checkDenies({ denies }: Activity): Finding {
  const top = [...denies].sort(([, a], [, b]) => b - a).slice(0, RULES_SHOWN);
  if (!top[0]) return { status: "ok", message: "none recorded" };
  const [rule] = top[0];
  return {
    status: "ok",
    message: top.map(([name, count]) => `${name} ${counted(count, "time")}`).join(", "),
    fix:
      `If those were wrong (magus log --rule ${rule}), lower the rule in magus.jsonc and commit.`,
  };
}

/** Looks at everything that could leave the guard off. It runs nothing that the project supplies. */
export async function checkUp(workspace: Workspace): Promise<Check[]> {
  const activity = activityIn(workspace);
  return [
    { subject: "binary", ...checkBinary(workspace) },
    ...await checkWorkspace(workspace),
    ...await checkHosts(workspace, activity),
    { subject: "denies", ...checkDenies(activity) },
  ];
}
