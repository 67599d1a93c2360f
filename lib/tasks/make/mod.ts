// GNU make.
import { basename, dirname } from "@std/path";
import { absolute } from "../../base/paths.ts";
import type { Plan } from "../plan.ts";
import type { ReaderInput, TaskFile } from "../reader.ts";
import type { Variables } from "../request.ts";
import { hasUnknown, withoutUnset } from "../unknown.ts";
import { Makefile, targetName } from "./makefile.ts";
import { logicalLines, stemOf, wordsOf } from "./syntax.ts";
import { type Target, targetNamed } from "./targets.ts";
import { Scope } from "./variables.ts";

/** `@`, `-` and `+`, and an unset variable that stands for them, as in `$(Q)rm`. */
const RECIPE_PREFIX = /^(?:[\s@+-]|\0\{\w+\}(?=[\w@\0]))+/;

/** A make hands the variables of its command line to those that it starts, in `MAKEFLAGS`. */
function inheritedVariables(flags = ""): Variables {
  const settings = flags.split(/(?<!\\) /).flatMap((word) => {
    const [, name, value = ""] = /^(\w+)=(.*)/s.exec(word) ?? [];
    return name ? [[name, value.replaceAll("\\ ", " ")]] : [];
  });
  return Object.fromEntries(settings);
}

function makeFlags(variables: Variables): Variables {
  const settings = Object.entries(variables)
    .map(([name, value]) => `${name}=${value.replaceAll(" ", "\\ ")}`);
  return settings.length > 0 ? { MAKEFLAGS: `-- ${settings.join(" ")}` } : {};
}

function automaticVariables({ target, prerequisites, stem = "" }: Target): [string, string][] {
  const all = prerequisites.join(" ");
  const single = Object.entries({ "@": target, "<": prerequisites[0] ?? "", "*": stem });
  return [
    ...Object.entries({ "^": all, "+": all, "?": all }),
    ...single.flatMap(([name, path]): [string, string][] => [
      [name, path],
      [`${name}D`, dirname(path)],
      [`${name}F`, basename(path)],
    ]),
  ];
}

export function readMakefile(input: ReaderInput): TaskFile {
  const { request, files, budget } = input;
  const variables = { ...inheritedVariables(request.env?.MAKEFLAGS), ...request.variables };
  const makefile = new Makefile(input, variables);
  const { expander, rules, globals } = makefile;
  const phony = new Set(rules.get(".PHONY")?.flatMap((rule) => rule.prerequisites.map(targetName)));

  /** A target's own variables also hold for its prerequisites. */
  function scopeFor(name: string, outer: Scope): Scope {
    const scope = new Scope(outer);
    budget.spend(makefile.targetVariables.length);
    for (const [pattern, assignment] of makefile.targetVariables) {
      if (stemOf(pattern, name) !== undefined) expander.assign(assignment, scope);
    }
    return scope;
  }

  function environment(scope: Scope): Variables {
    const exportsAll = makefile.exportsAll || rules.has(".EXPORT_ALL_VARIABLES");
    const exported = new Map<string, boolean>();
    for (const { own, exports } of scope.chain()) {
      for (const [name, { origin }] of exportsAll ? own : []) exported.set(name, origin === "file");
      for (const [name, isExported] of exports) exported.set(name, isExported);
    }
    budget.spend(exported.size);
    const values = [...exported].filter(([name, isExported]) => isExported && /^\w+$/.test(name))
      .map(([name]) => [name, expander.valueOf(name, scope)]);
    return { ...Object.fromEntries(values), ...makeFlags(variables) };
  }

  function addRecipe(plan: Plan, task: string, target: Target, outer: Scope): void {
    const scope = outer.with(automaticVariables(target));
    const lines = target.recipe.flatMap(({ text, conditional }) =>
      logicalLines(expander.expand(text, scope))
        .map((line) => ({ command: line.replace(RECIPE_PREFIX, ""), conditional }))
    );
    if (lines.length === 0) return;
    const step = { task, file: target.file, folder: request.folder, env: environment(scope) };
    if (rules.has(".ONESHELL")) {
      const command = lines.map((line) => line.command).join("\n");
      plan.add({ ...step, command, conditional: lines.some((line) => line.conditional) });
    } else for (const line of lines) plan.add({ ...step, ...line });
  }

  /** Follows a target, and adds it to `remade` if its recipe would run. */
  function build(plan: Plan, name: string, outer: Scope, remade: Set<string>): void {
    const writtenAt = (file: string): number | undefined =>
      request.force || phony.has(file) || remade.has(file)
        ? undefined
        : files.modified(absolute(request.folder, file));
    plan.runOnce(name, () => {
      const target = targetNamed(makefile, name, phony.has(name));
      if (!target) return;
      const scope = scopeFor(name, outer);
      const needed = target.prerequisites.map(targetName);
      for (const other of [...needed, ...target.orderOnly.map(targetName)]) {
        build(plan, other, scope, remade);
      }
      if (target.recipe.length === 0) return;
      const written = writtenAt(name);
      const isUpToDate = written !== undefined &&
        needed.every((other) => (writtenAt(other) ?? Infinity) <= written);
      if (isUpToDate) return;
      addRecipe(plan, name, target, scope);
      remade.add(name);
    });
  }

  /** `%: common-%` makes a task of each `common-` target. */
  function namesByPattern(): string[] {
    const patterns = makefile.patternRules
      .filter(({ target, prerequisites }) => target === "%" && prerequisites[0]?.endsWith("-%"));
    budget.spend(patterns.length * phony.size);
    return patterns.flatMap(({ prerequisites }) =>
      [...phony].flatMap((name) => stemOf(prerequisites[0]!, name) || [])
    );
  }

  return {
    startable: () =>
      [...new Set([...rules.keys(), ...namesByPattern()])]
        .filter((name) => /^\w/.test(name) && !hasUnknown(name))
        .map((name) => ({ name, outputs: /[./]/.test(name) && !phony.has(name) ? [name] : [] })),
    follow(plan, names) {
      const remade = new Set<string>();
      const defaultGoal = wordsOf(withoutUnset(expander.valueOf(".DEFAULT_GOAL", globals)));
      for (const name of names.length > 0 ? names : defaultGoal) {
        build(plan, targetName(name), globals, remade);
      }
    },
  };
}
