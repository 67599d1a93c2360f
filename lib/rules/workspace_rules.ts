import { textMatcher } from "../base/glob.ts";
import type { CommandRule, Policy, SpawnRule, WriteRule } from "../policy/policy.ts";
import type { Call } from "./call.ts";
import { matchesCommand } from "./declared/commands.ts";
import { matchesWrite } from "./declared/writes.ts";
import type { Example, Rule } from "./rule.ts";

interface Kind {
  readonly summary: string;
  readonly when: Rule["when"];
  matches(call: Call): boolean;
  example?(text: string): Example;
}

function ruleFrom(declared: CommandRule | WriteRule | SpawnRule, kind: Kind): Rule {
  const { name, decision, reason, use, catches = [], passes = [] } = declared;
  const { summary, when, matches, example = (text) => text } = kind;
  return {
    name: `workspace:${name}`,
    decision,
    summary,
    why: reason,
    when,
    check: (call) =>
      matches(call) ? { message: reason, next: use ? [use] : undefined, once: "" } : undefined,
    examples: { catches: catches.map(example), passes: passes.map(example) },
  };
}

function but(except: readonly string[] = []): string {
  return except.length > 0 ? `, except ${except.map((one) => `\`${one}\``).join(" or ")}` : "";
}

function commandRule(declared: CommandRule): Rule {
  const { program, args = [], except } = declared;
  return ruleFrom(declared, {
    summary: `\`${[program, ...args].join(" ")}\`${but(except)}.`,
    when: { actions: ["command"] },
    matches: (call) => matchesCommand(declared, call),
  });
}

function writeRule(declared: WriteRule): Rule {
  return ruleFrom(declared, {
    summary: `A write to ${declared.paths.join(", ")}${but(declared.except)}.`,
    when: { effects: ["change"] },
    matches: (call) => matchesWrite(declared, call),
    example: (input) => ({ input, flags: ["--path"] }),
  });
}

function spawnRule(declared: SpawnRule): Rule {
  const { agentType } = declared;
  return ruleFrom(declared, {
    summary: agentType ? `Starting a subagent of type ${agentType}.` : "Starting any subagent.",
    when: { actions: ["spawn"] },
    matches: ({ request: { action } }) =>
      action.kind === "spawn" && textMatcher(agentType ?? "*", true)(action.agentType),
  });
}

/** The rules that a policy declares, in the same form as the built-in ones. */
export function workspaceRules({ commands, writes, spawns }: Policy): Rule[] {
  return [...commands.map(commandRule), ...writes.map(writeRule), ...spawns.map(spawnRule)];
}
