// A call with some of its programs or paths taken out. A rule that no longer speaks about what is
// left was speaking about them, which ties a finding to its cause with no help from the rule.

import type { Effect } from "../../effects/effect.ts";
import { type Secret, SecretFlow } from "../../effects/secrets/flow.ts";
import { disclosureOf } from "../../effects/secrets/mod.ts";
import { StoredSecrets } from "../../effects/secrets/stored.ts";
import { isLosing, type Loss, type LostFile } from "../../loss/loss.ts";
import type { Invocation } from "../../shell/invocation.ts";
import { Call, type Excepted } from "../call.ts";

/** Follows every secret but those that are excepted. */
class RemainingSecrets extends SecretFlow {
  override readonly stored: StoredSecrets;
  #reader: Invocation | undefined;

  /** What an excepted program prints may pass through `tail`, but may not be sent away. */
  constructor(call: Call, readonly isExcepted: Excepted, readonly how: "print" | "upload") {
    super(call);
    const isHidden = (path: string): boolean => isExcepted(this.#reader, path);
    this.stored = new class extends StoredSecrets {
      override at(...given: Parameters<StoredSecrets["at"]>): Secret | undefined {
        return isHidden(given[0]) ? undefined : super.at(...given);
      }

      override sentFrom(path: string, wasNamed: boolean): Secret | undefined {
        return isHidden(path) ? undefined : super.sentFrom(path, wasNamed);
      }
    }(call.workspace);
  }

  override printedBy(invocation: Invocation): Secret | undefined {
    if (!this.isExcepted(invocation)) {
      return this.#as(invocation, () => super.printedBy(invocation));
    }
    return this.how === "print" ? undefined : super.printedBy(invocation);
  }

  disclosureBy(by: Invocation): Effect | undefined {
    return this.#as(by, () => disclosureOf(by, this));
  }

  #as<T>(reader: Invocation, step: () => T): T {
    const outer = this.#reader;
    this.#reader = reader;
    try {
      return step();
    } finally {
      this.#reader = outer;
    }
  }
}

/** A program's disclosure names only its first secret, so the search is made again for another. */
function remainingDisclosures(call: Call, isExcepted: Excepted): Map<Effect, Effect | undefined> {
  const disclosures = call.effectsOf("disclose");
  if (disclosures.length === 0) return new Map();
  const all = new SecretFlow(call);
  const print = new RemainingSecrets(call, isExcepted, "print");
  const upload = new RemainingSecrets(call, isExcepted, "upload");
  for (const change of call.effectsOf("change")) {
    for (const flow of [all, print, upload]) flow.noteChange(change);
  }
  return new Map(
    disclosures.filter(({ by }) => !isExcepted(by) && disclosureOf(by, all)).map((effect) => [
      effect,
      (effect.how === "print" ? print : upload).disclosureBy(effect.by),
    ]),
  );
}

function isCovered(effect: Effect, isExcepted: Excepted): boolean {
  const { by } = effect;
  if (effect.kind === "change") return isExcepted(by, effect.target.path);
  if (effect.kind === "disclose") return isExcepted(by, effect.path);
  if (effect.kind === "run-fetched") return isExcepted(by) || isExcepted(effect.source);
  const targets = "targets" in effect ? effect.targets : [];
  return isExcepted(by) ||
    (targets.length > 0 && targets.every(({ path }) => isExcepted(by, path)));
}

function remainingLoss({ changes, discards, history }: Loss, isExcepted: Excepted): Loss {
  const kept = ({ by }: Effect, files: readonly LostFile[]): LostFile[] =>
    files.filter(({ path }) => !isExcepted(by, path));
  return {
    changes: changes.filter(({ change }) => !isCovered(change, isExcepted))
      .map((loss) => ({ ...loss, files: kept(loss.change, loss.files) }))
      .filter((loss) => isLosing(loss) || loss.alters !== undefined),
    discards: discards.filter(({ discard }) => !isCovered(discard, isExcepted)).map((loss) => ({
      ...loss,
      files: kept(loss.discard, loss.files),
      touched: loss.touched.filter((path) => !isExcepted(loss.discard.by, path)),
    })),
    history: history.filter(({ drop }) => !isCovered(drop, isExcepted)),
  };
}

export function without(call: Call, isLeftOut: Excepted): Call {
  const { request, workspace, line, policy, policyFaults } = call;
  const isExcepted: Excepted = (by, path) => call.isExcepted(by, path) || isLeftOut(by, path);
  const disclosures = remainingDisclosures(call, isExcepted);
  const effects = call.effects.flatMap((effect) => {
    if (disclosures.has(effect)) return disclosures.get(effect) ?? [];
    return isCovered(effect, isExcepted) ? [] : effect;
  });
  const invocations = line.invocations.filter((invocation) => !isExcepted(invocation));
  const loss = remainingLoss(call.loss, isExcepted);
  return new Call(
    request,
    workspace,
    { ...line, invocations },
    effects,
    policy,
    policyFaults,
    loss,
    isExcepted,
  );
}
