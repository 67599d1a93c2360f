import { BUILD } from "../base/build.ts";
import { digest } from "../base/digest.ts";
import { isString, listOf, objectWith } from "../base/shape.ts";
import { readCached, writeCache } from "../state/cache.ts";
import { headCommit } from "../workspace/repository.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { type Layers, policiesInForce, type PolicyInForce } from "./layers.ts";
import { layerFolder, OUTER_LAYERS } from "./locations.ts";
import type { OuterLayer } from "./outer.ts";
import type { PolicyCopy, PolicyTexts } from "./parse.ts";
import { DEFAULT_POLICY, isPolicy, type LoadRules, merged, type Policy } from "./policy.ts";
import { misnamedPolicies, namesOf, workingTexts } from "./working.ts";

/** What the workspace's own files come to. */
interface WorkspacePolicies {
  /** The working tree's is first. */
  readonly inForce: readonly Policy[];
  readonly faults: readonly string[];
  readonly broken: readonly string[];
}

export interface Policies extends Layers {
  /** Each of these judges, and the strictest verdict stands. */
  readonly inForce: readonly PolicyInForce[];
  /** What is wrong with the files, a sentence each. */
  readonly faults: readonly string[];
  /** The working files that are broken, and that an agent may repair. */
  readonly broken: readonly string[];
}

const MAX_FAULTS_TOLD = 5;
const HEAD_UNREAD =
  "git could not read the policy in HEAD. The last one read, or else the defaults, stay in force.";
const NO_POLICY: PolicyCopy = { policy: DEFAULT_POLICY, faults: [], notices: [], broken: [] };

const isPolicies = objectWith<WorkspacePolicies>({
  inForce: (value): value is Policy[] => listOf(isPolicy)(value) && value.length > 0,
  faults: listOf(isString),
  broken: listOf(isString),
});

function isAbsent(texts: PolicyTexts): boolean {
  return namesOf(texts).length === 0;
}

async function parsed(texts: PolicyTexts, builtIn: LoadRules): Promise<PolicyCopy> {
  // The validator is loaded only on a cache miss.
  return isAbsent(texts)
    ? NO_POLICY
    : (await import("./parse.ts")).parsePolicy(texts, await builtIn());
}

/** With no `committed` copy there is no git, and the working file is the policy. */
function combine(working: PolicyCopy, committed: PolicyCopy | undefined): WorkspacePolicies {
  const [isBroken, wasBroken] = [working.broken.length > 0, Boolean(committed?.broken.length)];
  const floor = committed && !wasBroken ? committed.policy : DEFAULT_POLICY;
  // What is valid in a broken copy still tightens, but never loosens.
  const all = [isBroken ? merged([floor, working.policy]) : working.policy];
  if (committed || isBroken) all.push(floor);
  if (committed && wasBroken) all.push(committed.policy);
  const inForce = [...new Map(all.map((policy) => [JSON.stringify(policy), policy])).values()];

  const stays = floor === DEFAULT_POLICY ? "the defaults stay" : "the committed policy stays";
  const told = [...working.faults, ...working.notices].slice(0, MAX_FAULTS_TOLD).join("; ");
  const faults = told
    ? [`${told}.${isBroken ? ` Until that is fixed, ${stays} in force.` : ""}`]
    : [];
  if (committed && wasBroken && !isBroken) {
    faults.push(
      `In HEAD, ${committed.faults[0]}. Until the fix is committed, the defaults stay in force.`,
    );
  }
  return { inForce, faults, broken: working.broken };
}

async function cachedPolicies(
  workspace: Workspace,
  builtIn: LoadRules,
): Promise<WorkspacePolicies> {
  const { disk, repository } = workspace;
  const working = workingTexts(workspace);
  const head = repository && headCommit(disk, repository);
  if (!head && isAbsent(working)) return { inForce: [DEFAULT_POLICY], faults: [], broken: [] };

  const name = `policy-${digest(workspace.root)}`;
  const key = JSON.stringify([BUILD.id, Boolean(repository), head, working]);
  const cached = readCached(workspace, name, key, isPolicies);
  if (cached) return cached;

  const { committedTexts, lastCommittedTexts } = await import("./committed.ts");
  const committed = repository && head ? await committedTexts(workspace, repository, head) : {};
  const standIn = repository && !committed ? lastCommittedTexts(workspace, repository) : {};
  const policies = combine(
    await parsed(working, builtIn),
    repository && await parsed(committed ?? standIn, builtIn),
  );
  if (committed) writeCache(workspace, name, key, policies);
  const isMissed = !committed && !(isAbsent(working) && isAbsent(standIn));
  return isMissed ? { ...policies, faults: [...policies.faults, HEAD_UNREAD] } : policies;
}

export async function readPolicies(
  workspace: Workspace,
  builtIn: LoadRules,
): Promise<Policies> {
  const own = await cachedPolicies(workspace, builtIn);
  const outer: OuterLayer[] = [];
  for (const layer of OUTER_LAYERS) {
    if (!workspace.disk.exists(layerFolder(workspace, layer))) continue;
    outer.push(await (await import("./outer.ts")).readOuterLayer(workspace, layer, builtIn));
  }
  const layers = { outer, copies: own.inForce };
  // A workspace must not get round another layer's `hook-wiring` by being broken.
  const isLocked = outer.some(({ policy }) =>
    /^(deny|ask)$/.test(policy.rules["hook-wiring"] ?? "")
  );
  return {
    ...layers,
    inForce: policiesInForce(layers),
    faults: [
      ...outer.flatMap(({ faults }) => faults),
      ...own.faults,
      ...misnamedPolicies(workspace),
    ],
    broken: isLocked ? [] : own.broken,
  };
}
