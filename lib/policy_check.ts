// What `magus policy check` finds in the files of every layer.

import { messageOf } from "./base/errors.ts";
import { among, isObject, isString, listOf, objectWith, optional, recordOf } from "./base/shape.ts";
import { excerpt, nearest } from "./base/text.ts";
import { judge } from "./judge.ts";
import { layerFolder, OUTER_LAYERS } from "./policy/locations.ts";
import { outerTexts } from "./policy/outer.ts";
import { type OuterFiles, parsePolicy, type PolicyTexts } from "./policy/parse.ts";
import { DECLARED_PREFIX, type FunctionsFile, type Layer, type Policy } from "./policy/policy.ts";
import { misnamedPolicies, namesOf, workingTexts } from "./policy/working.ts";
import type { Action } from "./request.ts";
import { Call } from "./rules/call.ts";
import {
  answersOf,
  FUNCTION_NAMES,
  type FunctionName,
  inputsFor,
} from "./rules/declared/functions.ts";
import { findingsOf } from "./rules/findings.ts";
import { RULES } from "./rules/mod.ts";
import { loadPolicies } from "./rules/policies.ts";
import { overruled, pendingLoosenings, ruleEntries } from "./rules/reference.ts";
import type { Example, Rule } from "./rules/rule.ts";
import { workspaceRules } from "./rules/workspace_rules.ts";
import type { Workspace } from "./workspace/workspace.ts";

interface Tally {
  readonly rules: number;
  readonly examples: number;
  readonly faults: readonly string[];
  /** What has no effect, which is no mistake in itself. */
  readonly notices: readonly string[];
}

/** The field names of `-o json`. */
export interface Report extends Tally {
  readonly schema_version: 1;
  readonly ok: boolean;
  readonly files: readonly string[];
  readonly layers: readonly { readonly layer: Layer; readonly files: readonly string[] }[];
  /** Each rule whose decision comes from a file. */
  readonly decided: readonly { rule: string; decision: string; layer: string }[];
  readonly pending: readonly string[];
}

type FunctionExample = string | Record<string, unknown>;

interface Examples<Each> {
  readonly catches?: readonly Each[];
  readonly passes?: readonly Each[];
}

const isExampleList = optional(
  listOf((value): value is FunctionExample => isString(value) || isObject(value)),
);
const isFunctionExamples = recordOf(
  objectWith<Examples<FunctionExample>>({ catches: isExampleList, passes: isExampleList }),
);

/** The field that an example stands for when it is only a text. */
const MAIN_FIELDS = { command: "line", write: "path", spawn: "agentType", tool: "tool" } as const;

function sum(tallies: readonly Partial<Tally>[]): Tally {
  return {
    rules: tallies.reduce((total, { rules = 0 }) => total + rules, 0),
    examples: tallies.reduce((total, { examples = 0 }) => total + examples, 0),
    faults: tallies.flatMap(({ faults = [] }) => faults),
    notices: tallies.flatMap(({ notices = [] }) => notices),
  };
}

function actionOf(kind: FunctionName, text: string): Action {
  switch (kind) {
    case "command":
      return { kind, command: text };
    case "write":
      return { kind, writes: [{ path: text, how: "replace" }] };
    case "spawn":
      return { kind, agentType: text, prompt: "" };
    case "tool":
      return { kind, tool: text, input: {} };
  }
}

/** The call as a policy alone sees it, whatever the other layers and copies have to say. */
async function callFor(workspace: Workspace, policy: Policy, action: Action): Promise<Call> {
  const request = { action, cwd: workspace.cwd, caller: {}, abilities: {}, hooked: false };
  const { call } = await judge({ ...request, phase: "before" }, workspace);
  const [fault] = call.line.faults;
  if (fault) throw new SyntaxError(fault.message);
  return new Call(call.request, workspace, call.line, call.effects, policy, [], call.loss);
}

async function runExamples<Each>(
  name: string,
  examples: Examples<Each>,
  textOf: (example: Each) => string,
  isCaught: (example: Each) => Promise<boolean>,
): Promise<Partial<Tally>> {
  const faults: string[] = [];
  const { catches = [], passes = [] } = examples;
  for (const [list, items] of [["catches", catches], ["passes", passes]] as const) {
    for (const example of items) {
      const outcome = await isCaught(example).then(
        (caught) => caught ? "is caught" : "is not caught",
        (error) => `cannot be read (${messageOf(error)})`,
      );
      if (outcome === (list === "catches" ? "is caught" : "is not caught")) continue;
      const text = excerpt(textOf(example), 200);
      faults.push(`${name}: \`${text}\` is listed under "${list}", but ${outcome}`);
    }
  }
  return { rules: 1, examples: catches.length + passes.length, faults };
}

async function checkRule(workspace: Workspace, policy: Policy, rule: Rule): Promise<Tally> {
  const textOf = (example: Example): string => isString(example) ? example : example.input;
  const kind = FUNCTION_NAMES.find((name) => rule.when.actions?.includes(name)) ?? "write";
  const isCaught = async (example: Example): Promise<boolean> => {
    const call = await callFor(workspace, policy, actionOf(kind, textOf(example)));
    return (await findingsOf(rule, call)).length > 0;
  };
  // A replacement that its own rule refuses would send an agent round in a circle.
  const use = policy.commands.find(({ name }) => DECLARED_PREFIX + name === rule.name)?.use;
  const isCircular = use && await isCaught(use).catch(() => false);
  return sum([
    await runExamples(rule.name, rule.examples, textOf, isCaught),
    {
      faults: isCircular
        ? [`${rule.name}: it catches its own "use", \`${excerpt(use, 200)}\``]
        : [],
    },
  ]);
}

async function checkFunctions(
  workspace: Workspace,
  policy: Policy,
  functions: FunctionsFile,
): Promise<Partial<Tally>> {
  const { engineFor } = await import("./policy/engine.ts");
  const engine = await engineFor(functions);
  if (engine.loadFault) return { faults: [engine.loadFault] };
  engine.startClock();
  const outcome = engine.run("examples");
  if ("fault" in outcome) return { faults: [outcome.fault] };
  const examples = outcome.value ?? {};
  const names = FUNCTION_NAMES.filter((name) => engine.exported.includes(name));
  if (!isFunctionExamples(examples) || Object.keys(examples).some((key) => !among(names)(key))) {
    const what = "must give { catches, passes } under the name of each function that it tests";
    return { faults: [engine.faultIn("examples", what)] };
  }

  const valid = [...FUNCTION_NAMES, "examples"];
  const faults = engine.exported.filter((name) => !valid.includes(name)).map((name) =>
    `${functions.file}: nothing calls the export "${excerpt(name)}"; the nearest valid name is "${
      nearest(name, valid)
    }"`
  );
  const tallies: Partial<Tally>[] = [{ faults }];
  for (const name of names) {
    const textOf = (each: FunctionExample): string => isString(each) ? each : JSON.stringify(each);
    const isCaught = async (example: FunctionExample): Promise<boolean> => {
      const fields = isString(example) ? { [MAIN_FIELDS[name]]: example } : example;
      const action = actionOf(name, String(fields[MAIN_FIELDS[name]] ?? "example"));
      const inputs = inputsFor(name, await callFor(workspace, policy, action))
        .map((input) => ({ ...input, ...fields }));
      const { answers, faults: [fault] } = answersOf(await engineFor(functions), name, inputs);
      if (fault) throw new Error(fault);
      return answers.length > 0;
    };
    tallies.push(await runExamples(DECLARED_PREFIX + name, examples[name] ?? {}, textOf, isCaught));
  }
  return sum(tallies);
}

async function checkLayer(
  workspace: Workspace,
  texts: PolicyTexts,
  outer?: OuterFiles,
): Promise<Tally> {
  const { policy, faults, notices } = parsePolicy(texts, RULES, outer);
  const tallies: Partial<Tally>[] = [];
  const names = new Set<string>();
  for (const rule of workspaceRules(policy)) {
    if (names.has(rule.name)) {
      tallies.push({ faults: [`${rule.name}: another rule has this name`] });
    }
    names.add(rule.name);
    const tally = await checkRule(workspace, policy, rule);
    tallies.push({
      ...tally,
      faults: tally.faults.map((fault) => outer ? `${outer.folder}: ${fault}` : fault),
    });
  }
  if (policy.functions) tallies.push(await checkFunctions(workspace, policy, policy.functions));
  // A function may return any name.
  const strays = policy.functions ? [] : policy.exceptions
    .filter(({ rule }) => rule.startsWith(DECLARED_PREFIX) && !names.has(rule))
    .map(({ rule }) => `${excerpt(rule)}: an exception lifts only a rule of its own layer`);
  return sum([{ faults, notices }, ...tallies, { notices: strays }]);
}

export async function checkPolicy(workspace: Workspace): Promise<Report> {
  const sources = [
    ...OUTER_LAYERS.map((layer) => ({
      layer,
      folder: layerFolder(workspace, layer),
      ...outerTexts(workspace, layer),
    })),
    {
      layer: "workspace",
      folder: workspace.root,
      texts: workingTexts(workspace),
      outer: undefined,
    } as const,
  ];
  const policies = await loadPolicies(workspace);
  const tallies: Partial<Tally>[] = [];
  for (const { folder, texts, outer } of sources) {
    tallies.push(await checkLayer(workspace, texts, outer), {
      faults: misnamedPolicies(workspace, folder),
    });
  }
  const tally = sum([...tallies, { notices: overruled(policies) }]);
  const layers = sources.map(({ layer, texts, outer }) => ({
    layer,
    files: namesOf(texts).map((name) => outer ? `${outer.folder}/${name}` : name),
  })).filter(({ files }) => files.length > 0);
  return {
    schema_version: 1,
    ok: tally.faults.length === 0,
    files: layers.flatMap(({ files }) => files),
    layers,
    ...tally,
    decided: ruleEntries(policies).filter(({ layer }) => layer !== "default")
      .map(({ rule, decision, layer }) => ({ rule: rule.name, decision, layer })),
    pending: pendingLoosenings(policies),
  };
}
