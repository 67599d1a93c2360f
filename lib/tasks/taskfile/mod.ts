// Task, whose files are Taskfiles.
import { dirname, relative } from "@std/path";
import { escapeGlob } from "../../base/glob.ts";
import { absolute } from "../../base/paths.ts";
import { currentOs } from "../../base/platform.ts";
import { isObject } from "../../base/shape.ts";
import { type Fields, fieldsOf, itemsOf, stringsOf, textOf } from "../data.ts";
import type { Plan } from "../plan.ts";
import type { ReaderInput, TaskFile } from "../reader.ts";
import { shellWord } from "../shell_text.ts";
import { hasUnknown, UNKNOWN } from "../unknown.ts";
import { parseYaml } from "../yaml.ts";
import { lineage, type Namespace, type Task, tasksOf } from "./includes.ts";
import { textOfValue, type Value } from "./template.ts";
import { Scope } from "./variables.ts";

type Values = readonly (readonly [string, Value])[];

/** One run of a task, with its variables worked out. */
interface Run {
  readonly task: Task;
  readonly scope: Scope;
  readonly folder: string;
}

/** A task's aliases multiply with its namespace's. */
const MAX_ALIASES = 16;
const SYSTEMS = /^(linux|darwin|windows|\w+bsd)\b/;

function isForThisSystem({ platforms }: Fields): boolean {
  const names = stringsOf(platforms);
  return names.length === 0 ||
    names.some((name) => name.startsWith(currentOs()) || !SYSTEMS.test(name));
}

/** What each `*` of a task's name stands for in `name`. */
function wildcardsIn(pattern: string, name: string): string[] | undefined {
  const [first = "", ...others] = pattern.split("*");
  if (others.length === 0 || !name.startsWith(first)) return undefined;
  const matches: string[] = [];
  let rest = name.slice(first.length);
  for (const [index, part] of others.entries()) {
    const isLast = index === others.length - 1;
    const at = isLast ? rest.lastIndexOf(part) : rest.indexOf(part);
    if (at < 0) return undefined;
    matches.push(rest.slice(0, at));
    rest = rest.slice(at + part.length);
  }
  return rest === "" ? matches : undefined;
}

/** Every name that starts a task. A namespace's name starts its `default`. */
function namesOf({ name, fields, namespace }: Task): string[] {
  const { prefix, include, parent } = namespace;
  const own = [name.slice(prefix.length), ...stringsOf(fields.aliases).slice(0, MAX_ALIASES)];
  const aliases = stringsOf(include.aliases).slice(0, MAX_ALIASES).map((one) =>
    `${parent?.prefix}${one}:`
  );
  return [prefix, ...aliases].flatMap((start) => own.map((end) => start + end))
    .flatMap((full) => [full, full.replace(/:default$/, "")]);
}

/** The values that a `for` goes through. */
function loopValues(loop: unknown, { task, scope, folder }: Run): readonly string[] {
  if (loop === "sources" || loop === "generates") {
    return stringsOf(task.fields[loop]).flatMap((glob) => {
      const paths = scope.input.files.glob(absolute(escapeGlob(folder), scope.render(glob)!));
      return paths?.map((path) => relative(folder, path)) ?? UNKNOWN;
    });
  }
  const { var: name, split } = fieldsOf(loop);
  const value = typeof name === "string" ? scope.variable(name) : scope.valueOf(loop);
  if (typeof value === "object") return value;
  return String(value).split(textOf(split) ?? /\s+/).filter(Boolean);
}

/** The entries of `cmds` or `deps`, each once for each round of its loop. */
function* entriesIn(list: unknown, shorthand: string, run: Run): Generator<[Fields, Scope]> {
  for (const item of itemsOf(list)) {
    run.scope.budget.spend();
    const entry = isObject(item) ? item : { [shorthand]: item };
    if (!isForThisSystem(entry)) continue;
    if (entry.for === undefined) {
      yield [entry, run.scope];
      continue;
    }
    const name = textOf(fieldsOf(entry.for).as) ?? "ITEM";
    for (const value of loopValues(entry.for, run)) yield [entry, run.scope.inner([[name, value]])];
  }
}

export function readTaskfile(input: ReaderInput): TaskFile {
  const { request, file, files, budget } = input;
  const document = parseYaml(files.text(file));
  const top = dirname(file);
  const root: Namespace = {
    file,
    document,
    prefix: "",
    folder: top,
    isInternal: false,
    include: {},
  };
  const given = Object.entries(request.variables ?? {});
  const builtIn = new Scope(input, document.dotenv !== undefined).inner([
    ["ROOT_DIR", top],
    ["ROOT_TASKFILE", file],
    ["TASKFILE_DIR", top],
    ["USER_WORKING_DIR", request.folder],
    ["TASK_EXE", "task"],
    ...given,
  ]);

  /** The command line overrides the root's variables, but not those of a call or a task. */
  function declareGlobals(scope: Scope, { document, include, parent }: Namespace): void {
    scope.declare(document.env);
    scope.declare(include.vars);
    const declared = Object.entries(fieldsOf(document.vars))
      .filter(([name]) => parent || !given.some(([other]) => other === name));
    scope.declare(Object.fromEntries(declared));
  }

  const globals = builtIn.inner();
  declareGlobals(globals, root);
  const tasks = [...tasksOf(root, globals)];
  const byName = new Map(
    tasks.flatMap((task) => namesOf(task).map((name) => [budget.paid(name), task])),
  );
  for (const task of tasks) byName.set(task.name, task);

  function start(task: Task, outer: Scope, passed: Values): Run {
    const { name, fields, namespace } = task;
    const scope = outer.inner([
      ["TASK", name],
      ["TASKFILE", namespace.file],
      ["TASKFILE_DIR", dirname(namespace.file)],
    ]);
    for (const level of lineage(namespace)) declareGlobals(scope, level);
    for (const [key, value] of passed) scope.set(key, value);
    const folderNow = (): string =>
      absolute(namespace.folder, files.workspace.expandHome(scope.render(fields.dir) ?? "."));
    scope.set("TASK_DIR", folderNow());
    scope.declare(fields.vars);
    return { task, scope, folder: folderNow() };
  }

  function follow(plan: Plan, name: string, outer: Scope, passed: Values): void {
    if (hasUnknown(name)) {
      return plan.add({ task: name, file, folder: top, env: {}, command: UNKNOWN });
    }
    if (!byName.has(name)) budget.spend(tasks.length);
    const task = byName.get(name) ?? tasks.find((one) => wildcardsIn(one.name, name));
    if (!task || !isForThisSystem(task.fields)) return;
    const { fields, namespace } = task;
    const repeats = fields.run ?? namespace.document.run ?? document.run ?? "always";
    const key = repeats === "once" ? name : JSON.stringify([name, passed]);
    plan[repeats === "always" ? "run" : "runOnce"](key, () => {
      const run = start(task, outer, [["MATCH", wildcardsIn(task.name, name) ?? []], ...passed]);
      const env = [...lineage(namespace).map((level) => level.document.env), fields.env]
        .flatMap((declared) => run.scope.inner().declare(declared))
        .map(([key, value]) => [key, request.env?.[key] ?? textOfValue(value)]);
      const isSkippable = fields.if !== undefined ||
        (fields.status !== undefined && !request.force);
      const step = { task: task.name, file: namespace.file, folder: run.folder };

      const deferred: [Fields, Scope][] = [];
      const perform = ([entry, scope]: [Fields, Scope]): void => {
        const called = scope.render(entry.task);
        if (entry.defer !== undefined) {
          deferred.push([isObject(entry.defer) ? entry.defer : { cmd: entry.defer }, scope]);
        } else if (called !== undefined) {
          const full = called.startsWith(":") ? called.slice(1) : namespace.prefix + called;
          follow(plan, full, outer, scope.inner().declare(entry.vars));
        } else {
          const command = scope.render(entry.cmd) ?? "";
          const conditional = isSkippable || entry.if !== undefined;
          plan.add({ ...step, env: Object.fromEntries(env), command, conditional });
        }
      };
      for (const entry of entriesIn(fields.deps, "task", run)) perform(entry);
      for (const entry of entriesIn(fields.cmds ?? fields.cmd, "cmd", run)) perform(entry);
      deferred.toReversed().forEach(perform);
    });
  }

  function isStartable({ name, fields, namespace }: Task): boolean {
    return !namespace.isInternal && fields.internal !== true && !name.includes("*") &&
      fields.prompt === undefined && fields.requires === undefined;
  }

  function outputsOf(task: Task): string[] {
    if (task.fields.generates === undefined) return [];
    const { scope, folder } = start(task, builtIn, []);
    return stringsOf(task.fields.generates)
      .map((glob) => budget.paid(relative(top, absolute(folder, scope.render(glob)!))));
  }

  return {
    startable: () =>
      tasks.filter(isStartable).map((task) => ({ name: task.name, outputs: outputsOf(task) })),
    follow(plan, names, args) {
      const outer = builtIn.inner([
        ["CLI_ARGS", args.map(shellWord).join(" ")],
        ["CLI_ARGS_LIST", args],
      ]);
      for (const name of names.length > 0 ? names : ["default"]) follow(plan, name, outer, []);
    },
  };
}
