import { Deferred } from "../base/deferred.ts";
import { textMatcher } from "../base/glob.ts";
import {
  type CommandRule,
  DECLARED_PREFIX,
  type DeclaredRule,
  type Policy,
  type ReadRule,
  type SpawnRule,
  type ToolRule,
  type WriteRule,
} from "../policy/policy.ts";
import { quote } from "../shell/quote.ts";
import type { Call } from "./call.ts";
import { matchesCommand } from "./declared/commands.ts";
import { isCallTo } from "./declared/tools.ts";
import type { Example, Rule } from "./rule.ts";

const reading = new Deferred(() => import("./declared/reads.ts"));
const writing = new Deferred(() => import("./declared/writes.ts"));

interface Kind {
  readonly summary: string;
  readonly when: Rule["when"];
  matches(call: Call): boolean;
  example?(text: string): Example;
}

function ruleFrom(declared: DeclaredRule, kind: Kind): Rule {
  const { name, decision, reason, use, catches = [], passes = [] } = declared;
  const { summary, when, matches, example = (text) => text } = kind;
  return {
    name: DECLARED_PREFIX + name,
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
    when: { effects: ["change", "vcs"] },
    matches: (call) => writing.get().matchesWrite(declared, call),
    example: (input) => ({ input, flags: ["--path"] }),
  });
}

function readRule(declared: ReadRule): Rule {
  return ruleFrom(declared, {
    summary: `A read of ${declared.paths.join(", ")}${but(declared.except)}.`,
    when: { actions: ["command", "read", "search", "tool"] },
    matches: (call) => reading.get().matchesRead(declared, call),
    example: (path) => quote(["cat", "--", path]),
  });
}

function toolRule(declared: ToolRule): Rule {
  return ruleFrom(declared, {
    summary: `A call to the tool ${declared.tool}.`,
    when: { actions: ["tool"] },
    matches: ({ request: { action } }) => isCallTo(declared.tool, action),
  });
}

function spawnRule(declared: SpawnRule): Rule {
  const { agentType } = declared;
  return ruleFrom(declared, {
    summary: agentType ? `Starting a subagent of type ${agentType}.` : "Starting any subagent.",
    when: { actions: ["spawn"] },
    matches: ({ request: { action } }) =>
      action.kind === "spawn" && !action.isMessage &&
      textMatcher(agentType ?? "*", true)(action.agentType),
  });
}

/** The rules that a policy declares, in the same form as the built-in ones. */
export function workspaceRules({ commands, writes, reads, spawns, tools }: Policy): Rule[] {
  return [
    ...commands.map(commandRule),
    ...writes.map(writeRule),
    ...reads.map(readRule),
    ...spawns.map(spawnRule),
    ...tools.map(toolRule),
  ];
}
