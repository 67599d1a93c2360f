import { InputError } from "../../base/errors.ts";
import { excerpt, nearest, printable } from "../../base/text.ts";
import type { Exception, Layer } from "../../policy/policy.ts";
import { loadPolicies } from "../../rules/policies.ts";
import { exampleText, exceptionText, ruleEntries, type RuleEntry } from "../../rules/reference.ts";
import type { Example } from "../../rules/rule.ts";
import { Workspace } from "../../workspace/workspace.ts";
import { type Command, outputFlag } from "../command.ts";
import { wrapped } from "../help.ts";
import { paint, paintDecision, print, printError, printJson, table } from "../terminal.ts";

interface Entry extends RuleEntry {
  /** Those of every layer that name the rule. */
  readonly exceptions: readonly (Exception & { layer: Layer })[];
}

async function entries(): Promise<Entry[]> {
  const policies = await loadPolicies(new Workspace(Deno.cwd()));
  for (const fault of policies.faults) printError(`magus: ${fault}`);
  const layers = [...policies.outer, { layer: "workspace", policy: policies.copies[0]! } as const];
  const all = layers.flatMap(({ layer, policy }) =>
    policy.exceptions.map((each) => ({ ...each, layer }))
  );
  return ruleEntries(policies).map((entry) => ({
    ...entry,
    exceptions: all.filter(({ rule }) => rule === entry.rule.name),
  }));
}

function decisionText({ decision, pending }: RuleEntry): string {
  return paintDecision(decision) + (pending ? ` (${pending} once committed)` : "");
}

function asJson({ rule, decision, layer, pending, exceptions }: Entry): Record<string, unknown> {
  const { name, summary, why, examples: { catches, passes } } = rule;
  return {
    name,
    default: rule.decision,
    decision,
    layer,
    pending,
    exceptions,
    summary,
    why,
    catches: catches.map(exampleText),
    passes: passes.map(exampleText),
  };
}

function page(entry: Entry): string {
  const { name, summary, why, decision, examples: { setup, catches, passes } } = entry.rule;
  const listed = (title: string, examples: readonly Example[]): string[] =>
    examples.length === 0 ? [] : [
      `${paint("bold", title)}\n${
        printable(examples.map(exampleText).join("\n")).replace(/^/gm, "  ")
      }`,
    ];
  return [
    `${paint("bold", name)}\n${wrapped(printable(summary))}`,
    table([["Default:", paintDecision(decision)], ["This workspace:", decisionText(entry)], [
      "Set by:",
      entry.layer,
    ]]),
    wrapped(printable(why)),
    ...listed(
      "Exceptions",
      entry.exceptions.map((each) => `${exceptionText(each)} (${each.layer}): ${each.reason}`),
    ),
    ...listed("Given", setup ? [setup] : []),
    ...listed("Catches", catches),
    ...listed("Lets through", passes),
  ].join("\n\n");
}

export const commands: Command[] = [{
  name: "describe rules",
  summary: "List every rule, with its default, its decision here and the layer that sets it",
  flags: [outputFlag("text", "json", "name")],
  async run(args) {
    const all = await entries();
    if (args.value("output") === "json") printJson(all.map(asJson));
    else if (args.value("output") === "name") print(all.map(({ rule }) => rule.name).join("\n"));
    else {
      const rows = all.map((
        entry,
      ) => [
        entry.rule.name,
        entry.rule.decision,
        decisionText(entry),
        entry.layer,
        printable(entry.rule.summary),
      ]);
      print(table([["RULE", "DEFAULT", "WORKSPACE", "SET BY", "CATCHES"], ...rows]));
    }
    return 0;
  },
}, {
  name: "describe rule",
  summary: "Explain one rule, with examples",
  operands: "<name>",
  flags: [outputFlag("text", "json")],
  examples: ["magus describe rule stdin-closed"],
  async run(args) {
    const [all, name] = [await entries(), args.operands[0]!];
    const entry = all.find(({ rule }) => rule.name === name) ??
      all.find(({ rule }) => rule.name === `workspace:${name}`);
    if (!entry) {
      throw new InputError(
        `Unknown rule "${excerpt(name)}"; the nearest is "${
          nearest(
            name,
            all.map(({ rule }) => rule.name),
          )
        }".`,
      );
    }
    if (args.value("output") === "json") printJson(asJson(entry));
    else print(page(entry));
    return 0;
  },
}];
