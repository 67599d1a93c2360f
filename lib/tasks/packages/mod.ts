// The scripts of npm, pnpm, Yarn and Bun, and Deno's tasks.
import { dirname } from "@std/path";
import { textMatcher } from "../../base/glob.ts";
import { childOf } from "../../base/paths.ts";
import { entriesOf, textOf } from "../data.ts";
import type { Plan } from "../plan.ts";
import type { ReaderInput, TaskFile } from "../reader.ts";
import type { Variables } from "../request.ts";
import { withArguments } from "../shell_text.ts";
import { monorepoTop, selectMembers } from "./members.ts";
import { type Package, readPackage } from "./package.ts";

/** Yarn runs no pre and post scripts from version 2 on. */
function runsHooks({ request, file, files }: ReaderInput, { manifest }: Package): boolean {
  if (request.runner !== "yarn") return true;
  const version = /^yarn@(\d+)/.exec(textOf(manifest.packageManager) ?? "")?.[1];
  if (version !== undefined) return version === "1";
  return !files.upFrom(dirname(file)).some((folder) =>
    files.exists(childOf(folder, ".yarnrc.yml"))
  );
}

function environment({ request }: ReaderInput, { manifest }: Package, task: string): Variables {
  const fields: [string, unknown][] = [
    ["INIT_CWD", request.folder],
    ["npm_lifecycle_event", task],
    ["npm_package_name", manifest.name],
    ["npm_package_version", manifest.version],
  ];
  for (const [key, value] of entriesOf(manifest.config)) {
    fields.push([`npm_package_config_${key}`, value]);
  }
  return Object.fromEntries(fields.flatMap(([name, value]) => {
    const text = textOf(value);
    return text === undefined ? [] : [[name, text]];
  }));
}

export function readPackages(input: ReaderInput): TaskFile {
  const { request, file, budget } = input;
  const own = readPackage(input, dirname(file));

  function addScript(plan: Plan, where: Package, task: string, args: readonly string[]): void {
    const script = where.scripts.get(task);
    if (!script) return;
    plan.add({
      task,
      file: script.file,
      folder: where.folder,
      env: environment(input, where, task),
      command: script.command && withArguments(script.command, args),
    });
  }

  /** Deno takes a pattern for a name, and a package may use the tasks of its monorepo's top. */
  function scriptsNamed(where: Package, name: string): [Package, string][] {
    if (where.scripts.has(name)) return [[where, name]];
    if (request.runner !== "deno") return [];
    const matches = textMatcher(name);
    const matching = [...where.scripts.keys()].filter((task) => matches(budget.paid(task)));
    if (matching.length > 0 || request.members) return matching.map((task) => [where, task]);
    const top = monorepoTop(input) ?? where.folder;
    return top === where.folder ? [] : scriptsNamed(readPackage(input, top), name);
  }

  function follow(plan: Plan, from: Package, name: string, args: readonly string[]): void {
    for (const [where, task] of scriptsNamed(from, name)) {
      plan.runOnce(`${where.folder}\n${task}`, () => {
        const { dependencies, hasHooks } = where.scripts.get(task)!;
        for (const dependency of dependencies) follow(plan, where, dependency, []);
        const withHooks = hasHooks && !plan.alone && runsHooks(input, where);
        if (withHooks) addScript(plan, where, `pre${task}`, []);
        addScript(plan, where, task, args);
        if (withHooks) addScript(plan, where, `post${task}`, []);
      });
    }
  }

  // `pretest` runs as a part of `test`, and is nothing to start by itself.
  const isHook = (name: string): boolean =>
    own.scripts.get(/^(?:pre|post)(.*)/.exec(name)?.[1] ?? "")?.hasHooks === true;

  return {
    startable: () =>
      [...own.scripts].filter(([name, script]) => script.file === file && !isHook(name))
        .map(([name]) => ({ name, outputs: [] })),
    follow(plan, names, args) {
      for (const where of request.members ? selectMembers(input, request.members) : [own]) {
        for (const name of names) follow(plan, where, name, args);
      }
    },
  };
}
