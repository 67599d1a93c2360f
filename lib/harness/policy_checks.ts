// What `magus doctor` says about the policy, and about what it has stopped.

import { counted, excerpt } from "../base/text.ts";
import type { FunctionsFile } from "../policy/policy.ts";
import { namesOf, workingTexts } from "../policy/working.ts";
import { loadPolicies } from "../rules/policies.ts";
import { exceptionText, ruleEntries } from "../rules/reference.ts";
import type { TrailEvent } from "../state/trail.ts";
import { isUsersToMake, remediesFor } from "../stops/records.ts";
import type { Workspace } from "../workspace/workspace.ts";
import type { Check } from "./workspace_checks.ts";

const RULES_SHOWN = 5;
/** A call that has been stopped this often is worth an exception, if it is meant. */
const FREQUENT = 3;

async function loadFaults(files: readonly FunctionsFile[]): Promise<string[]> {
  const faults = new Set<string>();
  for (const functions of files) {
    const { loadFault } = await (await import("../policy/engine.ts")).engineFor(functions);
    if (loadFault) faults.add(loadFault);
  }
  return [...faults];
}

export async function checkPolicy(workspace: Workspace): Promise<Check[]> {
  const subject = "policy";
  const policies = await loadPolicies(workspace);
  const functions = policies.inForce.flatMap(({ functions }) => functions ?? []);
  const faults = [...policies.faults, ...await loadFaults(functions)];
  const fix =
    "Correct the file, and commit it if it is the workspace's. `magus policy check` tests it.";
  if (faults.length > 0) {
    return faults.map((message) => ({ subject, status: "problem", message, fix }));
  }
  const entries = ruleEntries(policies);
  const layers = [...policies.outer, {
    layer: "workspace",
    files: namesOf(workingTexts(workspace)),
  }]
    .filter(({ files }) => files.length > 0)
    .map(({ layer, files }) => {
      const count = entries.filter((entry) => entry.layer === layer).length;
      const decides = count > 0 ? `, which decides ${counted(count, "rule")}` : "";
      return `${layer}: ${files.join(" and ")}${decides}`;
    });
  const message = layers.length > 0
    ? `valid; ${layers.join("; ")}`
    : "no magus.jsonc, so the defaults apply";
  return [{ subject, status: "ok", message }];
}

/** Each distinct text with its count, the most frequent first. */
function tally(texts: readonly string[]): [string, number][] {
  const counts = new Map<string, number>();
  for (const text of texts) counts.set(text, (counts.get(text) ?? 0) + 1);
  return [...counts].sort(([, a], [, b]) => b - a);
}

/** The way to an exception for the most frequent stop that has none yet. */
async function suggestion(
  workspace: Workspace,
  stopped: readonly TrailEvent[],
): Promise<string | undefined> {
  const { inForce } = await loadPolicies(workspace);
  const excepted = inForce.flatMap(({ exceptions }) => exceptions).map(exceptionText);
  for (const [ref, count] of tally(stopped.flatMap(({ ref }) => ref ?? []))) {
    if (count < FREQUENT) break;
    const remedies = remediesFor(workspace, ref);
    const what = remedies[0] && exceptionText(remedies[0].exception);
    if (!what || excepted.includes(what) || !remedies.every(isUsersToMake)) continue;
    return `\`${
      excerpt(what)
    }\` was stopped ${count} times. If it is safe here: magus allow ${ref} --always`;
  }
}

export async function checkStops(
  workspace: Workspace,
  stopped: readonly TrailEvent[],
): Promise<Check> {
  const rules = tally(stopped.flatMap(({ rule }) => rule ?? [])).slice(0, RULES_SHOWN);
  const message = rules.map(([name, count]) => `${name} ${counted(count, "time")}`).join(", ");
  const fix = await suggestion(workspace, stopped);
  return { subject: "denies", status: "ok", message: message || "none recorded", fix };
}
