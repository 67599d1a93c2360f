import { counted, printable } from "../../base/text.ts";
import { EDITOR_TYPES } from "../../policy/editor_types.ts";
import { POLICY_FILE } from "../../policy/policy.ts";
import { checkPolicy, type Report } from "../../policy_check.ts";
import { Workspace } from "../../workspace/workspace.ts";
import { type Command, outputFlag } from "../command.ts";
import { paint, print, printJson, table } from "../terminal.ts";

function outcomeText({ ok, files, rules, examples, faults }: Report): string {
  if (files.length === 0 && ok) return `There is no ${POLICY_FILE}; \`magus init\` writes one.`;
  const subject = files.join(" and ") || "the policy";
  if (!ok) return `${counted(faults.length, "fault")} in ${subject}`;
  const own = counted(rules, "rule of its own", "rules of its own");
  return `${paint("green", "ok")}: ${subject}, with ${own} and ${counted(examples, "example")}`;
}

function reportText(report: Report): string {
  const { layers, decided, faults, notices, pending } = report;
  const hasOuterLayer = layers.some(({ layer }) => layer !== "workspace");
  const rows = decided.map(({ rule, decision, layer }) => [rule, decision, layer]);
  return [
    ...hasOuterLayer && rows.length > 0
      ? [`${table([["RULE", "DECISION", "SET BY"], ...rows])}\n`]
      : [],
    ...faults.map((fault) => `${paint("red", "fault")}: ${printable(fault)}`),
    ...notices.map((notice) => `${paint("yellow", "notice")}: ${printable(notice)}`),
    ...pending.map((line) => `${paint("cyan", "once committed")}: ${printable(line)}`),
    outcomeText(report),
  ].join("\n");
}

export const commands: Command[] = [{
  name: "policy check",
  summary: "Validate every layer of the policy, run its examples, and show what waits for a commit",
  details:
    "Each rule's `catches` and `passes` are judged from the workspace's root, and none is run. The exit code is 1 when there is a fault, and 0 otherwise.",
  flags: [outputFlag("text", "json")],
  async run(args) {
    const report = await checkPolicy(
      new Workspace(new Workspace(Deno.cwd()).root, { lasting: true }),
    );
    if (args.value("output") === "json") printJson(report);
    else print(reportText(report));
    return report.ok ? 0 : 1;
  },
}, {
  name: "policy types",
  summary: "Print the types of the functions in magus.rules.js, for an editor",
  details: "Save the output as magus.d.ts, beside magus.rules.js.",
  flags: [],
  run() {
    print(EDITOR_TYPES);
    return 0;
  },
}];
