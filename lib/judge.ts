import { LimitError } from "./base/errors.ts";
import { MAX_COMMAND_BYTES } from "./base/limits.ts";
import { encode } from "./base/bytes.ts";
import { whenReady } from "./base/deferred.ts";
import { remember } from "./base/memo.ts";
import { words } from "./base/text.ts";
import { effectsOf } from "./effects/mod.ts";
import type { Loss } from "./loss/loss.ts";
import { lossesOf } from "./loss/mod.ts";
import { loadPolicies } from "./policy/load.ts";
import type { Policy } from "./policy/policy.ts";
import type { Request } from "./request.ts";
import { Call } from "./rules/call.ts";
import { RULES } from "./rules/mod.ts";
import type { Finding, Rule } from "./rules/rule.ts";
import { workspaceRules } from "./rules/workspace_rules.ts";
import { readLine } from "./shell/read_line.ts";
import { type Decision, strictness } from "./verdict.ts";
import type { Workspace } from "./workspace/workspace.ts";

/** A finding, with the decision that the policy gives it. */
export interface Ruling extends Finding {
  readonly rule: string;
  readonly decision: Decision;
}

export interface Judgement {
  readonly decision: Decision;
  /** Strictest first. */
  readonly rulings: readonly Ruling[];
  /** The call under the first policy in force, and what it would lose under that one. */
  readonly call: Call;
  readonly loss: Loss;
}

/** For each program, effect and action, the rules that want it. */
type RuleIndex = Map<string, Rule[]>;

function indexed(rules: readonly Rule[]): RuleIndex {
  const index: RuleIndex = new Map();
  for (const rule of rules) {
    const { programs, effects = [], actions = [] } = rule.when;
    // A program's name has no space, so kinds and programs cannot collide.
    const kinds = [...effects, ...actions].map((kind) => ` ${kind}`);
    for (const key of programs ? kinds.concat(words(programs)) : kinds) {
      remember(index, key, () => []).push(rule);
    }
  }
  return index;
}

let builtIn: RuleIndex | undefined;
const declared = new WeakMap<Policy, Rule[]>();

/** The rules that concern a call, in the order of their lists. */
function rulesFor({ policy, request, line, effects }: Call): Rule[] {
  const index = builtIn ??= indexed(RULES);
  const wanted = new Set(index.get(` ${request.action.kind}`));
  const want = (rule: Rule): unknown => wanted.add(rule);
  for (const { program } of line.invocations) index.get(program)?.forEach(want);
  for (const { kind } of effects) index.get(` ${kind}`)?.forEach(want);
  const rules = RULES.filter((rule) => wanted.has(rule) && policy.rules[rule.name] !== "off");
  const own = remember(declared, policy, () => workspaceRules(policy));
  return own.length > 0 ? rules.concat(own) : rules;
}

function decisionFor(rule: Rule, { weight }: Finding, policy: Policy): Decision {
  const set = policy.rules[rule.name];
  const decision = set === undefined || set === "off" ? rule.decision : set;
  if (weight === "notice") return "advise";
  return weight === "grave" && decision === "ask" ? "deny" : decision;
}

function checkedCommand({ action }: Request): string {
  const command = action.kind === "command" ? action.command : "";
  // No character takes more than three bytes for each of its code units.
  if (command.length * 3 > MAX_COMMAND_BYTES && encode(command).length > MAX_COMMAND_BYTES) {
    throw new LimitError("The command is longer than the limit of 1 MiB");
  }
  return command;
}

/** Judges a request under the committed policy and the working one. Records nothing. */
export async function judge(request: Request, workspace: Workspace): Promise<Judgement> {
  const { action, abilities } = request;
  workspace.beginVerdict();
  const command = checkedCommand(request);
  const { line, effects } = await whenReady(() => {
    const line = readLine(command, workspace, {
      stdinClosed: abilities.stdin === "closed",
      foreign: action.kind === "command" && action.powershell,
    });
    return { line, effects: effectsOf(action, { line, workspace }) };
  });
  const { inForce, faults } = await loadPolicies(workspace);
  const losses = await whenReady(() => lossesOf(effects, { line, workspace }, inForce));
  const calls = inForce.map((policy, index) =>
    new Call(request, workspace, line, effects, policy, faults, losses[index])
  );

  const rulings: Ruling[] = [];
  for (const call of calls) {
    for (const rule of rulesFor(call)) {
      workspace.checkDeadline();
      const found = await whenReady(() => rule.check(call));
      if (!found) continue;
      for (const finding of "message" in found ? [found] : found) {
        rulings.push({
          ...finding,
          rule: rule.name,
          decision: decisionFor(rule, finding, call.policy),
        });
      }
    }
  }
  rulings.sort((a, b) => strictness(b.decision) - strictness(a.decision));
  const call = calls[0]!;
  return { decision: rulings[0]?.decision ?? "pass", rulings, call, loss: call.loss };
}
