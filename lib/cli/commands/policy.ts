import { messageOf } from "../../base/errors.ts";
import { counted, excerpt, printable } from "../../base/text.ts";
import { judge } from "../../judge.ts";
import { parsePolicy } from "../../policy/parse.ts";
import { BUZZ_FILE, type Policy, POLICY_FILE } from "../../policy/policy.ts";
import { misnamedPolicies, workingTexts } from "../../policy/working.ts";
import type { Action } from "../../request.ts";
import { Call } from "../../rules/call.ts";
import { RULES } from "../../rules/mod.ts";
import { loadPolicies } from "../../rules/policies.ts";
import { pendingLoosenings } from "../../rules/reference.ts";
import type { Example, Rule } from "../../rules/rule.ts";
import { workspaceRules } from "../../rules/workspace_rules.ts";
import { Workspace } from "../../workspace/workspace.ts";
import { type Command, outputFlag } from "../command.ts";
import { paint, print, printJson } from "../terminal.ts";

/** The field names of `-o json`. */
interface Report {
  readonly schema_version: 1;
  readonly ok: boolean;
  readonly files: readonly string[];
  readonly rules: number;
  readonly examples: number;
  readonly faults: readonly string[];
  /** What magus does not read, which is no mistake in itself. */
  readonly notices: readonly string[];
  readonly pending: readonly string[];
}

function actionFor(rule: Rule, example: Example): Action {
  if (typeof example !== "string") {
    return { kind: "write", writes: [{ path: example.input, how: "replace" }] };
  }
  return rule.when.actions?.includes("spawn")
    ? { kind: "spawn", agentType: example, prompt: "" }
    : { kind: "command", command: example };
}

/** Whether this one rule speaks, whatever the others and the committed policy have to say. */
async function fires(
  workspace: Workspace,
  policy: Policy,
  rule: Rule,
  action: Action,
): Promise<boolean> {
  const request = { action, cwd: workspace.cwd, caller: {}, abilities: {}, hooked: false };
  const { call } = await judge({ ...request, phase: "before" }, workspace);
  const [fault] = call.line.faults;
  if (fault) throw new SyntaxError(fault.message);
  const alone = new Call(call.request, workspace, call.line, call.effects, policy, []);
  return await rule.check(alone) !== undefined;
}

async function exampleFaults(workspace: Workspace, policy: Policy, rule: Rule): Promise<string[]> {
  const faults: string[] = [];
  for (const [list, isCaught] of [["catches", true], ["passes", false]] as const) {
    for (const example of rule.examples[list]) {
      const text = excerpt(typeof example === "string" ? example : example.input, 200);
      const wrong = await fires(workspace, policy, rule, actionFor(rule, example)).then(
        (fired) => fired === isCaught ? undefined : isCaught ? "is not caught" : "is caught",
        (error) => `cannot be read (${messageOf(error)})`,
      );
      if (wrong) faults.push(`${rule.name}: \`${text}\` is listed under "${list}", but ${wrong}`);
    }
  }
  return faults;
}

/** A replacement that its own rule refuses would send an agent round in a circle. */
async function circularUse(workspace: Workspace, policy: Policy, rule: Rule): Promise<string[]> {
  const use = policy.commands.find(({ name }) => `workspace:${name}` === rule.name)?.use;
  const isCaught = use &&
    await fires(workspace, policy, rule, { kind: "command", command: use }).catch(() => false);
  return isCaught ? [`${rule.name}: it catches its own "use", \`${excerpt(use, 200)}\``] : [];
}

async function check(workspace: Workspace): Promise<Report> {
  const texts = workingTexts(workspace);
  const copy = parsePolicy(texts, RULES);
  const rules = workspaceRules(copy.policy);
  const faults = [...copy.faults, ...misnamedPolicies(workspace)];
  for (const [index, rule] of rules.entries()) {
    if (rules.findIndex(({ name }) => name === rule.name) < index) {
      faults.push(`${rule.name}: another rule has this name`);
    }
    faults.push(...await exampleFaults(workspace, copy.policy, rule));
    faults.push(...await circularUse(workspace, copy.policy, rule));
  }
  return {
    schema_version: 1,
    ok: faults.length === 0,
    files: [
      ...texts.jsonc === undefined ? [] : [POLICY_FILE],
      ...texts.buzz === undefined ? [] : [BUZZ_FILE],
    ],
    rules: rules.length,
    examples: rules.flatMap(({ examples }) => [...examples.catches, ...examples.passes]).length,
    faults,
    notices: copy.notices,
    pending: pendingLoosenings(await loadPolicies(workspace)),
  };
}

function outcomeText({ ok, files, rules, examples, faults }: Report): string {
  if (files.length === 0) return `There is no ${POLICY_FILE}; \`magus init\` writes one.`;
  const subject = files.join(" and ");
  if (!ok) return `${counted(faults.length, "fault")} in ${subject}`;
  const own = counted(rules, "rule of its own", "rules of its own");
  return `${paint("green", "ok")}: ${subject}, with ${own} and ${counted(examples, "example")}`;
}

function reportText(report: Report): string {
  const { faults, notices, pending } = report;
  return [
    ...faults.map((fault) => `${paint("red", "fault")}: ${printable(fault)}`),
    ...notices.map((notice) => `${paint("yellow", "notice")}: ${printable(notice)}`),
    ...pending.map((line) => `${paint("cyan", "once committed")}: ${printable(line)}`),
    outcomeText(report),
  ].join("\n");
}

export const commands: Command[] = [{
  name: "policy check",
  summary: "Validate the policy, run its examples, and show what waits for a commit",
  details:
    "Each rule's `catches` and `passes` are judged from the workspace's root, and none is run. The exit code is 1 when there is a fault, and 0 otherwise.",
  flags: [outputFlag("text", "json")],
  async run(args) {
    const report = await check(new Workspace(new Workspace(Deno.cwd()).root, { lasting: true }));
    if (args.value("output") === "json") printJson(report);
    else print(reportText(report));
    return report.ok ? 0 : 1;
  },
}];
