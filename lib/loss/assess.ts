import type { Effect } from "../effects/effect.ts";
import type { Policy } from "../policy/policy.ts";
import type { Sources } from "../shell/output.ts";
import { Assessment } from "./assessment.ts";
import { changeLosses } from "./changes.ts";
import type { Cover } from "./cover.ts";
import { discardLoss, uncheckedRemovals } from "./discards.ts";
import { disposableMatcher, withoutDisposable } from "./disposable.ts";
import { historyLoss } from "./history.ts";
import type { DiscardLoss, HistoryLoss, Loss } from "./loss.ts";
import { withUnsaved } from "./unsaved.ts";

/** What the `destructive` ones among a call's `effects` would lose, under each of `policies`. */
export async function assess(
  effects: readonly Effect[],
  destructive: readonly Effect[],
  sources: Sources,
  policies: readonly Policy[],
  cover: Cover,
): Promise<Loss[]> {
  const { workspace } = sources;
  const matchers = policies.map((policy) => disposableMatcher(policy, workspace));
  const isDisposable = (path: string): boolean => matchers.every((matches) => matches(path));
  const assessment = new Assessment(effects, sources, isDisposable, cover);

  const allChanges = destructive.filter((effect) => effect.kind === "change");
  const fileChanges = allChanges.filter(({ how }) => how !== "git");
  const changes = await changeLosses(fileChanges, assessment);
  const discards: DiscardLoss[] = [];
  const history: HistoryLoss[] = [];
  for (const effect of [...destructive, ...uncheckedRemovals(allChanges, workspace)]) {
    workspace.checkDeadline();
    if (effect.kind === "discard") discards.push(await discardLoss(effect, assessment));
    const dropped = effect.kind === "drop" && await historyLoss(effect, assessment);
    if (dropped) history.push(dropped);
  }
  const loss: Loss = {
    ...await withUnsaved(fileChanges, { changes, discards }, assessment),
    history,
    spared: [...assessment.spared.ownWork],
  };
  return matchers.map((matches) => withoutDisposable(loss, matches, workspace));
}
