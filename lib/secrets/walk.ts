// Finds the files beneath a folder that may hold secrets. Every recursive search pays for this, so
// it looks at the nearest folders only, and at those that hold tests and docs last.

import { childOf } from "../base/paths.ts";
import { oneOf } from "../base/text.ts";
import type { Disk } from "../workspace/disk.ts";
import { hasSecretName, isConfigFile, mayBeCredentialStore, mayHaveSecretName } from "./files.ts";

export interface WalkLimits {
  readonly entries: number;
  readonly folders: number;
  /** How many config files are worth opening, and how many folders down. */
  readonly configs: number;
  readonly configDepth: number;
}

const holdsNoOwnSecrets = oneOf(`
  node_modules .git .venv venv target vendor .cache Library __pycache__ .next .tox .magus
`);
const isUnlikely = oneOf("test tests testdata fixtures __tests__ docs examples dist build assets");

/** Config files that are opened before a project's manifests are. */
const OFTEN_PERSONAL = /local|mcp|settings|\/config[^/]*$/;

/** The files with a secret's name, and then the nearest config files. */
export function possibleSecrets(disk: Disk, root: string, limits: WalkLimits): string[] {
  const named: string[] = [];
  const configs: string[] = [];
  const likely = [{ folder: root, depth: 0 }];
  const unlikely: typeof likely = [];
  let entries = 0;
  for (let listed = 0; listed < limits.folders && entries < limits.entries; listed++) {
    const queue = likely.length > 0 ? likely : unlikely;
    const next = queue.shift();
    if (!next) break;
    const { folder, depth } = next;
    const mayBeStore = mayBeCredentialStore(folder);
    for (const { name, isDirectory } of disk.list(folder)) {
      entries++;
      if (isDirectory) {
        if (name === ".git") configs.push(childOf(folder, ".git/config"));
        if (holdsNoOwnSecrets(name)) continue;
        const inner = { folder: childOf(folder, name), depth: depth + 1 };
        (isUnlikely(name) ? unlikely : queue).push(inner);
      } else if ((mayBeStore || mayHaveSecretName(name)) && hasSecretName(childOf(folder, name))) {
        named.push(childOf(folder, name));
      } else if (depth <= limits.configDepth && isConfigFile(name)) {
        configs.push(childOf(folder, name));
      }
    }
  }
  const personal = configs.filter((path) => OFTEN_PERSONAL.test(path.slice(root.length)));
  return [...named, ...[...new Set([...personal, ...configs])].slice(0, limits.configs)];
}
