import { BUILD } from "../base/build.ts";
import { digest } from "../base/digest.ts";
import { childOf } from "../base/paths.ts";
import { readCache, writeCache } from "../state/cache.ts";
import { headCommit, usesReftable } from "../workspace/repository.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { committedTexts } from "./committed.ts";
import type { PolicyCopy, PolicyTexts } from "./parse.ts";
import { BUZZ_FILE, DEFAULT_POLICY, merged, type Policy, POLICY_FILE } from "./policy.ts";

export interface Policies {
  /** Each of these judges, and the strictest verdict stands. The working tree's is first. */
  readonly inForce: readonly Policy[];
  /** What is wrong with the files, a sentence each. */
  readonly faults: readonly string[];
  /** The working files that need repair. */
  readonly broken: readonly string[];
}

const MAX_FAULTS_TOLD = 5;
const NO_POLICY: PolicyCopy = { policy: DEFAULT_POLICY, faults: [], broken: [] };

export function workingTexts({ disk, root }: Workspace): PolicyTexts {
  const read = (name: string): string | undefined => {
    const path = childOf(root, name);
    // A file that is there but unreadable must be reported, and not taken for no policy.
    return disk.exists(path) ? disk.text(path) ?? "\0" : undefined;
  };
  return { jsonc: read(POLICY_FILE), buzz: read(BUZZ_FILE) };
}

async function parsed(texts: PolicyTexts): Promise<PolicyCopy> {
  if (texts.jsonc === undefined && texts.buzz === undefined) return NO_POLICY;
  // The validator is loaded only on a cache miss.
  return (await import("./parse.ts")).parsePolicy(texts);
}

/** With no `committed` copy there is no git, and the working file is the policy. */
function combine(working: PolicyCopy, committed: PolicyCopy | undefined): Policies {
  const [isBroken, wasBroken] = [working.broken.length > 0, Boolean(committed?.broken.length)];
  const floor = committed && !wasBroken ? committed.policy : DEFAULT_POLICY;
  // What is valid in a broken copy still tightens, but never loosens.
  const all = [isBroken ? merged([floor, working.policy]) : working.policy];
  if (committed || isBroken) all.push(floor);
  if (committed && wasBroken) all.push(committed.policy);
  const inForce = [...new Map(all.map((policy) => [JSON.stringify(policy), policy])).values()];

  const stays = floor === DEFAULT_POLICY ? "the defaults stay" : "the committed policy stays";
  const told = working.faults.slice(0, MAX_FAULTS_TOLD).join("; ");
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

async function load(workspace: Workspace): Promise<Policies> {
  const { disk, repository } = workspace;
  const working = workingTexts(workspace);
  const head = repository &&
    (usesReftable(disk, repository) ? "HEAD" : headCommit(disk, repository));
  if (!head && working.jsonc === undefined && working.buzz === undefined) {
    return { inForce: [DEFAULT_POLICY], faults: [], broken: [] };
  }

  const name = `policy-${digest(workspace.root)}`;
  const key = JSON.stringify([BUILD.id, Boolean(repository), head, working]);
  const cached = head === "HEAD" ? undefined : readCache<Policies>(workspace, name, key);
  if (cached) return cached;

  const committed = repository && head ? await committedTexts(workspace, repository, head) : {};
  const policies = combine(await parsed(working), repository && await parsed(committed ?? {}));
  // When git has failed, the defaults stand in for HEAD in this call alone.
  if (committed) writeCache(workspace, name, key, policies);
  return policies;
}

export function loadPolicies(workspace: Workspace): Promise<Policies> {
  return workspace.memo("policies", () => load(workspace));
}
