import { remember } from "../../base/memo.ts";
import { words } from "../../base/text.ts";
import {
  type Allowance,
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
  /** The prerequisites of each rule for it, as written there. */
  readonly needs: string[];
}

interface Makefile {
  readonly variables: Map<string, string>;
  readonly recipes: Map<string, Target>;
  readonly included: Set<string>;
  readonly fits: Allowance;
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
      return (room -= value.length) >= 0 && makefile.fits(value.length) ? value : "";
    });
  }
  return text.replaceAll(DOLLAR, "$");
}

function assign(
  [, name = "", operator, value = ""]: string[],
  { variables, fits }: Makefile,
): void {
  const before = variables.get(name);
  if (operator === "?" && before !== undefined) return;
  if (operator === "!") variables.set(name, `$(shell ${value})`);
  else if (operator === "+") variables.set(name, `${before ?? ""} ${value}`);
  else {variables.set(
      name,
      value.trim().replace(`$(${name})`, () => before && fits(before.length) ? before : ""),
    );}
}

function addLine(targets: readonly Target[], line: string, { fits }: Makefile): void {
  if (!fits(targets.length * line.length)) return;
  for (const { lines } of targets) lines.push(line.trim());
}

function readInto(makefile: Makefile, file: string, read: ReadFile, depth: number): void {
  if (depth > MAX_INCLUDE_DEPTH || makefile.included.has(file)) return;
  makefile.included.add(file);
  let open: Target[] = [];
  let isDefining = false;
  for (const raw of logicalLines(read(file) ?? "")) {
    if (raw.startsWith("\t")) {
      addLine(open, raw, makefile);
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
      const prerequisites = expanded(needed, makefile);
      if (makefile.fits(open.length * prerequisites.length)) {
        for (const { needs } of open) needs.push(prerequisites);
      }
      if (inline) addLine(open, inline, makefile);
    }
  }
}

export const makeTasks: TaskReader = (file, read, fits) => {
  const makefile: Makefile = {
    variables: new Map([["MAKE", "make"], ["CURDIR", "."], ["PWD", "."]]),
    recipes: new Map(),
    included: new Set(),
    fits,
  };
  readInto(makefile, file, read, 0);
  const phony = new Set(makefile.recipes.get(".PHONY")?.needs.flatMap(words));
  return [...makefile.recipes].filter(([name]) => /^\w[^%$]*$/.test(name))
    .map(([name, { lines, needs }]): Recipe => ({
      name,
      needs: needs.flatMap(words),
      commands: lines.map((line) => expanded(line, makefile).replace(/^[\s@+-]+/, "")),
      outputs: /[./]/.test(name) && !phony.has(name) ? [name] : undefined,
    }));
};
