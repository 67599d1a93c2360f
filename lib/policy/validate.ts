import type * as z from "zod/mini";
import { attempt } from "../base/errors.ts";
import { excerpt, nearest } from "../base/text.ts";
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
  type Definition = { innerType?: Schema; element?: Schema; shape?: Record<string, Schema> };
  type Schema = { def: Definition };
  const bare = (schema: Schema | undefined): Definition | undefined =>
    (schema?.def.innerType ?? schema)?.def;
  const definition = path.reduce(
    (def, key) => bare(def?.element ?? def?.shape?.[key]),
    bare(root as Schema),
  );
  return Object.keys(definition?.shape ?? {});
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
    const [kind, key] = [issue.path[0] === "rules" ? "rule" : "key", String(path.at(-1))];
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

/** The part of `data` that is a valid policy, and the first `most` problems with the rest. */
export function validate(
  schema: PolicySchema,
  data: unknown,
  most = MAX_PROBLEMS,
): { policy: PolicyFile; problems: Problem[] } {
  // zod overflows the stack on some hundred thousand issues.
  const result = attempt(() => schema.safeParse(data));
  if (!result) {
    return { policy: {}, problems: [{ path: [], message: "too many mistakes to list" }] };
  }
  const found =
    result.error?.issues.flatMap((issue) => pathsOf(issue).map((path) => ({ issue, path }))) ?? [];
  const sound = result.success
    ? result.data
    : schema.safeParse(withoutFaulty(data, found.map(({ path }) => path))).data;
  const problems = found.slice(0, Math.max(most, 0))
    .map(({ issue, path }) => ({ path, message: describe(schema, issue, path, data) }));
  return { policy: sound ?? {}, problems };
}
