import * as z from "zod/mini";
import {
  type BuiltInRule,
  RULE_DECISIONS,
  RULE_LEVELS,
  RULE_NAME,
  type RuleLevel,
} from "./policy.ts";
import { DURATION_PATTERN, SIZE_PATTERN } from "./snapshots.ts";

function described<Schema extends z.ZodMiniType>(description: string, schema: Schema): Schema {
  z.globalRegistry.add(schema, { description });
  return schema;
}

const text = (): z.ZodMiniString<string> => z.string().check(z.minLength(1));
const texts = (description: string): z.ZodMiniOptional<z.ZodMiniArray<z.ZodMiniString<string>>> =>
  z.optional(described(description, z.array(text())));
const matching = (
  pattern: RegExp,
  description: string,
): z.ZodMiniOptional<z.ZodMiniString<string>> =>
  z.optional(described(description, z.string().check(z.regex(pattern))));

const repository = described(
  "Limits this to the repository in one folder. Only for a user's or an organisation's file.",
  z.string().check(z.regex(/^(~$|~\/|\/|[A-Za-z]:[\\/])/)),
);
const program = described(
  "The program's name, a glob, or a path from the workspace's root. Wrappers do not hide it.",
  z.string().check(z.regex(/^\S+$/)),
);
const args = texts("Arguments that must all be present, in any order. Each may be a glob.");
const paths = described("Globs from the workspace's root.", z.array(text()).check(z.minLength(1)));
const tool = described(
  "An MCP tool as server/name, or a glob.",
  z.string().check(z.regex(/^(\S+\/\S+|\*)$/)),
);

const declaredRule = {
  name: described(
    "Verdicts call the rule workspace:<name>.",
    z.string().check(z.regex(RULE_NAME)),
  ),
  decision: z.enum(RULE_DECISIONS),
  reason: described("What the caller is told.", text()),
  use: z.optional(described("The command to run instead.", text())),
  catches: texts("Examples that the rule must catch; `magus policy check` runs them."),
  passes: texts("Examples that the rule must let through."),
  in: z.optional(repository),
};

const pathRules = z.array(z.strictObject({
  ...declaredRule,
  paths,
  except: texts("Globs of paths among those that the rule leaves alone."),
}));

const exception = z.strictObject({
  rule: described("A built-in rule, or workspace:<name> for one of this layer's own.", text()),
  reason: described("Why it is safe, for whoever reads this file.", text()),
  program: z.optional(program),
  args,
  exact: z.optional(described("The arguments are just these, in this order.", z.boolean())),
  paths: z.optional(paths),
  except: texts("Arguments of the program that void it, or else paths that it does not cover."),
  tool: z.optional(tool),
  in: z.optional(repository),
});

/** Every key but `rules`, whose own keys depend on the built-in rules. */
const sections = {
  $schema: z.optional(z.string()),
  commands: z.optional(described(
    "Your own rules for commands.",
    z.array(z.strictObject({
      ...declaredRule,
      program,
      args,
      except: texts("Arguments of which any one lets the command through."),
    })),
  )),
  writes: described("Your own rules for writes.", z.optional(pathRules)),
  reads: described("Your own rules for reads.", z.optional(pathRules)),
  spawns: z.optional(described(
    "Your own rules for subagents.",
    z.array(z.strictObject({
      ...declaredRule,
      agentType: z.optional(described("The subagent's type, or a glob. Absent means any.", text())),
    })),
  )),
  tools: z.optional(described(
    "Your own rules for MCP tools.",
    z.array(z.strictObject({ ...declaredRule, tool })),
  )),
  exceptions: z.optional(described(
    "What a rule lets through. Each lifts a default, or what this same file sets.",
    z.array(exception),
  )),
  generated: z.optional(
    described(
      "Generated files: a glob, and the command that regenerates them.",
      z.record(z.string(), z.string()),
    ),
  ),
  search: z.optional(
    described(
      "The command that looks up a symbol, with {symbol} in its place.",
      z.string().check(z.regex(/\{symbol\}/)),
    ),
  ),
  disposable: texts("Globs of paths that may be deleted without asking."),
  snapshots: z.optional(described(
    "What is saved before a call. Of several layers, the one that saves the most wins.",
    z.strictObject({
      enabled: z.optional(described("Whether hooked calls are saved at all.", z.boolean())),
      fileSize: matching(SIZE_PATTERN, "The largest file saved when a call's writes are unknown."),
      callSize: matching(SIZE_PATTERN, "The most that is saved for one call."),
      totalSize: matching(SIZE_PATTERN, "The size of the whole store."),
      freeSpace: matching(SIZE_PATTERN, "What is left free on the store's disk."),
      keepFor: matching(DURATION_PATTERN, "How long a snapshot lasts."),
      callTime: matching(DURATION_PATTERN, "The time that one call may spend saving, 5s at most."),
    }),
  )),
};

/** A built-in rule's level, everywhere or in one repository. */
type RuleSetting = RuleLevel | { decision: RuleLevel; in: string };

type RulesSchema = z.ZodMiniObject<
  Record<string, z.ZodMiniOptional<z.ZodMiniType<RuleSetting>>>,
  z.core.$strict
>;

export type PolicySchema = z.ZodMiniObject<
  typeof sections & { rules: z.ZodMiniOptional<RulesSchema> },
  z.core.$strict
>;

/** The content of a valid magus.jsonc. */
export type PolicyFile = z.infer<PolicySchema>;

export function policySchema(builtIn: readonly BuiltInRule[]): PolicySchema {
  const level = z.enum(RULE_LEVELS);
  const limited = z.strictObject({ decision: level, in: repository });
  const levels = builtIn.map(({ name, decision, summary }) =>
    [
      name,
      z.optional(described(`${summary} Default: ${decision}.`, z.union([level, limited]))),
    ] as const
  );
  const rules = z.optional(described(
    "Each built-in rule's decision. A tightening applies at once, and a loosening once committed.",
    z.strictObject(Object.fromEntries(levels)),
  ));
  const { $schema, ...others } = sections;
  return z.strictObject({ $schema, rules, ...others });
}

/** The JSON Schema that editors use for magus.jsonc. */
export function jsonSchema(builtIn: readonly BuiltInRule[]): Record<string, unknown> {
  return {
    title: "magus.jsonc",
    allowComments: true,
    allowTrailingCommas: true,
    ...z.toJSONSchema(policySchema(builtIn), { target: "draft-7" }),
  };
}
