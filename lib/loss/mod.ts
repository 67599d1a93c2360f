// The way into the loss stage. It is on every call's path, so all that looks at files or asks git
// is behind `import()`.
import type { Change, Effect, How } from "../effects/effect.ts";
import type { Policy } from "../policy/policy.ts";
import type { Sources } from "../shell/output.ts";
import type { Workspace } from "../workspace/workspace.ts";
import type { Cover } from "./cover.ts";
import { type ChangeLoss, type Loss, NO_LOSS } from "./loss.ts";

/** These lose nothing by themselves. What a `git` change loses is told by its `Discard`. */
const HARMLESS: readonly How[] = ["create", "edit", "remove-empty", "git"];

function mayDestroy(effect: Effect): boolean {
  if (effect.kind === "change") return effect.removes ?? !HARMLESS.includes(effect.how);
  return effect.kind === "discard" || effect.kind === "drop";
}

/** Adds what each change alters to what it is known to lose. */
function withAlterations(loss: Loss, effects: readonly Effect[], { disk }: Workspace): Loss {
  const assessed = new Set(loss.changes.map(({ change }) => change));
  const others = effects
    .filter((effect): effect is Change => effect.kind === "change" && !assessed.has(effect))
    .map((change): ChangeLoss => ({ change, files: [] }));
  const alteration = (found: ChangeLoss): ChangeLoss => {
    const { how, target: { path } } = found.change;
    if (path === undefined || how === "create" || how === "remove-empty") return found;
    const entry = disk.entry(path);
    const isStored = entry && (entry.isFile || entry.isDirectory || entry.isSymlink);
    const isLost = found.files.some((file) => file.path === path);
    return isStored && !isLost ? { ...found, alters: path } : found;
  };
  const changes = [
    ...loss.changes.map(alteration),
    ...others.map(alteration).filter(({ alters }) => alters !== undefined),
  ];
  return { ...loss, changes };
}

/**
 * What `effects` would lose under each of `policies`, which may give up different paths.
 * The files and git are looked at once for them all.
 */
export async function lossesOf(
  effects: readonly Effect[],
  sources: Sources,
  policies: readonly Policy[],
  cover: Cover,
): Promise<Loss[]> {
  const losses = effects.some(mayDestroy)
    ? await (await import("./assess.ts")).assess(
      effects,
      effects.filter(mayDestroy),
      sources,
      policies,
      cover,
    )
    : policies.map(() => NO_LOSS);
  return losses.map((loss) => withAlterations(loss, effects, sources.workspace));
}
