// How layers combine. Each judges a call by itself, with only the rules that it names or declares
// and only its own exceptions, and the strictest verdict stands. So none can loosen another.

import type { OuterLayer } from "./outer.ts";
import {
  type BuiltInRule,
  declaredRules,
  type Layer,
  merged,
  type Policy,
  type RuleLevel,
} from "./policy.ts";

/** A policy as it judges: each built-in rule that is another layer's business is `off` in it. */
export interface PolicyInForce extends Policy {
  /** `default` judges the built-in rules that no layer names. */
  readonly layer: Layer | "default";
}

export interface Layers {
  /** Outermost first. */
  readonly outer: readonly OuterLayer[];
  /** The working tree's policy, and then the committed one where that differs. */
  readonly copies: readonly Policy[];
}

/** What a built-in rule decides under one policy. A layer has no say on a rule that it does not name. */
export function levelOf(
  { layer, rules }: PolicyInForce,
  { name, decision }: BuiltInRule,
): RuleLevel {
  return rules[name] ?? (layer === "default" ? decision : "off");
}

function unlessEmpty(layer: Layer, policy: Policy): PolicyInForce[] {
  const isEmpty = !policy.functions && declaredRules(policy).length === 0 &&
    Object.keys(policy.rules).length === 0;
  return isEmpty ? [] : [{ ...policy, layer }];
}

/** The defaults, which any layer's exceptions and disposable paths may lift. */
function defaultsUnder(layers: readonly Policy[]): PolicyInForce {
  const { rules, exceptions, disposable, generated, search } = merged(layers);
  return {
    ...merged([{ exceptions, disposable, generated, search }]),
    layer: "default",
    rules: Object.fromEntries(Object.keys(rules).map((name) => [name, "off"] as const)),
  };
}

/** Each of these judges. The defaults under the working tree's policy are first. */
export function policiesInForce(
  { outer, copies }: Layers,
): PolicyInForce[] {
  const defaults = copies.map((copy) =>
    defaultsUnder([...outer.map(({ policy }) => policy), copy])
  );
  const { generated, search } = defaults[0]!;
  const hasProjectFacts = search !== undefined || Object.keys(generated).length > 0;
  const outerLayers = outer.flatMap(({ layer, policy }) => {
    const { rules, exceptions, disposable } = policy;
    // What a workspace calls generated makes some rules speak and others silent, so a layer's
    // built-in rules judge both with that and without it.
    const informed = merged([{ rules, exceptions, disposable, generated, search }]);
    return (hasProjectFacts ? [policy, informed] : [policy])
      .flatMap((each) => unlessEmpty(layer, each));
  });
  const workspace = copies.flatMap((copy, index) => {
    const { generated, search } = defaults[index]!;
    return unlessEmpty("workspace", { ...copy, generated, search });
  });
  return [...defaults, ...outerLayers, ...workspace];
}
