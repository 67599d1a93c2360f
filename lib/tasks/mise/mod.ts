// mise's tasks.
import { textMatcher } from "../../base/glob.ts";
import { remember } from "../../base/memo.ts";
import { absolute } from "../../base/paths.ts";
import { words } from "../../base/text.ts";
import { isObject } from "../../base/shape.ts";
import { entriesOf, fieldsOf, itemsOf, stringsOf, textOf } from "../data.ts";
import type { Plan } from "../plan.ts";
import { environmentValue, type ReaderInput, type TaskFile } from "../reader.ts";
import { runBy, shebangOf, shellWord, withArguments } from "../shell_text.ts";
import { UNKNOWN, unset } from "../unknown.ts";
import { readConfigs, type Task } from "./config.ts";
import { render, type TemplateInput } from "./template.ts";

/** A task that declares its arguments takes them itself, so mise appends none. */
const DECLARES_ARGUMENTS = /\{\{-?\s*(arg|option|flag)\(/;
const REQUIRES_ARGUMENT = /\barg\s+"<|\{\{-?\s*arg\((?![^)]{0,200}(default|var)\s*=)/;

/** Gives each `arg()` the next of the passed arguments. */
function argumentReader(args: readonly string[]): TemplateInput["argument"] {
  const places = new Map<unknown, number>();
  return (name, isRest) => {
    const place = remember(places, name ?? Symbol(), () => places.size);
    const given = args.slice(place, isRest ? undefined : place + 1);
    return given.length > 0 ? given.map(shellWord).join(" ") : undefined;
  };
}

export function readMise(input: ReaderInput): TaskFile {
  const { request, files, budget } = input;
  const { configs, tasks } = readConfigs(input);

  /** The variables and the environment of one task, each worked out from those before it. */
  function contextOf(task: Task): { env: Map<string, string>; template: TemplateInput } {
    const tables = { vars: new Map<string, string>(), env: new Map<string, string>() };
    const templateAt = (root: string): TemplateInput => ({
      budget,
      variable(name) {
        const [table, key = ""] = name.split(".");
        if (name === "config_root") return root;
        if (name === "cwd") return request.folder;
        if (table === "vars") return tables.vars.get(key);
        if (table !== "env") return undefined;
        return tables.env.get(key) ?? environmentValue(input, key) ?? unset(key);
      },
    });
    for (const { root, fields } of [...configs, task]) {
      for (const table of ["vars", "env"] as const) {
        // `_` holds directives, such as a file to load.
        for (const [name, value] of itemsOf(fields[table]).flatMap(entriesOf)) {
          if (name === "_" || value === false) continue;
          const text = textOf(value) ?? textOf(fieldsOf(value).value) ?? UNKNOWN;
          tables[table].set(name, render(text, templateAt(root)));
        }
      }
    }
    tables.env.set("MISE_CONFIG_ROOT", task.root).set("MISE_PROJECT_ROOT", task.root);
    return { env: tables.env, template: templateAt(task.root) };
  }

  function tasksNamed(name: string): Task[] {
    const exact = tasks.get(name);
    if (exact) return [exact];
    budget.spend(tasks.size);
    const matches = textMatcher(name);
    return [...tasks.values()]
      .filter((task) => matches(task.name) || stringsOf(task.fields.alias).includes(name));
  }

  /** Follows references to tasks: names with their arguments, or tables that hold them. */
  function followAll(plan: Plan, references: unknown, template: TemplateInput): void {
    for (const reference of itemsOf(references)) {
      const { task, tasks, args } = fieldsOf(reference);
      for (const call of stringsOf(reference, task, tasks)) {
        const [name = "", ...rest] = words(render(call, template));
        const passed = [...rest, ...stringsOf(args).map((arg) => render(arg, template))];
        for (const named of tasksNamed(name)) follow(plan, named, passed);
      }
    }
  }

  function follow(plan: Plan, task: Task, args: readonly string[]): void {
    const { name, file, root, fields } = task;
    plan.runOnce(JSON.stringify([name, args]), () => {
      const { env, template } = contextOf(task);
      const usualDir = configs.findLast((config) => config.root === root)?.fields.task_config;
      const dir = render(textOf(fields.dir ?? fieldsOf(usualDir).dir) ?? ".", template);
      const folder = absolute(root, files.workspace.expandHome(dir));
      const step = { task: name, file, folder, env: Object.fromEntries(env) };
      const addScript = (script: string): void =>
        plan.add({ ...step, command: runBy(shebangOf(script), script), args });

      followAll(plan, fields.depends, template);
      const named = textOf(fields.file);
      if (task.isScript) addScript(files.text(file) ?? UNKNOWN);
      else if (named) addScript(files.text(absolute(root, render(named, template))) ?? UNKNOWN);

      const entries = itemsOf(fields.run);
      const takesArguments = fields.usage !== undefined ||
        stringsOf(entries).some((text) => DECLARES_ARGUMENTS.test(budget.paid(text)));
      const argument = argumentReader(args);
      for (const [index, entry] of entries.entries()) {
        if (isObject(entry)) followAll(plan, entry, template);
        const script = render(textOf(entry) ?? "", { ...template, argument });
        const passed = index === entries.length - 1 && !takesArguments ? args : [];
        if (script.trimStart().startsWith("#!")) addScript(script.trimStart());
        else if (script) {
          plan.add({
            ...step,
            command: runBy(textOf(fields.shell), withArguments(script, passed)),
          });
        }
      }
      followAll(plan, fields.depends_post, template);
    });
  }

  function isStartable({ root, fields }: Task): boolean {
    return root === request.folder && fields.hide !== true && fields.confirm === undefined &&
      !stringsOf(fields.usage, fields.run).some((text) => REQUIRES_ARGUMENT.test(text));
  }

  return {
    startable: () =>
      [...tasks.values()].filter(isStartable)
        .map(({ name, fields }) => ({ name, outputs: stringsOf(fields.outputs) })),
    follow(plan, names, args) {
      for (const task of (names.length > 0 ? names : ["default"]).flatMap(tasksNamed)) {
        follow(plan, task, args);
      }
    },
  };
}
