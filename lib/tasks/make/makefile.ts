import { remember } from "../../base/memo.ts";
import { absolute } from "../../base/paths.ts";
import { MAX_INCLUDE_DEPTH, type ReaderInput } from "../reader.ts";
import { withoutUnset } from "../unknown.ts";
import { Conditionals } from "./conditionals.ts";
import { Expander } from "./expander.ts";
import { wildcard } from "./functions.ts";
import { joined, logicalLines, splitAt, stemOf, withStem, wordsOf } from "./syntax.ts";
import { type Assignment, assignmentIn, Scope } from "./variables.ts";

export interface RecipeLine {
  readonly text: string;
  /** It stands under a condition that may not hold. */
  readonly conditional: boolean;
}

/** What one rule says of one of its targets. */
export interface Rule {
  /** With its unset variables, which the name that it is filed under leaves out. */
  readonly target: string;
  readonly file: string;
  readonly prerequisites: readonly string[];
  readonly orderOnly: readonly string[];
  readonly recipe: readonly RecipeLine[];
  /** A later recipe replaces an earlier one, unless it has two colons or may not be read. */
  readonly replaces: boolean;
  readonly stem?: string;
}

const DEFAULTS = {
  MAKE: "make",
  RM: "rm -f",
  CC: "cc",
  CXX: "g++",
  AR: "ar",
  SHELL: "/bin/sh",
  MAKELEVEL: "0",
};

const DEFINE = /^((?:(?:export|override)\s+)*)define\s+(?![\s:+?!=])(.*)/;
const SUFFIX_RULE = /^(\.[a-z]+)(\.[a-z]+)$/;

/** The name by which make knows a target. */
export function targetName(written: string): string {
  return withoutUnset(written).replace(/^(\.\/+)+(?=.)/, "");
}

/** A recipe that follows its rule's `;` keeps its `#`, which is the shell's to read. */
function withoutComment(line: string): string {
  const [code] = splitAt(line, "#");
  const [rule, recipe] = splitAt(code, ";");
  const hasRecipe = recipe !== undefined && rule.includes(":") && !rule.includes("=");
  return hasRecipe ? line : code.replaceAll("\\#", "#");
}

/** The lines up to the `endef` that ends a definition. */
function definitionBody(lines: Iterator<string>): string {
  const body: string[] = [];
  let depth = 1;
  for (let next = lines.next(); !next.done; next = lines.next()) {
    if (DEFINE.test(next.value)) depth++;
    else if (/^ *endef\b/.test(next.value) && --depth === 0) break;
    body.push(joined(next.value));
  }
  return body.join("\n");
}

/** The variables and rules of a makefile and of those that it includes. */
export class Makefile {
  readonly globals = new Scope();
  readonly rules = new Map<string, Rule[]>();
  readonly patternRules: Rule[] = [];
  /** Assignments that hold for one target, or for those that match a pattern. */
  readonly targetVariables: [pattern: string, assignment: Assignment][] = [];
  readonly expander: Expander;
  exportsAll = false;
  /** The files being read, the innermost last. */
  readonly #reading: string[] = [];
  /** Cleared while an `$(eval)` or an `include` is read that stands under an unknown condition. */
  #isCertain = true;

  constructor(readonly input: ReaderInput, variables: Readonly<Record<string, string>>) {
    this.expander = new Expander(input, (text, scope) => this.#read(text, scope));
    const { folder, names } = input.request;
    const builtIn = { ...DEFAULTS, CURDIR: folder, MAKECMDGOALS: names.join(" ") };
    for (const [name, value] of Object.entries(builtIn)) this.globals.set(name, value, "default");
    for (const [name, value] of Object.entries(variables)) {
      this.globals.own.set(name, { value, isSimple: false, origin: "command line" });
      this.globals.exports.set(name, true);
    }
    this.#include(input.request.file ?? input.file.slice(input.file.lastIndexOf("/") + 1));
  }

  #include(name: string): void {
    const path = absolute(this.input.request.folder, name);
    if (this.#reading.length > MAX_INCLUDE_DEPTH || this.#reading.includes(path)) return;
    const text = this.input.files.text(path);
    if (text === undefined) return;
    const earlier = this.globals.get("MAKEFILE_LIST")?.value ?? "";
    this.globals.set("MAKEFILE_LIST", `${earlier} ${name}`, "file");
    this.#reading.push(path);
    this.#read(text, this.globals);
    this.#reading.pop();
  }

  #read(text: string, scope: Scope): void {
    const conditionals = new Conditionals(this.expander, scope);
    const wasCertain = this.#isCertain;
    const lines = logicalLines(text).values();
    let recipe: RecipeLine[] | undefined;
    for (const raw of lines) {
      this.input.budget.spend(raw.length);
      const { isRead } = conditionals;
      this.#isCertain = wasCertain && isRead === true;
      if (recipe && raw.startsWith(this.globals.get(".RECIPEPREFIX")?.value[0] ?? "\t")) {
        const text = raw.slice(1).replaceAll("\n\t", "\n");
        if (isRead !== false) recipe.push({ text, conditional: !this.#isCertain });
        continue;
      }
      const line = withoutComment(joined(raw)).trimStart();
      if (line === "" || conditionals.accept(line.trimEnd())) continue;
      const [, modifiers, head] = DEFINE.exec(line) ?? [];
      const body = head === undefined ? undefined : definitionBody(lines);
      if (isRead === false) continue;
      if (body === undefined) recipe = this.#statement(line, scope);
      else {
        const assignment = assignmentIn(modifiers + head!) ?? assignmentIn(`${modifiers}${head}=`);
        if (assignment) this.#assign({ ...assignment, value: body }, scope);
        recipe = undefined;
      }
    }
    this.#isCertain = wasCertain;
  }

  #assign(assignment: Assignment, scope: Scope): void {
    this.expander.assign(assignment, this.globals, scope, this.#isCertain);
  }

  /** Reads one line. If it starts a rule, this returns the recipe that the next lines fill. */
  #statement(line: string, scope: Scope): RecipeLine[] | undefined {
    const assignment = assignmentIn(line);
    const [, directive, rest = ""] = /^([-s]?include|(?:un)?export)(?:\s(.*)|$)/.exec(line) ?? [];
    if (assignment) this.#assign(assignment, scope);
    else if (directive?.endsWith("include")) {
      for (const name of this.#names(rest, scope)) this.#include(withoutUnset(name));
    } else if (directive) {
      const isExported = directive === "export";
      if (rest.trim() === "") this.exportsAll = isExported;
      for (const name of this.#names(rest, scope)) this.globals.exports.set(name, isExported);
    } else {
      // A line that is only a reference may expand to a rule, or call `$(eval)`.
      const isRule = splitAt(line, ":").length > 1;
      const [targets, after] = splitAt(isRule ? line : this.expander.expand(line, scope), ":");
      if (after !== undefined) return this.#rule(this.#names(targets, scope), after, scope);
    }
  }

  #names(text: string, scope: Scope): string[] {
    return wordsOf(this.expander.expand(text, scope))
      .filter((word) => withoutUnset(word) !== "")
      .flatMap((word) => /[*?]/.test(word) ? wildcard(word, this.input) : word);
  }

  #rule(targets: readonly string[], afterColon: string, scope: Scope): RecipeLine[] | undefined {
    const hasTwoColons = afterColon.startsWith(":");
    const rest = afterColon.slice(hasTwoColons ? 1 : 0);
    const [needs, inline] = splitAt(rest, ";");
    const assignment = assignmentIn(needs) && assignmentIn(rest);
    if (assignment) {
      for (const target of targets) this.targetVariables.push([targetName(target), assignment]);
      return undefined;
    }
    const [first, second] = splitAt(needs, ":");
    const pattern = second === undefined ? undefined : this.#names(first, scope)[0];
    const [normal = [], orderOnly = []] = splitAt(second ?? first, "|")
      .map((list = "") => this.#names(list, scope));
    const recipe = inline === undefined ? [] : [{ text: inline, conditional: !this.#isCertain }];
    for (const target of targets) {
      this.input.budget.spend(normal.length + orderOnly.length);
      const stem = pattern === undefined ? undefined : stemOf(pattern, target);
      this.#add({
        target,
        file: this.#reading.at(-1) ?? this.input.file,
        prerequisites: stem === undefined ? normal : normal.map((name) => withStem(name, stem)),
        orderOnly,
        recipe,
        replaces: !hasTwoColons && this.#isCertain,
        stem,
      });
    }
    return recipe;
  }

  #add(rule: Rule): void {
    const name = targetName(rule.target);
    const [, from, to] = SUFFIX_RULE.exec(name) ?? [];
    if (name.includes("%")) this.patternRules.push({ ...rule, target: name });
    else {
      if (to) this.patternRules.push({ ...rule, target: `%${to}`, prerequisites: [`%${from}`] });
      remember(this.rules, name, () => []).push(rule);
      const canBeDefault = !name.startsWith(".") || name.includes("/");
      if (canBeDefault && !this.globals.get(".DEFAULT_GOAL")?.value) {
        this.globals.set(".DEFAULT_GOAL", name, "file");
      }
    }
  }
}
