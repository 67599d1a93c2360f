import type { Effect } from "../effects/effect.ts";
import type { Policy } from "../policy/policy.ts";
import type { Sources } from "../shell/output.ts";
import { Assessment } from "./assessment.ts";
import { changeLosses } from "./changes.ts";
import { discardLoss, uncheckedRemovals } from "./discards.ts";
import { disposableMatcher, withoutDisposable } from "./disposable.ts";
import { historyLoss } from "./history.ts";
import type { DiscardLoss, HistoryLoss, Loss } from "./loss.ts";

/** What the `destructive` ones among a call's `effects` would lose, under each of `policies`. */
export async function assess(
  effects: readonly Effect[],
  destructive: readonly Effect[],
  sources: Sources,
  policies: readonly Policy[],
): Promise<Loss[]> {
  const { workspace } = sources;
  const matchers = policies.map((policy) => disposableMatcher(policy, workspace));
  const isDisposable = (path: string): boolean => matchers.every((matches) => matches(path));
  const assessment = new Assessment(effects, sources, isDisposable);

  const allChanges = destructive.filter((effect) => effect.kind === "change");
  const changes = await changeLosses(
    allChanges.filter(({ how }) => how !== "git"),
    assessment,
  );
  const discards: DiscardLoss[] = [];
  const history: HistoryLoss[] = [];
  for (const effect of [...destructive, ...uncheckedRemovals(allChanges, workspace)]) {
    workspace.checkDeadline();
    if (effect.kind === "discard") discards.push(await discardLoss(effect, assessment));
    const dropped = effect.kind === "drop" && await historyLoss(effect, assessment);
    if (dropped) history.push(dropped);
  }
  return matchers.map((matches) =>
    withoutDisposable({ changes, discards, history }, matches, workspace)
  );
}
