import { type Activity, findStop } from "../../activity/events.ts";
import { type Explanation, explanationOf, type ProgramNode } from "../../activity/explanation.ts";
import { localTime } from "../../activity/summary.ts";
import { InputError } from "../../base/errors.ts";
import { excerpt, printable } from "../../base/text.ts";
import { judge } from "../../judge.ts";
import { callFromEvent } from "../../replay.ts";
import type { Request } from "../../request.ts";
import { scopeToSave } from "../../saving.ts";
import { REF_PATTERN } from "../../state/grants.ts";
import { Workspace } from "../../workspace/workspace.ts";
import { misuse } from "../arguments.ts";
import { type Arguments, type Command, outputFlag } from "../command.ts";
import { paint, paintDecision, print, printJson } from "../terminal.ts";

/** A longer list is cut short in the text, and is whole in JSON. */
const MAX_LINES = 60;

interface Subject extends Pick<Request, "action" | "cwd" | "caller"> {
  /** The stop that a ref names. */
  readonly recorded?: Activity;
}

function subjectOf(args: Arguments): Subject {
  const [operand, path, cwd] = [args.operands[0], args.value("path"), Deno.cwd()];
  const caller = { lease: args.value("lease") };
  if (path !== undefined && operand === undefined) {
    return { action: { kind: "write", writes: [{ path, how: "edit" }] }, cwd, caller };
  }
  if (operand === undefined || path !== undefined) {
    throw misuse(explain, "Give one of a quoted command, a ref or --path");
  }
  if (!REF_PATTERN.test(operand)) {
    return { action: { kind: "command", command: operand }, cwd, caller };
  }
  const { stop } = findStop(new Workspace(cwd), operand);
  return { ...callFromEvent(stop), recorded: stop };
}

function treeLines({ command, where, effects, runs }: ProgramNode): string[] {
  const place = where.length > 0 ? paint("dim", `  (${excerpt(where.join(", "), 160)})`) : "";
  const beneath = [
    ...effects.map((effect) => paint("cyan", `-> ${excerpt(effect, 160)}`)),
    ...runs.flatMap(treeLines),
  ];
  return [excerpt(command, 160) + place, ...beneath.map((line) => `  ${line}`)];
}

function section(title: string, lines: readonly string[]): string {
  const shown = lines.length > 0 ? lines.slice(0, MAX_LINES) : ["nothing"];
  if (lines.length > MAX_LINES) shown.push(`and ${lines.length - MAX_LINES} more; -o json has all`);
  return [paint("bold", title), ...shown.map((line) => `  ${line}`)].join("\n");
}

function savedLines({ workspace, refs, paths }: Explanation["saved"]): string[] {
  return [
    ...workspace ? ["all that git could not give back in the workspace"] : [],
    ...refs ? ["the commits of branches, tags and stashes"] : [],
    ...paths.map((path) => excerpt(path, 160)),
  ];
}

function explanationText(
  { decision, programs, effects, lost, saved, findings }: Explanation,
): string {
  const said = findings.flatMap(({ rule, decision, layer, message, next }) => [
    `${paintDecision(decision)} [${excerpt(rule)}], by the ${layer} policy`,
    ...printable(message).split("\n").map((line) => `  ${line}`),
    ...next.map((command) => `  Run instead: ${excerpt(command, 400)}`),
  ]);
  return [
    programs.length > 0
      ? section("Runs", programs.flatMap(treeLines))
      : section("Does", effects.map((effect) => excerpt(effect, 160))),
    section("Would lose", lost.map(({ what, why }) => `${excerpt(what, 160)} (${excerpt(why)})`)),
    section("Saved first, when a hook lets it run", savedLines(saved)),
    section("Findings", said),
    `${paint("bold", "Verdict")}: ${paintDecision(decision)}`,
  ].join("\n");
}

function recordedText({ time, cwd, host, decision, rule, ran, reason, input }: Activity): string {
  return section(`Stopped on ${localTime(time)}`, [
    excerpt(input, 400),
    `in ${excerpt(cwd, 160)}${host ? `, from ${excerpt(host)}` : ""}`,
    `${paintDecision(decision)} [${excerpt(rule ?? "-")}]: ${
      excerpt(reason ?? "no reason was kept", 1000)
    }`,
    ...ran ? ["It went on to run."] : [],
  ]);
}

const explain: Command = {
  name: "explain",
  summary: "Show how a command, a write or an earlier stop is judged",
  operands: "[command|ref]",
  details:
    "It shows the programs that the line runs as a tree, their effects, what would be lost or saved, and each rule's finding with its layer. Given a ref, it shows the stop as it was recorded, and then judges that call again, on the files as they are now. Nothing is run or recorded, and the exit code is 0 whatever the verdict.",
  flags: [
    { name: "path", value: "path", help: "Explain an edit of this file" },
    { name: "lease", value: "id", help: "Explain it for a worker that holds this lease" },
    outputFlag("text", "json"),
  ],
  examples: ["magus explain 'sudo sh -c \"rm -rf dist src\"'", "magus explain --path magus.jsonc"],
  async run(args) {
    const { recorded, action, cwd, caller } = subjectOf(args);
    const isJson = args.value("output") === "json";
    if (recorded && !isJson) print(recordedText(recorded));
    // The trail leaves out a tool's input, and cuts a very long command short.
    if (action.kind === "none") {
      if (isJson) printJson({ schema_version: 1, recorded });
      else print("The trail does not hold enough of this call to judge it again.");
      return 0;
    }
    const workspace = new Workspace(cwd, { lasting: true });
    if (!workspace.disk.isFolder(cwd)) {
      throw new InputError(`The folder ${excerpt(cwd, 200)} is gone.`);
    }
    const request = { action, cwd, caller, abilities: { rendersAsk: true }, hooked: false };
    const judgement = await judge({ ...request, phase: "before" }, workspace);
    const scope = judgement.decision === "deny" ? undefined : await scopeToSave(judgement.call);
    const explanation = explanationOf(judgement, scope);
    if (isJson) printJson({ ...explanation, recorded });
    else print(explanationText(explanation));
    return 0;
  },
};

export const commands = [explain];
