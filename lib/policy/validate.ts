import type * as z from "zod/mini";
import { excerpt, nearest } from "../base/text.ts";
import type { Policy } from "./policy.ts";
import { policySchema } from "./schema.ts";

export type JsonPath = (string | number)[];

export interface Problem {
  readonly path: JsonPath;
  readonly message: string;
}

/** What each key with a pattern asks for. */
const FORMATS: Readonly<Record<string, string>> = {
  name: "have only letters, digits, dots, dashes and underscores",
  program: 'be one word, with its arguments in "args"',
  search: "contain {symbol}",
};

function at(data: unknown, path: JsonPath): unknown {
  return path.reduce(
    (value, key) => (value as Record<string | number, unknown> | undefined)?.[key],
    data,
  );
}

/** The keys that the schema allows in the object at `path`. */
function keysAt(path: JsonPath): string[] {
  type Definition = { innerType?: Schema; element?: Schema; shape?: Record<string, Schema> };
  type Schema = { def: Definition };
  const bare = (schema: Schema | undefined): Definition | undefined =>
    (schema?.def.innerType ?? schema)?.def;
  const definition = path.reduce(
    (def, key) => bare(def?.element ?? def?.shape?.[key]),
    bare(policySchema as Schema),
  );
  return Object.keys(definition?.shape ?? {});
}

function problemsOf(issue: z.core.$ZodIssue, data: unknown): Problem[] {
  const path = issue.path as JsonPath;
  const value = at(data, path);
  const subject = path.length > 0 ? `"${excerpt(path.join("."))}"` : "the policy";
  const found = `${subject} is ${
    value === undefined ? "missing" : excerpt(JSON.stringify(value), 40)
  }`;
  switch (issue.code) {
    case "unrecognized_keys":
      return issue.keys.map((key) => ({
        path: [...path, key],
        message: `unknown ${path[0] === "rules" ? "rule" : "key"} "${
          excerpt(key)
        }"; the nearest valid name is "${nearest(key, keysAt(path))}"`,
      }));
    case "invalid_value": {
      const valid = issue.values.map(String);
      const hint = typeof value === "string" ? `; the nearest is "${nearest(value, valid)}"` : "";
      return [{ path, message: `${found}, and must be one of ${valid.join(", ")}${hint}` }];
    }
    case "invalid_type":
      return [{ path, message: `${found}, and must be of type ${issue.expected}` }];
    case "invalid_format":
      return [{ path, message: `${found}, and must ${FORMATS[String(path.at(-1))]}` }];
    default:
      return [{ path, message: `${found}, and must not be empty` }];
  }
}

/** `data` less each entry, such as one rule, that has a problem. */
function withoutFaulty(data: unknown, problems: readonly Problem[]): unknown {
  const faulty = new Set(problems.map(({ path }) => path.slice(0, 2).join("\0")));
  const sections = Object.entries(data ?? {}).filter(([key]) => !faulty.has(key));
  return Object.fromEntries(sections.map(([key, section]) => {
    const isSound = (entry: string | number): boolean => !faulty.has(`${key}\0${entry}`);
    if (Array.isArray(section)) return [key, section.filter((_, index) => isSound(index))];
    if (typeof section !== "object" || section === null) return [key, section];
    return [key, Object.fromEntries(Object.entries(section).filter(([name]) => isSound(name)))];
  }));
}

/** The part of `data` that is a valid policy, and what is wrong with the rest. */
export function validate(data: unknown): { policy: Partial<Policy>; problems: Problem[] } {
  const result = policySchema.safeParse(data);
  const problems = result.error?.issues.flatMap((issue) => problemsOf(issue, data)) ?? [];
  const sound = result.success
    ? result.data
    : policySchema.safeParse(withoutFaulty(data, problems)).data;
  return { policy: (sound ?? {}) as Partial<Policy>, problems };
}
