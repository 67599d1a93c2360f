import { parse } from "@std/jsonc";
import {
  createScanner,
  findNodeAtLocation,
  parse as parseLeniently,
  type ParseError,
  parseTree,
  printParseErrorCode,
} from "jsonc-parser";
import { attempt } from "../base/errors.ts";
import { positionOf } from "../base/text.ts";
import { guardCalls } from "./buzz.ts";
import {
  type BuiltInRule,
  BUZZ_FILE,
  FUNCTIONS_FILE,
  merged,
  type Policy,
  POLICY_FILE,
} from "./policy.ts";
import { type PolicyFile, type PolicySchema, policySchema } from "./schema.ts";
import { MAX_PROBLEMS, validate } from "./validate.ts";

/** The text of a layer's files; absent where there is none. */
export interface PolicyTexts {
  readonly jsonc?: string;
  readonly buzz?: string;
  readonly functions?: string;
  /** Why a file that is there has no text, by its name. */
  readonly unreadable?: Readonly<Record<string, string>>;
}

/** What sets a user's or an organisation's files apart from the workspace's. */
export interface OuterFiles {
  /** Their folder, as messages show it. */
  readonly folder: string;
  /** Whether the value of an `in` names this workspace. */
  isHere(repository: string): boolean;
}

/** What one set of files says: HEAD's, the working tree's, the user's or the organisation's. */
export interface PolicyCopy {
  /** All of it that is valid. */
  readonly policy: Policy;
  /** Each starts with `file:line:`. */
  readonly faults: readonly string[];
  /** The Buzz calls that magus does not read, which are no mistake. */
  readonly notices: readonly string[];
  /** The files that have a fault. */
  readonly broken: readonly string[];
}

interface ParsedFile {
  readonly policy: Partial<Policy>;
  readonly faults: readonly string[];
  readonly notices?: readonly string[];
}

const END_OF_TEXT = 17;

function fault(file: string, text: string, offset: number, message: string): string {
  return `${file}:${positionOf(text, offset).line}: ${message}`;
}

/** The entries that apply in this workspace. */
function applying(file: PolicyFile, outer?: OuterFiles): Partial<Policy> {
  const applies = (entry: { in?: string }): boolean =>
    entry.in === undefined || outer?.isHere(entry.in) === true;
  const rules = Object.entries(file.rules ?? {}).flatMap(([name, setting]) => {
    if (typeof setting !== "object") return [[name, setting] as const];
    return applies(setting) ? [[name, setting.decision] as const] : [];
  });
  return {
    ...file,
    rules: Object.fromEntries(rules),
    commands: file.commands?.filter(applies),
    writes: file.writes?.filter(applies),
    reads: file.reads?.filter(applies),
    spawns: file.spawns?.filter(applies),
    tools: file.tools?.filter(applies),
    exceptions: file.exceptions?.filter(applies),
  };
}

function readJsonc(
  schema: PolicySchema,
  file: string,
  text: string,
  outer?: OuterFiles,
): ParsedFile {
  if (createScanner(text, true).scan() === END_OF_TEXT) return { policy: {}, faults: [] };
  const data = attempt(() => parse(text));
  // No commit stands behind an outer file, so what can be made out around a slip still counts.
  const legible = data === undefined && outer ? attempt(() => parseLeniently(text)) : data;
  const { policy: valid, problems } = validate(schema, legible, { allowsIn: Boolean(outer) });
  const policy = applying(valid, outer);
  if (data !== undefined && problems.length === 0) return { policy, faults: [] };

  // @std/jsonc gives no positions, so the text is read again for them.
  const errors: ParseError[] = [];
  const tree = attempt(() => parseTree(text, errors, { allowTrailingComma: true }));
  if (data === undefined) {
    const cause = errors[0] &&
      printParseErrorCode(errors[0].error).replace(/\B[A-Z]/g, " $&").toLowerCase();
    return {
      policy,
      faults: [
        fault(
          file,
          text,
          errors[0]?.offset ?? 0,
          `not valid JSONC (${cause ?? "unreadable"})`,
        ),
      ],
    };
  }
  const faults = problems.map(({ path, message }) => {
    const node = tree &&
      (findNodeAtLocation(tree, path) ?? findNodeAtLocation(tree, path.slice(0, -1)));
    return fault(file, text, node?.offset ?? 0, message);
  });
  return { policy, faults };
}

function buzzNotice(call: string): string {
  const notice = `this magus\\guard.${call} call is not applied, because magus reads only ` +
    "literal, top-level builtins and shell calls and never runs Buzz";
  return call === "command" || call === "spawn"
    ? `${notice}. Port it to \`export function ${call}(call)\` in ${FUNCTIONS_FILE}, ` +
      "returning { decision, reason }; `magus policy types` shows what it gets"
    : notice;
}

function readBuzz(schema: PolicySchema, file: string, text: string): ParsedFile {
  const parts: Partial<Policy>[] = [];
  const faults: string[] = [];
  const notices: string[] = [];
  for (const { name, offset, argument } of guardCalls(text)) {
    if (argument !== undefined && (name === "builtins" || name === "shell")) {
      const data = name === "builtins" ? { rules: argument } : { commands: [argument] };
      const { policy, problems } = validate(schema, data, { most: MAX_PROBLEMS - faults.length });
      parts.push(applying(policy));
      for (const { message } of problems) faults.push(fault(file, text, offset, message));
    } else if (notices.length < MAX_PROBLEMS) {
      notices.push(fault(file, text, offset, buzzNotice(name)));
    }
  }
  return { policy: merged(parts), faults, notices };
}

/** Its mistakes show when it runs. */
function readFunctions(_schema: PolicySchema, file: string, source: string): ParsedFile {
  return { policy: source === "" ? {} : { functions: { file, source } }, faults: [] };
}

/** Read as UTF-8, UTF-16 has a zero byte beside each ASCII character, the first ones included. */
function encodingFault(text: string): string | undefined {
  return /^[^]{0,3}\0[^\0]\0/.test(text) ? "it is UTF-16, and has to be saved as UTF-8" : undefined;
}

export function parsePolicy(
  texts: PolicyTexts,
  builtIn: readonly BuiltInRule[],
  outer?: OuterFiles,
): PolicyCopy {
  const schema = policySchema(builtIn);
  const broken: string[] = [];
  const parseFile = (name: string, text: string, read: typeof readJsonc): ParsedFile => {
    const file = outer ? `${outer.folder}/${name}` : name;
    const cause = texts.unreadable?.[name] ?? encodingFault(text);
    const parsed = cause === undefined
      ? read(schema, file, text, outer)
      : { policy: {}, faults: [fault(file, text, 0, `cannot be read: ${cause}`)] };
    if (parsed.faults.length > 0) broken.push(name);
    return parsed;
  };
  const jsonc = parseFile(POLICY_FILE, texts.jsonc ?? "", readJsonc);
  const buzz = parseFile(BUZZ_FILE, texts.buzz ?? "", readBuzz);
  const functions = parseFile(FUNCTIONS_FILE, texts.functions ?? "", readFunctions);
  return {
    policy: merged([buzz.policy, jsonc.policy, functions.policy]),
    faults: [...jsonc.faults, ...buzz.faults, ...functions.faults],
    notices: buzz.notices ?? [],
    broken,
  };
}
