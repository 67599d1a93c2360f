import { coverageMatcher, textMatcher } from "../base/glob.ts";
import type { CommandRule, Policy, SpawnRule, WriteRule } from "../policy/policy.ts";
import type { Invocation } from "../shell/invocation.ts";
import type { Call } from "./call.ts";
import type { Rule } from "./rule.ts";

type Declared = CommandRule | WriteRule | SpawnRule;

function ruleFrom(
  declared: Declared,
  summary: string,
  when: Rule["when"],
  matches: (call: Call) => boolean,
): Rule {
  const { name, decision, reason, use } = declared;
  return {
    name: `workspace:${name}`,
    decision,
    summary,
    why: reason,
    when,
    check: (call) =>
      matches(call) ? { message: reason, next: use ? [use] : undefined, once: "" } : undefined,
    examples: { catches: declared.catches ?? [], passes: declared.passes ?? [] },
  };
}

function commandRule(declared: CommandRule): Rule {
  const { program, args = [], except = [] } = declared;
  const has = ({ args: given }: Invocation, glob: string): boolean => {
    const matches = textMatcher(glob);
    return given.some(({ text }) => matches(text));
  };
  return ruleFrom(declared, `\`${[program, ...args].join(" ")}\`.`, {
    programs: program.toLowerCase(),
  }, (call) =>
    call.invocationsOf(program.toLowerCase())
      .some((invocation) =>
        args.every((glob) => has(invocation, glob)) && !except.some((glob) => has(invocation, glob))
      ));
}

function writeRule(declared: WriteRule): Rule {
  const covers = coverageMatcher(declared.paths);
  return ruleFrom(
    declared,
    `A write to ${declared.paths.join(", ")}.`,
    { effects: ["change"] },
    (call) =>
      call.effectsOf("change").some(({ target }) =>
        covers((target.path && call.workspace.relative(target.path)) ?? "")
      ),
  );
}

function spawnRule(declared: SpawnRule): Rule {
  const matches = textMatcher(declared.agentType ?? "*");
  return ruleFrom(
    declared,
    "A spawn.",
    { actions: ["spawn"] },
    ({ request: { action } }) => action.kind === "spawn" && matches(action.agentType),
  );
}

/** The rules that a policy declares, in the same form as the built-in ones. */
export function workspaceRules({ commands, writes, spawns }: Policy): Rule[] {
  return [...commands.map(commandRule), ...writes.map(writeRule), ...spawns.map(spawnRule)];
}
