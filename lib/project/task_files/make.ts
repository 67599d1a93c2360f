import { remember } from "../../base/memo.ts";
import { words } from "../../base/text.ts";
import {
  logicalLines,
  MAX_INCLUDE_DEPTH,
  type ReadFile,
  type Recipe,
  type TaskReader,
  UNKNOWN,
} from "./task_file.ts";

const ASSIGNMENT = /^(?:(?:export|override)\s+)*([\w.-]+)\s*(:{0,3}|[?+!])=\s*(.*)/;
const CONDITIONAL = /^(ifn?eq|ifn?def|else|endif)\b/;
const INNERMOST_REFERENCE = /\$\(([^()$]*)\)|\$\{([^{}$]*)\}|\$([\w@<^*?])/g;

/** Keeps a dollar that is meant for the shell out of further rounds of expansion. */
const DOLLAR = "\0";
const MAX_ROUNDS = 8;
const MAX_EXPANDED_LENGTH = 8192;

interface Target {
  readonly lines: string[];
  readonly needs: string[];
}

interface Makefile {
  readonly variables: Map<string, string>;
  readonly recipes: Map<string, Target>;
  readonly included: Set<string>;
}

function valueOf(reference: string, { variables }: Makefile): string {
  if (/^[\w.-]+$/.test(reference)) return variables.get(reference) ?? "";
  const [, condition, then = "", otherwise = ""] = /^if ([^,]*),([^,]*),?(.*)/.exec(reference) ??
    [];
  if (condition !== undefined) return condition.trim() ? then : otherwise;
  // A look-up of where a tool is installed gives, for our purpose, the tool.
  return /^shell (?:which|command -v) ([\w-]+)/.exec(reference)?.[1] ??
    UNKNOWN.replace("$", DOLLAR);
}

function expanded(text: string, makefile: Makefile): string {
  for (let round = 0; round < MAX_ROUNDS && text.includes("$"); round++) {
    let room = MAX_EXPANDED_LENGTH;
    text = text.replaceAll("$$", DOLLAR).replace(INNERMOST_REFERENCE, (_, paren, brace, letter) => {
      const value = valueOf(paren ?? brace ?? letter, makefile);
      return (room -= value.length) < 0 ? "" : value;
    });
  }
  return text.replaceAll(DOLLAR, "$");
}

function assign([, name = "", operator, value = ""]: string[], { variables }: Makefile): void {
  const before = variables.get(name);
  if (operator === "?" && before !== undefined) return;
  if (operator === "!") variables.set(name, `$(shell ${value})`);
  else if (operator === "+") variables.set(name, `${before ?? ""} ${value}`);
  else variables.set(name, value.trim().replace(`$(${name})`, () => before ?? ""));
}

function readInto(makefile: Makefile, file: string, read: ReadFile, depth: number): void {
  if (depth > MAX_INCLUDE_DEPTH || makefile.included.has(file)) return;
  makefile.included.add(file);
  let open: Target[] = [];
  let isDefining = false;
  for (const raw of logicalLines(read(file) ?? "")) {
    if (raw.startsWith("\t")) {
      for (const { lines } of open) lines.push(raw.trim());
      continue;
    }
    const line = raw.replace(/#.*/, "").trim();
    // Both sides of a conditional are read, since only make can tell which is taken.
    if (line === "" || CONDITIONAL.test(line)) continue;
    open = [];
    isDefining = isDefining ? line !== "endef" : /^(export |override )?define\s/.test(line);
    if (isDefining) continue;
    const assignment = ASSIGNMENT.exec(line);
    const included = /^[-s]?include\s(.*)/.exec(line)?.[1];
    if (assignment) assign(assignment, makefile);
    else if (included) {
      for (const name of words(expanded(included, makefile))) {
        readInto(makefile, name, read, depth + 1);
      }
    } else {
      const [, targets, needed = "", inline] = /^([^:=]+)::?([^;=]*)(?:;(.*))?$/.exec(line) ?? [];
      const names = targets ? words(expanded(targets, makefile)) : [];
      open = names.map((name) =>
        remember(makefile.recipes, name, () => ({ lines: [], needs: [] }))
      );
      for (const { lines, needs } of open) {
        needs.push(...words(expanded(needed, makefile)));
        if (inline) lines.push(inline.trim());
      }
    }
  }
}

export const makeTasks: TaskReader = (file, read) => {
  const makefile: Makefile = {
    variables: new Map([["MAKE", "make"], ["CURDIR", "."], ["PWD", "."]]),
    recipes: new Map(),
    included: new Set(),
  };
  readInto(makefile, file, read, 0);
  const phony = makefile.recipes.get(".PHONY")?.needs ?? [];
  return [...makefile.recipes].filter(([name]) => /^\w[^%$]*$/.test(name))
    .map(([name, { lines, needs }]): Recipe => ({
      name,
      needs,
      commands: lines.map((line) => expanded(line, makefile).replace(/^[\s@+-]+/, "")),
      outputs: /[./]/.test(name) && !phony.includes(name) ? [name] : undefined,
    }));
};
