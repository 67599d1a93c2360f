// Finds how make would build one target.
import { absolute } from "../../base/paths.ts";
import { type Makefile, type RecipeLine, type Rule, targetName } from "./makefile.ts";
import { stemOf, withStem } from "./syntax.ts";

/** All that a makefile's rules say of one target. */
export type Target = Omit<Rule, "replaces">;

/** How many pattern rules in a row may lead to a file, as from `a.y` to `a.c` to `a.o`. */
const MAX_CHAIN = 2;

/** A pattern rule as it would be for `name`. One with no slash is matched in any folder. */
function applied(rule: Rule, name: string): Rule | undefined {
  const folder = rule.target.includes("/") ? "" : name.slice(0, name.lastIndexOf("/") + 1);
  const stem = stemOf(rule.target, name.slice(folder.length));
  if (!stem || rule.recipe.length === 0) return undefined;
  const filled = (names: readonly string[]): string[] =>
    names.map((pattern) => pattern.includes("%") ? folder + withStem(pattern, stem) : pattern);
  return {
    ...rule,
    target: name,
    stem: folder + stem,
    prerequisites: filled(rule.prerequisites),
    orderOnly: filled(rule.orderOnly),
  };
}

/** The pattern rule with the shortest stem, of those whose prerequisites exist or can be made. */
function patternRuleFor(makefile: Makefile, name: string, chain: number): Rule | undefined {
  const { request, files, budget } = makefile.input;
  const canBeMade = (needed: string): boolean =>
    makefile.rules.has(needed) || files.exists(absolute(request.folder, needed)) ||
    (chain < MAX_CHAIN && patternRuleFor(makefile, needed, chain + 1) !== undefined);
  budget.spend(makefile.patternRules.length);
  return makefile.patternRules
    .filter(({ target }) => chain === 1 || target !== "%")
    .flatMap((rule) => applied(rule, name) ?? [])
    .sort((a, b) => a.stem!.length - b.stem!.length)
    .find(({ prerequisites }) => prerequisites.map(targetName).every(canBeMade));
}

/** Nothing when no rule covers it. make's built-in rules, which only compile, are left out. */
export function targetNamed(
  makefile: Makefile,
  name: string,
  isPhony: boolean,
): Target | undefined {
  const explicit = makefile.rules.get(name) ?? [];
  const withRecipe = explicit.filter(({ recipe }) => recipe.length > 0);
  if (withRecipe.length === 0 && !isPhony) {
    const implicit = patternRuleFor(makefile, name, 1);
    if (implicit) withRecipe.push(implicit);
  }
  const inForce = withRecipe.slice(Math.max(0, withRecipe.findLastIndex((rule) => rule.replaces)));
  // The prerequisites of the rule with the recipe come first, which decides `$<`.
  const rules = [...new Set([...inForce, ...explicit])];
  if (!rules[0]) return undefined;
  return {
    ...rules[0],
    recipe: inForce.flatMap((rule): readonly RecipeLine[] => rule.recipe),
    prerequisites: [...new Set(rules.flatMap((rule) => rule.prerequisites))],
    orderOnly: rules.flatMap((rule) => rule.orderOnly),
  };
}
