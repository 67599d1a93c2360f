import type * as z from "zod/mini";
import { attempt } from "../base/errors.ts";
import { isObject } from "../base/shape.ts";
import { excerpt, nearest } from "../base/text.ts";
import { DECLARED_PREFIX } from "./policy.ts";
import type { PolicyFile, PolicySchema } from "./schema.ts";

export type JsonPath = (string | number)[];

export interface Problem {
  readonly path: JsonPath;
  readonly message: string;
}

/** Wording a problem and finding its line each take a pass over something, so a flood is cut short. */
export const MAX_PROBLEMS = 100;

const A_SIZE = 'be a size such as "500 MB" or "2 GiB"';
const A_DURATION = 'be a duration such as "2s", "12h" or "30d"';

/** What each key with a pattern asks for. */
const FORMATS: Readonly<Record<string, string>> = {
  name: "have only letters, digits, dots, dashes and underscores",
  program: 'be one word, with its arguments in "args"',
  in: 'be a folder that starts with "/" or "~/"',
  tool: 'be written as "server/name"',
  search: "contain {symbol}",
  fileSize: A_SIZE,
  callSize: A_SIZE,
  totalSize: A_SIZE,
  freeSpace: A_SIZE,
  keepFor: A_DURATION,
  callTime: A_DURATION,
};

function at(data: unknown, path: JsonPath): unknown {
  return path.reduce(
    (value, key) => (value as Record<string | number, unknown> | undefined)?.[key],
    data,
  );
}

/** The keys that the schema allows in the object at `path`. */
function keysAt(root: PolicySchema, path: JsonPath): string[] {
  type Definition = {
    innerType?: Schema;
    options?: Schema[];
    element?: Schema;
    shape?: Record<string, Schema>;
  };
  type Schema = { def: Definition };
  const bare = (schema: Schema | undefined): Definition | undefined => {
    const inner = schema?.def.innerType ?? schema?.def.options?.at(-1);
    return inner ? bare(inner) : schema?.def;
  };
  const definition = path.reduce(
    (def, key) => bare(def?.element ?? def?.shape?.[key]),
    bare(root as Schema),
  );
  return Object.keys(definition?.shape ?? {});
}

/** A rule's setting is a word or an object, and is faulted as the one that it was meant to be. */
function narrowed(issue: z.core.$ZodIssue, data: unknown): z.core.$ZodIssue[] {
  if (issue.code !== "invalid_union") return [issue];
  const issues = issue.errors[isObject(at(data, issue.path as JsonPath)) ? 1 : 0] ?? [];
  return issues.map((inner) => ({ ...inner, path: [...issue.path, ...inner.path] }));
}

/** Where an issue is; one about unknown keys stands for each of them. */
function pathsOf(issue: z.core.$ZodIssue): JsonPath[] {
  const path = issue.path as JsonPath;
  return issue.code === "unrecognized_keys" ? issue.keys.map((key) => [...path, key]) : [path];
}

function describe(
  schema: PolicySchema,
  issue: z.core.$ZodIssue,
  path: JsonPath,
  data: unknown,
): string {
  if (issue.code === "unrecognized_keys") {
    const [kind, key] = [issue.path.join() === "rules" ? "rule" : "key", String(path.at(-1))];
    const valid = nearest(key, keysAt(schema, path.slice(0, -1)));
    return `unknown ${kind} "${excerpt(key)}"; the nearest valid name is "${valid}"`;
  }
  const value = at(data, path);
  const subject = path.length > 0 ? `"${excerpt(path.join("."))}"` : "the policy";
  const shown = attempt(() => JSON.stringify(value)) ?? "too deeply nested";
  const found = `${subject} is ${value === undefined ? "missing" : excerpt(shown, 40)}`;
  switch (issue.code) {
    case "invalid_value": {
      const valid = issue.values.map(String);
      const hint = typeof value === "string" ? `; the nearest is "${nearest(value, valid)}"` : "";
      return `${found}, and must be one of ${valid.join(", ")}${hint}`;
    }
    case "invalid_type":
      return `${found}, and must be of type ${issue.expected}`;
    case "invalid_format":
      return `${found}, and must ${FORMATS[String(path.at(-1))]}`;
    default:
      return `${found}, and must not be empty`;
  }
}

/** `data` less each entry, such as one rule, that has a problem. */
function withoutFaulty(data: unknown, paths: readonly JsonPath[]): unknown {
  const faulty = new Set(paths.map((path) => path.slice(0, 2).join("\0")));
  const sections = Object.entries(data ?? {}).filter(([key]) => !faulty.has(key));
  return Object.fromEntries(sections.map(([key, section]) => {
    const isSound = (entry: string | number): boolean => !faulty.has(`${key}\0${entry}`);
    if (Array.isArray(section)) return [key, section.filter((_, index) => isSound(index))];
    if (typeof section !== "object" || section === null) return [key, section];
    return [key, Object.fromEntries(Object.entries(section).filter(([name]) => isSound(name)))];
  }));
}

/** What is wrong with an exception whose fields are each of the right type. */
function exceptionFault(
  entry: Record<string, unknown>,
  rules: readonly string[],
): string | undefined {
  const { rule, program, args, exact, paths, except, tool } = entry;
  if (typeof rule === "string" && !rule.startsWith(DECLARED_PREFIX) && !rules.includes(rule)) {
    return `unknown rule "${
      excerpt(rule)
    }"; a built-in rule's name or ${DECLARED_PREFIX}<name> is needed`;
  }
  if (!program && !paths && !tool) return 'an exception needs "program", "paths" or "tool"';
  if (tool && (program || paths || except)) return 'an exception for a "tool" matches nothing else';
  return !program && (args || exact) ? '"args" and "exact" need a "program"' : undefined;
}

/** The problems that the schema cannot express. */
function misfitsIn(data: unknown, rules: readonly string[], allowsIn: boolean): Problem[] {
  const problems: Problem[] = [];
  for (const [key, section] of Object.entries(isObject(data) ? data : {})) {
    if (typeof section !== "object" || section === null) continue;
    for (const [name, entry] of Object.entries(section)) {
      if (!isObject(entry)) continue;
      const path = [key, Array.isArray(section) ? Number(name) : name];
      if (entry.in !== undefined && !allowsIn) {
        problems.push({ path, message: `"in" is only for a user's or an organisation's file` });
      }
      const message = key === "exceptions" && exceptionFault(entry, rules);
      if (message) problems.push({ path, message });
    }
  }
  return problems;
}

/** The part of `data` that is a valid policy, and the first `most` problems with the rest. */
export function validate(
  schema: PolicySchema,
  data: unknown,
  { most = MAX_PROBLEMS, allowsIn = false } = {},
): { policy: PolicyFile; problems: Problem[] } {
  // zod overflows the stack on some hundred thousand issues.
  const result = attempt(() => schema.safeParse(data));
  if (!result) {
    return { policy: {}, problems: [{ path: [], message: "too many mistakes to list" }] };
  }
  const found = (result.error?.issues ?? []).flatMap((issue) => narrowed(issue, data))
    .flatMap((issue) => pathsOf(issue).map((path) => ({ issue, path })));
  const misfits = misfitsIn(data, keysAt(schema, ["rules"]), allowsIn);
  const faulty = [...found, ...misfits].map(({ path }) => path);
  const sound = faulty.length === 0
    ? result.data
    : schema.safeParse(withoutFaulty(data, faulty)).data;
  const problems = found.slice(0, Math.max(most, 0))
    .map(({ issue, path }) => ({ path, message: describe(schema, issue, path, data) }));
  const all = [...problems, ...misfits].slice(0, Math.max(most, 0));
  return { policy: sound ?? {}, problems: all };
}
