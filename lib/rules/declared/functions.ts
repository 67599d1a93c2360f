// The functions of a `magus.rules.js`: what each is given, and what is made of its answer.

import { digest } from "../../base/digest.ts";
import { remember } from "../../base/memo.ts";
import { among, isObject, isString, listOf, objectWith, optional } from "../../base/shape.ts";
import { excerpt } from "../../base/text.ts";
import { gradedAs } from "../../leases/mod.ts";
import type { Engine } from "../../policy/engine.ts";
import {
  DECLARED_PREFIX,
  type FunctionsFile,
  RULE_DECISIONS,
  RULE_NAME,
} from "../../policy/policy.ts";
import type { Action } from "../../request.ts";
import type { Line } from "../../shell/invocation.ts";
import { readCached, writeCache } from "../../state/cache.ts";
import { currentBranch } from "../../workspace/repository.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import type { Call } from "../call.ts";
import { policyFault } from "../line/policy_fault.ts";
import type { Finding, Rule } from "../rule.ts";

export const FUNCTION_NAMES = ["command", "write", "spawn", "tool"] as const;

export type FunctionName = typeof FUNCTION_NAMES[number];

/** A host may drop a reply that is too long, and the verdict with it. */
const MAX_TEXT = 2000;

interface Answer {
  readonly decision: Rule["decision"];
  readonly reason: string;
  readonly use?: string;
  readonly name?: string;
}

export interface Answers {
  readonly answers: readonly Answer[];
  readonly faults: readonly string[];
  /** The file did not load, so its other functions need not be tried. */
  readonly isBroken?: boolean;
}

const isAnswer = objectWith<Answer>({
  decision: among(RULE_DECISIONS),
  reason: (value): value is string => isString(value) && value !== "",
  use: optional(isString),
  name: optional((value): value is string =>
    isString(value) && value.length <= MAX_TEXT && RULE_NAME.test(value)
  ),
});

function fieldsFor(name: FunctionName, call: Call): object[] {
  const { request: { action }, line, workspace } = call;
  switch (name) {
    case "command": {
      const commands = line.invocations.map(({ program, args }) => ({
        program,
        args: args.map(({ known, text }) => known ? text : null),
      }));
      return [{ line: line.source, commands }];
    }
    case "write": {
      const text = action.kind === "write" ? action.text ?? null : null;
      const paths = new Set(call.effectsOf("change").flatMap(({ target }) => target.path ?? []));
      return [...paths].map((path) => ({ path: workspace.relative(path) ?? path, text }));
    }
    case "spawn":
      return action.kind === "spawn"
        ? [{ agentType: action.agentType, model: action.model ?? null, prompt: action.prompt }]
        : [];
    case "tool":
      return action.kind === "tool" ? [{ tool: action.tool, input: action.input }] : [];
  }
}

/** What a function is given for a call, one item for each time that it is run. */
export function inputsFor(name: FunctionName, call: Call): object[] {
  const { cwd, disk, repository } = call.workspace;
  const branch = (repository && currentBranch(disk, repository)) ?? null;
  const lease = gradedAs(call)?.lease ?? null;
  return fieldsFor(name, call).map((fields) => ({ cwd, branch, lease, ...fields }));
}

export function answersOf(engine: Engine, name: FunctionName, inputs: readonly object[]): Answers {
  if (engine.loadFault) return { answers: [], faults: [engine.loadFault], isBroken: true };
  const answers: Answer[] = [];
  const faults = new Set<string>();
  engine.startClock();
  for (const input of engine.exported.includes(name) ? inputs : []) {
    const outcome = engine.run(name, input);
    if ("fault" in outcome) faults.add(outcome.fault);
    else if (isAnswer(outcome.value)) answers.push(outcome.value);
    else if (!isSilence(outcome.value)) {
      const what = `returned ${excerpt(JSON.stringify(outcome.value))}, and must return nothing ` +
        'or { decision: "deny" | "ask" | "advise", reason, use?, name? }';
      faults.add(engine.faultIn(name, what));
    }
    if (engine.isCutOff) break;
  }
  return { answers, faults: [...faults] };
}

function isSilence(value: unknown): boolean {
  return value === null || value === false || (isObject(value) && value.decision === "pass");
}

const exportsOf = new WeakMap<FunctionsFile, readonly string[] | undefined>();

/** Files share 16 entries, so that editing one does not fill the cache. */
function cacheName({ source }: FunctionsFile): string {
  return `exports-${digest(source)[0]}`;
}

/** The functions that a file exports, if it has been loaded before. */
function knownExports(
  workspace: Workspace,
  functions: FunctionsFile,
): readonly string[] | undefined {
  return remember(
    exportsOf,
    functions,
    () => readCached(workspace, cacheName(functions), functions.source, listOf(isString)),
  );
}

function rememberExports(workspace: Workspace, functions: FunctionsFile, engine: Engine): void {
  const names = FUNCTION_NAMES.filter((name) => engine.exported.includes(name));
  exportsOf.set(functions, names);
  writeCache(workspace, cacheName(functions), functions.source, names);
}

/** The committed and the working policy often have the same file, which then runs once. */
const answered = new WeakMap<Line, Map<string, Promise<Answers>>>();

function ask(functions: FunctionsFile, name: FunctionName, call: Call): Promise<Answers> {
  const run = async (): Promise<Answers> => {
    const known = knownExports(call.workspace, functions);
    const inputs = known && !known.includes(name) ? [] : inputsFor(name, call);
    if (inputs.length === 0) return { answers: [], faults: [] };
    const { engineFor } = await import("../../policy/engine.ts");
    const engine = await engineFor(functions);
    if (!known && !engine.loadFault) rememberExports(call.workspace, functions, engine);
    return answersOf(engine, name, inputs);
  };
  const key = `${name}\0${functions.file}\0${functions.source}`;
  return remember(remember(answered, call.line, () => new Map()), key, run);
}

function findingOf({ reason, use }: Answer): Finding {
  const message = reason.slice(0, MAX_TEXT);
  // Part of a command is worse than none.
  const next = use && use.length <= MAX_TEXT ? [use] : undefined;
  return { message, next, once: message };
}

/** What one function has said, as a rule that can be asked again about a part of the call. */
function ruleFor(functions: FunctionsFile, name: FunctionName, answer: Answer): Rule {
  const isAlike = (other: Answer): boolean =>
    other.name === answer.name && other.decision === answer.decision;
  return {
    name: DECLARED_PREFIX + (answer.name ?? name),
    decision: answer.decision,
    summary: `What \`${name}\` in ${functions.file} catches.`,
    why: answer.reason,
    when: { actions: [name] },
    check: async (call) =>
      (await ask(functions, name, call)).answers.filter(isAlike).map(findingOf),
    examples: { catches: [], passes: [] },
  };
}

/** A rule for each kind of verdict that a file's functions give on a call, and one for faults. */
export async function functionRules(
  functions: FunctionsFile,
  call: Call,
  countsAs: readonly Action["kind"][],
): Promise<Rule[]> {
  const rules: Rule[] = [];
  for (const name of FUNCTION_NAMES) {
    // A shell command writes too.
    if (name !== "write" && !countsAs.includes(name)) continue;
    call.workspace.checkDeadline();
    const { answers, faults, isBroken } = await ask(functions, name, call);
    const kinds = new Map(answers.map((answer) => [`${answer.decision} ${answer.name}`, answer]));
    rules.push(...[...kinds.values()].map((answer) => ruleFor(functions, name, answer)));
    const findings = faults.map((fault): Finding => {
      const message = `${fault}. The other rules still apply.`;
      return { message, once: message, weight: "notice" };
    });
    if (findings.length > 0) {
      rules.push({
        ...policyFault,
        when: { actions: [name] },
        check: () => findings,
      });
    }
    if (isBroken) break;
  }
  return rules;
}
