import { childOf } from "../../base/paths.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import type { Disclose, Target } from "../effect.ts";
import { reaches } from "../targets.ts";
import { hasSecretName, isSecretFile } from "../../secrets/files.ts";

/** A secret on its way somewhere. */
export type Secret = Pick<Disclose, "what" | "path" | "variable"> & {
  readonly isEnvironment?: boolean;
};

export const SECRET_FOLDER = /(^|\/)\.(ssh|aws|gnupg|kube|docker)\/?$/;

const SEARCHED_ENTRIES = 3000;
const NOT_SEARCHED = /^(node_modules|\.git|\.?venv|target|vendor|dist|\.cache|Library)$/;

/** A listing that would select none of these is not worth a walk. */
const USUAL_SECRETS = [
  ".env",
  ".env.local",
  "a/.env",
  "a/a.pem",
  "a/id_rsa",
  "a/id_ed25519",
  "a/credentials",
];

export function first<Item, Result>(
  items: readonly Item[],
  find: (item: Item) => Result | undefined,
): Result | undefined {
  for (const item of items) {
    const found = find(item);
    if (found) return found;
  }
}

/** The files that hold secrets: those on disk, and the copies that a line makes of them. */
export class StoredSecrets {
  readonly copies = new Map<string, Secret>();

  constructor(readonly workspace: Workspace) {}

  at(path: string): Secret | undefined {
    const { workspace } = this;
    return isSecretFile(workspace.disk, path)
      ? { what: `the secrets in ${workspace.shown(path)}`, path }
      : this.copies.get(path);
  }

  /** The first secret that a target stands for; with `recursive`, in its folders too. */
  within(target: Target, recursive: boolean): Secret | undefined {
    const { path, select, shown, state } = target;
    if (path === undefined) {
      return hasSecretName(shown) ? { what: `the secrets in ${shown}` } : undefined;
    }
    const { disk } = this.workspace;
    const mayHoldSecret = select
      ? SECRET_FOLDER.test(path) || USUAL_SECRETS.some((name) => select(childOf(path, name), false))
      : recursive;
    if (!mayHoldSecret || state || !disk.isFolder(path)) return this.at(path);
    const { paths } = disk.files(path, SEARCHED_ENTRIES, (name) => !NOT_SEARCHED.test(name));
    return first(
      paths.filter((file) => hasSecretName(file) && reaches(target, recursive, file)),
      (file) => this.at(file),
    );
  }
}
