import { dirname } from "@std/path";
import { words } from "../base/text.ts";
import { entriesOf, parseManifest, stringsOf } from "./data.ts";
import type { Plan } from "./plan.ts";
import type { ReaderInput, TaskFile } from "./reader.ts";
import { shellWord, withArguments } from "./shell_text.ts";
import { UNKNOWN } from "./unknown.ts";

/** A static method or a command class, which Composer calls in its own process. */
const PHP_CALLBACK = /^[\w\\]+(::\w+|\\\w+Command)$/;

function withPassedArguments(line: string, args: readonly string[]): string {
  if (line.includes("@no_additional_args")) return line.replace(/ ?@no_additional_args/, "");
  if (!line.includes("@additional_args")) return withArguments(line, args);
  return line.replace("@additional_args", () => args.map(shellWord).join(" "));
}

export function readComposer({ file, files, budget }: ReaderInput): TaskFile {
  const manifest = parseManifest(files.text(file));
  const scripts = new Map(entriesOf(manifest.scripts));
  const aliases = entriesOf(manifest["scripts-aliases"]);

  function follow(plan: Plan, task: string, args: string[], env: Record<string, string>): void {
    plan.run(task, () => {
      for (const line of stringsOf(scripts.get(task))) {
        const [first = "", ...rest] = words(budget.paid(line));
        if (first === "@putenv") {
          const [name = "", ...value] = rest.join(" ").split("=");
          env[name] = value.join("=");
        } else if (/^@(?!(php|composer)$)/.test(first)) {
          const passed = rest.includes("@no_additional_args") ? [] : args;
          const own = rest.filter((word) => !word.endsWith("additional_args"));
          follow(plan, first.slice(1), [...own, ...passed], env);
        } else {
          const command = PHP_CALLBACK.test(line)
            ? UNKNOWN
            : withPassedArguments(line.replace(/^@/, ""), args);
          plan.add({ task, file, folder: dirname(file), env, command });
        }
      }
    });
  }

  return {
    startable: () =>
      [...scripts.keys()].filter((name) => !/^(pre|post)-/.test(name))
        .map((name) => ({ name, outputs: [] })),
    follow(plan, names, args) {
      for (const name of names) {
        const aliased = aliases.find(([, others]) => stringsOf(others).includes(name));
        follow(plan, aliased?.[0] ?? name, [...args], {});
      }
    },
  };
}
