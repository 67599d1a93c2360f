import { LimitError } from "./base/errors.ts";
import { MAX_COMMAND_BYTES } from "./base/limits.ts";
import { encode } from "./base/bytes.ts";
import { whenReady } from "./base/deferred.ts";
import { remember } from "./base/memo.ts";
import { effectsOf } from "./effects/mod.ts";
import { shellOf } from "./hosts/shell.ts";
import type { Loss } from "./loss/loss.ts";
import { lossesOf } from "./loss/mod.ts";
import { loadPolicies, loadSnapshotPolicy } from "./rules/policies.ts";
import { levelOf, type PolicyInForce } from "./policy/layers.ts";
import type { Policy } from "./policy/policy.ts";
import { programNamed } from "./programs/mod.ts";
import type { Request } from "./request.ts";
import { Call } from "./rules/call.ts";
import * as callRules from "./rules/call_rules.ts";
import { concerns, findingsDespite } from "./rules/findings.ts";
import type { Finding, Rule } from "./rules/rule.ts";
import { workspaceRules } from "./rules/workspace_rules.ts";
import type { Line } from "./shell/invocation.ts";
import { readLine } from "./shell/read_line.ts";
import { coverOf } from "./snapshots/cover.ts";
import type { Saved } from "./snapshots/mod.ts";
import { effectsBesideLine, type Equivalent, kindsOf } from "./tool_calls/equivalent.ts";
import { equivalentOf } from "./tool_calls/mod.ts";
import { type Decision, strictness } from "./verdict.ts";
import type { Workspace } from "./workspace/workspace.ts";

/** A finding, with the decision that the policy gives it. */
export interface Ruling extends Finding {
  readonly rule: string;
  readonly decision: Decision;
  readonly layer: PolicyInForce["layer"];
  /** The rule, and the call as it saw it: under that layer, and less what is excepted. */
  readonly origin: { readonly rule: Rule; readonly call: Call };
}

export interface Judgement {
  readonly decision: Decision;
  /** Strictest first. */
  readonly rulings: readonly Ruling[];
  /** The call under the first policy in force, and what it would lose under that one. */
  readonly call: Call;
  readonly loss: Loss;
}

const declared = new WeakMap<Policy, Rule[]>();

type BuiltInRules = Pick<typeof callRules, "RULES" | "STYLE_RULES">;

/** The rules that concern a call under one policy, in the order of their lists. */
async function rulesFor(
  call: Call,
  policy: PolicyInForce,
  { RULES, STYLE_RULES }: BuiltInRules,
  equivalent: Equivalent | undefined,
): Promise<Rule[]> {
  const countsAs = [call.request.action.kind, ...equivalent ? kindsOf(equivalent) : []];
  // A tool's line was not typed into the host's shell, so how it is written is nobody's concern.
  const quiet = equivalent?.line ? STYLE_RULES : [];
  const builtIn = RULES.filter((rule) =>
    levelOf(policy, rule) !== "off" && concerns(rule, call, countsAs) && !quiet.includes(rule)
  );
  return builtIn.concat(
    remember(declared, policy, () => workspaceRules(policy)).filter((rule) =>
      concerns(rule, call, countsAs)
    ),
    policy.functions
      ? await (await import("./rules/declared/functions.ts")).functionRules(
        policy.functions,
        call,
        countsAs,
      )
      : [],
  );
}

/** Among rules that decide alike, the first in the list of built-in ones names the verdict. */
function rank({ origin: { rule } }: Ruling, { RULES }: BuiltInRules): number {
  return RULES.includes(rule) ? RULES.indexOf(rule) : RULES.length;
}

function decisionFor(rule: Rule, { weight }: Finding, policy: Policy): Decision {
  const set = policy.rules[rule.name];
  const decision = set === undefined || set === "off" ? rule.decision : set;
  if (weight === "notice") return "advise";
  return weight === "grave" && decision === "ask" ? "deny" : decision;
}

/** Suggestions as the caller's shell spells them, less any that it cannot. */
async function spelledFor({ shell }: Line, next: Finding["next"]): Promise<Finding["next"]> {
  if (!next || shell !== "powershell") return next;
  const { inPowerShell } = await import("./programs/powershell/respell.ts");
  return next.flatMap((command) => inPowerShell(command) ?? []);
}

function checkedCommand({ action }: Request, equivalent: Equivalent | undefined): string {
  const command = action.kind === "command" ? action.command : equivalent?.line ?? "";
  // No character takes more than three bytes for each of its code units.
  if (command.length * 3 > MAX_COMMAND_BYTES && encode(command).length > MAX_COMMAND_BYTES) {
    throw new LimitError("The command is longer than the limit of 1 MiB");
  }
  return command;
}

/**
 * Judges a request under every layer of the policy. Records nothing. `saved`
 * is how saving the call went, once that is known to have fallen short.
 */
export async function judge(
  request: Request,
  workspace: Workspace,
  saved?: Saved,
): Promise<Judgement> {
  const { action, abilities } = request;
  // A hooked call has one deadline for all its steps, which `guard` has set.
  if (!request.hooked) workspace.beginVerdict();
  const equivalent = await equivalentOf(action, workspace);
  const command = checkedCommand(request, equivalent);
  const { line, effects } = await whenReady(() => {
    const line = readLine(command, workspace, programNamed, {
      ...shellOf(request, workspace),
      stdinClosed: abilities.stdin === "closed",
      powershell: action.kind === "command" && action.powershell,
    });
    const sources = { line, workspace };
    const beside = equivalent ? effectsBesideLine(equivalent, sources) : [];
    return { line, effects: effectsOf(action, sources).concat(beside) };
  });
  const { inForce, faults } = await loadPolicies(workspace);
  const cover = coverOf(workspace, { policy: () => loadSnapshotPolicy(workspace), saved });
  const losses = await whenReady(() => lossesOf(effects, { line, workspace }, inForce, cover));
  const calls = inForce.map((policy, index) =>
    new Call(request, workspace, line, effects, policy, faults, losses[index])
  );

  const builtIn = effects.length > 0 ? await import("./rules/mod.ts") : callRules;
  const rulings: Ruling[] = [];
  for (const [index, call] of calls.entries()) {
    const policy = inForce[index]!;
    const { layer, exceptions } = policy;
    for (const rule of await rulesFor(call, policy, builtIn, equivalent)) {
      const { findings, call: rest } = await findingsDespite(exceptions, rule, call);
      const fromTask = findings.length > 0 && line.invocations.some(({ task }) => task)
        ? await (await import("./rules/task_origin.ts")).taskOrigin(rule, rest)
        : "";
      for (const finding of findings) {
        const decision = decisionFor(rule, finding, call.policy);
        rulings.push({
          ...finding,
          message: finding.message + fromTask,
          // The policy's own suggestions are given as their author wrote them.
          next: builtIn.RULES.includes(rule) ? await spelledFor(line, finding.next) : finding.next,
          rule: rule.name,
          decision,
          layer,
          origin: { rule, call: rest },
        });
      }
    }
  }
  rulings.sort((a, b) =>
    strictness(b.decision) - strictness(a.decision) || rank(a, builtIn) - rank(b, builtIn)
  );
  const call = calls[0]!;
  return { decision: rulings[0]?.decision ?? "pass", rulings, call, loss: call.loss };
}
