// The organisation's and the user's layer. Nothing here is loaded unless one has a folder.

import { BUILD } from "../base/build.ts";
import { digest } from "../base/digest.ts";
import { attempt } from "../base/errors.ts";
import { absolute } from "../base/paths.ts";
import { isString, listOf, objectWith } from "../base/shape.ts";
import { readCached, writeCache } from "../state/cache.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { layerFolder, type OuterLayerName, portablePath, repositoryFolder } from "./locations.ts";
import type { OuterFiles, PolicyTexts } from "./parse.ts";
import {
  type BuiltInRule,
  DEFAULT_POLICY,
  isPolicy,
  type LoadRules,
  merged,
  type Policy,
  POLICY_FILE,
  strictestLevel,
} from "./policy.ts";
import { misnamedPolicies, namesOf, textsIn } from "./working.ts";

export interface OuterLayer {
  readonly layer: OuterLayerName;
  /** The files that it has, as messages show them. */
  readonly files: readonly string[];
  readonly policy: Policy;
  /** What is wrong with them, a sentence each. */
  readonly faults: readonly string[];
}

interface Reading {
  readonly inForce: Policy;
  readonly faults: readonly string[];
}

const MAX_FAULTS_TOLD = 5;

const isReading = objectWith<Reading>({ inForce: isPolicy, faults: listOf(isString) });

/** A layer's files, and how to read them for this workspace. */
export function outerTexts(
  workspace: Workspace,
  layer: OuterLayerName,
): { texts: PolicyTexts; outer: OuterFiles } {
  const { disk, root } = workspace;
  const folder = layerFolder(workspace, layer);
  const isHere = (repository: string): boolean =>
    [root, repositoryFolder(workspace)]
      .includes(disk.real(absolute("/", workspace.expandHome(repository))));
  const outer = { folder: portablePath(workspace, folder), isHere };
  const texts = textsIn(disk, folder);
  const isClosed = namesOf(texts).length === 0 && disk.isFolder(folder) &&
    !attempt(() => [...Deno.readDirSync(folder)]);
  if (!isClosed) return { texts, outer };
  const unreadable = { [POLICY_FILE]: "this user has no permission to open its folder" };
  return { texts: { jsonc: "", unreadable }, outer };
}

/** The last sound policy, with whatever in a broken one tightens it. */
function tightened(sound: Policy, broken: Policy, builtIn: readonly BuiltInRule[]): Policy {
  const rules = builtIn.flatMap(({ name, decision }) => {
    // Named here, the report cannot be switched off by a workspace.
    const level = name === "policy-fault" ? decision : broken.rules[name];
    return level ? [[name, strictestLevel([level, sound.rules[name] ?? decision])] as const] : [];
  });
  const added = <Entry>(now: readonly Entry[], before: readonly Entry[]): Entry[] => {
    const known = new Set(before.map((entry) => JSON.stringify(entry)));
    return now.filter((entry) => !known.has(JSON.stringify(entry)));
  };
  return merged([sound, {
    rules: Object.fromEntries(rules),
    commands: added(broken.commands, sound.commands),
    writes: added(broken.writes, sound.writes),
    reads: added(broken.reads, sound.reads),
    spawns: added(broken.spawns, sound.spawns),
    tools: added(broken.tools, sound.tools),
    functions: broken.functions,
  }]);
}

export async function readOuterLayer(
  workspace: Workspace,
  layer: OuterLayerName,
  builtIn: LoadRules,
): Promise<OuterLayer> {
  const { texts, outer } = outerTexts(workspace, layer);
  const files = namesOf(texts).map((name) => `${outer.folder}/${name}`);
  const name = `${layer}-policy-${digest(workspace.root)}`;
  const key = JSON.stringify([BUILD.id, workspace.home, outer.folder, texts]);
  const keep = (name: string, key: string, reading: Reading): void => {
    // Outside a repository, a new state folder would mark this folder as a workspace's root.
    if (workspace.repository || workspace.disk.exists(workspace.stateDir)) {
      writeCache(workspace, name, key, reading);
    }
  };
  const read = async (): Promise<Reading> => {
    const { policy, faults } = (await import("./parse.ts")).parsePolicy(
      texts,
      await builtIn(),
      outer,
    );
    if (faults.length === 0) {
      keep(`sound-${name}`, outer.folder, { inForce: policy, faults });
      return { inForce: policy, faults };
    }
    const sound = readCached(workspace, `sound-${name}`, outer.folder, isReading)?.inForce;
    const told = faults.slice(0, MAX_FAULTS_TOLD).join("; ");
    return {
      inForce: tightened(sound ?? DEFAULT_POLICY, policy, await builtIn()),
      faults: [`${told}. Until that is fixed, the ${layer}'s file can only tighten.`],
    };
  };

  let reading = files.length === 0
    ? { inForce: DEFAULT_POLICY, faults: [] }
    : readCached(workspace, name, key, isReading);
  if (!reading) keep(name, key, reading = await read());
  const misnamed = misnamedPolicies(workspace, layerFolder(workspace, layer));
  return { layer, files, policy: reading.inForce, faults: [...reading.faults, ...misnamed] };
}
