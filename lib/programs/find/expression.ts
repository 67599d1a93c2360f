import { basename } from "@std/path";
import { fnmatchMatcher } from "../../base/glob.ts";
import { MAX_NESTING } from "../../base/limits.ts";
import { ancestry, isWithin, seenFrom } from "../../base/paths.ts";
import { oneOf } from "../../base/text.ts";
import type { Invocation } from "../../shell/invocation.ts";
import type { Sources } from "../../shell/output.ts";
import { literal, type Word } from "../../shell/word.ts";
import type { Disk } from "../../workspace/disk.ts";
import type { Target } from "../../effects/effect.ts";
import { targetsOf } from "../../effects/targets.ts";

/** `hand-on` is printing a path, or running a command on it. */
export type FindAction = "delete" | "hand-on";

interface Visit {
  readonly path: string;
  /** The path as find prints it. */
  readonly printed: string;
  readonly isFolder: boolean;
  /** The actions that may run on it, and `prune` if that certainly does. */
  readonly actions: Set<string>;
}

/** A test's answer; nothing when it depends on more than we look at, such as a file's age. */
type Test = (visit: Visit, isCertain: boolean) => boolean | undefined;

const takesValue = oneOf(
  `-amin -anewer -atime -cmin -cnewer -ctime -fstype -gid -group -ilname -inum
  -iregex -links -lname -mmin -mtime -newer -mnewer -Bnewer -context -files0-from -perm -regex -regextype -samefile
  -size -uid -used -user -xtype -fprint -fprint0 -fls -Btime -Bmin -flags`,
);

export const FIND_RUNS = /^-(exec|ok)(dir)?$/;

/** The index of the `;` or `+` that ends the command which starts at `start`. */
export function commandEnd(args: readonly Word[], start: number): number {
  for (let index = start; index < args.length; index++) {
    const { text } = args[index]!;
    if (text === ";" || (text === "+" && args[index - 1]?.text === "{}")) return index;
  }
  return args.length;
}

function sequence(tests: Test[], stopsOn: boolean): Test {
  return (visit, isCertain) => {
    let isSure = true;
    for (const test of tests) {
      const result = test(visit, isCertain && isSure);
      if (result === stopsOn) return stopsOn;
      isSure &&= result !== undefined;
    }
    return isSure ? !stopsOn : undefined;
  };
}

/** Reads find's expression into one test. */
class Expression {
  readonly depths = { "-mindepth": 0, "-maxdepth": Infinity };
  readonly actions = new Set<string>();
  #index = 0;

  constructor(readonly args: readonly Word[], readonly disk: Disk) {}

  #take(...texts: string[]): boolean {
    const found = texts.includes(this.args[this.#index]?.text ?? "");
    if (found) this.#index++;
    return found;
  }

  alternatives(depth = 0): Test {
    const branches: Test[][] = [[]];
    while (this.#index < this.args.length && !this.#take(")")) {
      if (this.#take("-o", "-or", ",")) branches.push([]);
      else if (!this.#take("-a", "-and")) branches.at(-1)!.push(this.#term(depth));
    }
    return sequence(branches.map((tests) => sequence(tests, false)), true);
  }

  #action(name: string, result: boolean | undefined): Test {
    this.actions.add(name);
    return (visit, isCertain) => {
      if (name !== "prune" || isCertain) visit.actions.add(name);
      return result;
    };
  }

  #term(depth: number): Test {
    let isNegated = false;
    while (this.#take("!", "-not")) isNegated = !isNegated;
    const test = depth < MAX_NESTING && this.#take("(")
      ? this.alternatives(depth + 1)
      : this.#primary();
    return (visit, isCertain) => {
      const result = test(visit, isCertain);
      return result === undefined ? result : result !== isNegated;
    };
  }

  #primary(): Test {
    const name = this.args[this.#index++]?.text ?? "";
    if (FIND_RUNS.test(name)) {
      this.#index = commandEnd(this.args, this.#index) + 1;
      return this.#action("hand-on", undefined);
    }
    if (name === "-delete" || name === "-prune") return this.#action(name.slice(1), true);
    if (name === "-printf") this.#index++;
    if (name === "-fprintf") this.#index += 2;
    if (/^-(print[0f]?|ls)$/.test(name)) return this.#action("hand-on", true);
    if (name === "-empty") {
      return ({ path, isFolder }) =>
        isFolder ? this.disk.list(path).length === 0 : this.disk.entry(path)?.size === 0;
    }
    if (!/^-(i?name|i?path|i?wholename|type|m..depth)$/.test(name)) {
      if (takesValue(name) || /^-newer..$/.test(name)) this.#index++;
      return () => /^-(depth|xdev|mount|true|follow|regextype)$/.test(name) || undefined;
    }
    const value = this.args[this.#index++];
    if (!value?.known) return () => undefined;
    if (name === "-mindepth" || name === "-maxdepth") {
      this.depths[name] = Number(value.text);
      return () => true;
    }
    if (name === "-type") {
      return ({ path, isFolder }) =>
        value.text.includes(isFolder ? "d" : this.disk.entry(path)?.isSymlink ? "l" : "f");
    }
    const matches = fnmatchMatcher(value.text, name.startsWith("-i"));
    return /^-i?name$/.test(name)
      ? ({ printed }) => matches(basename(printed))
      : ({ printed }) => matches(printed);
  }
}

/** The paths on which a `find` may take an action, worked out without walking the tree. */
export function foundTargets(find: Invocation, action: FindAction, sources: Sources): Target[] {
  const args = find.args.slice(
    Math.max(
      0,
      find.args.findIndex(({ text }, index) =>
        !/^-([HLPEXDdsxf-]|O\d)$/.test(text) && find.args[index - 1]?.text !== "-D"
      ),
    ),
  );
  const end = args.findIndex(({ text }) => /^[-(!]/.test(text));
  const roots = args.slice(0, end < 0 ? undefined : end);
  const expression = new Expression(args.slice(roots.length), sources.workspace.disk);
  const test = expression.alternatives();
  const printsMatches = !expression.actions.has("hand-on") && !expression.actions.has("delete");
  if (!expression.actions.has(action) && !(printsMatches && action === "hand-on")) return [];
  const follows = find.args.some(({ text }) => text === "-L" || text === "-H");

  return (roots.length > 0 ? roots : [literal(".")]).flatMap((word) =>
    targetsOf(word, find, sources, follows)
  )
    .map((target): Target => {
      const root = target.path;
      if (root === undefined || target.select) return { ...target, named: false };
      const visit = (path: string, isFolder: boolean): Set<string> => {
        const printed = path === root
          ? target.shown
          : `${target.shown.replace(/\/$/, "")}/${seenFrom(root, path)}`;
        const actions = new Set<string>();
        if (test({ path, printed, isFolder, actions }, true) !== false && printsMatches) {
          actions.add("hand-on");
        }
        return actions;
      };
      const select = (path: string, isFolder: boolean): boolean => {
        const above = ancestry(path).slice(1).filter((folder) => isWithin(folder, root));
        if (
          above.length < expression.depths["-mindepth"] ||
          above.length > expression.depths["-maxdepth"]
        ) return false;
        // `-delete` turns on depth-first order, in which `-prune` does nothing.
        const prunes = expression.actions.has("prune") && !expression.actions.has("delete");
        if (prunes && above.some((folder) => visit(folder, true).has("prune"))) return false;
        return visit(path, isFolder).has(action);
      };
      return { ...target, named: false, select };
    });
}
