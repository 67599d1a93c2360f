import { roughDuration } from "../base/duration.ts";
import { messageOf } from "../base/errors.ts";
import { counted, firstNames } from "../base/text.ts";
import { HOSTS } from "../hosts/mod.ts";
import { ledgerOf } from "../leases/ledger.ts";
import { loadPolicies, workingTexts } from "../policy/load.ts";
import { replaceState, statePath } from "../state/store.ts";
import { eventsBackwards } from "../state/trail.ts";
import type { Workspace } from "../workspace/workspace.ts";
import {
  applyCommand,
  inspect,
  type Inspection,
  isTrusted,
  obstacles,
  outdatedFiles,
} from "./inspect.ts";
import { magusOnPath, pathFix } from "./path.ts";
import { showsSigns, siteOf } from "./site.ts";

/** One line of `magus doctor`. A `problem` means that calls go unjudged, or are judged wrongly. */
export interface Check {
  readonly status: "ok" | "warning" | "problem";
  readonly subject: string;
  readonly message: string;
  readonly fix?: string;
}

type Finding = Omit<Check, "subject">;

interface Activity {
  /** By host. */
  readonly lastCalls: Map<string, string>;
  /** By rule. */
  readonly denies: Map<string, number>;
}

const RULES_SHOWN = 5;
const UNWIRED = "used here, but not wired";

function activityIn(workspace: Workspace): Activity {
  const { lastCalls, denies }: Activity = { lastCalls: new Map(), denies: new Map() };
  for (const { host, time, decision, rule } of eventsBackwards(workspace)) {
    if (host && !lastCalls.has(host)) lastCalls.set(host, time);
    if (decision === "deny" && rule) denies.set(rule, (denies.get(rule) ?? 0) + 1);
  }
  return { lastCalls, denies };
}

function checkBinary(workspace: Workspace): Finding {
  const path = magusOnPath(workspace);
  return path
    ? { status: "ok", message: `on PATH at ${path}` }
    : { status: "problem", message: "magus is not on PATH, so no hook can run it", fix: pathFix() };
}

async function checkPolicy(workspace: Workspace): Promise<Finding[]> {
  const { faults } = await loadPolicies(workspace);
  const fix = "Correct the file and commit it. `magus policy check` tests it.";
  if (faults.length > 0) return faults.map((message) => ({ status: "problem", message, fix }));
  const hasFile = Object.values(workingTexts(workspace)).some((text) => text !== undefined);
  return [{ status: "ok", message: hasFile ? "valid" : "no magus.jsonc, so the defaults apply" }];
}

/** Recording fails in silence, so that it never changes a verdict. This is where it shows. */
function checkState(workspace: Workspace): Finding {
  const folder = workspace.shown(workspace.stateDir);
  if (!workspace.disk.exists(workspace.stateDir)) {
    return { status: "ok", message: `nothing recorded yet in ${folder}` };
  }
  try {
    replaceState(workspace, "probe", "");
    Deno.removeSync(statePath(workspace, "probe"));
    return { status: "ok", message: `kept in ${folder}` };
  } catch (error) {
    return {
      status: "problem",
      message: `nothing can be recorded: ${messageOf(error)}`,
      fix: `Make ${folder} a folder that you can write, or set MAGUS_STATE_DIR.`,
    };
  }
}

function checkLedger(workspace: Workspace): Finding[] {
  const ledger = ledgerOf(workspace);
  // A damaged ledger has no jobs, and listing them checks every row.
  if (ledger.jobs.length > 0 || !ledger.fault) return [];
  const message = `the ledger ${ledger.fault}, so no write is graded`;
  return [{ status: "problem", message, fix: "`magus job ls` says how to recover." }];
}

async function checkSite(inspection: Inspection, lastCall: string | undefined): Promise<Finding[]> {
  const { site, manner } = inspection;
  const faults = obstacles(inspection);
  if (faults.length > 0) {
    return faults.map(({ problem, fix }) => ({ status: "problem", message: problem, fix }));
  }
  const { workspace, wiring, scope, hooksFile, host } = site;
  const trusted = await isTrusted(inspection);
  const wired = `wired${manner.resident ? " resident" : ""} in ${workspace.shown(hooksFile)}`;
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
  const outdated = outdatedFiles(site, manner).map((path) => workspace.shown(path));
  if (outdated.length > 0) {
    const message = `not what this magus would write for ${host.name}: ${firstNames(outdated)}`;
    findings.push({ status: "warning", message, fix: applyCommand(site, manner) });
  }
  return findings;
}

async function checkHosts(workspace: Workspace, { lastCalls }: Activity): Promise<Check[]> {
  const checks: Check[] = [];
  for (const host of HOSTS) {
    const project = siteOf(host, "project", workspace);
    const sites = [project, siteOf(host, "user", workspace)];
    const present = sites.filter(({ hooksFile }, index) =>
      index === 1 || hooksFile !== sites[1]!.hooksFile
    )
      .map(inspect).filter(({ isWired, faults }) => isWired || faults.length > 0);
    const findings = (await Promise.all(present.map((found) =>
      checkSite(found, lastCalls.get(host.name))
    ))).flat();
    if (present.length === 0 && showsSigns(project)) {
      findings.push({
        status: "warning",
        message: UNWIRED,
        fix: applyCommand(project),
      });
    }
    checks.push(...findings.map((finding) => ({ subject: host.name, ...finding })));
  }
  // Signs of a host may be a teammate's, so they alone are only a warning.
  if (checks.some(({ message }) => message !== UNWIRED)) return checks;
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
  const state = checkState(workspace);
  return [
    { subject: "binary", ...checkBinary(workspace) },
    ...(await checkPolicy(workspace)).map((finding) => ({ subject: "policy", ...finding })),
    { subject: "state", ...state },
    ...checkLedger(workspace).map((finding) => ({ subject: "leases", ...finding })),
    ...await checkHosts(workspace, activity),
    { subject: "denies", ...checkDenies(activity) },
  ];
}
