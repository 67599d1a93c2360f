import { parse } from "@std/jsonc";
import {
  createScanner,
  findNodeAtLocation,
  type ParseError,
  parseTree,
  printParseErrorCode,
} from "jsonc-parser";
import { attempt } from "../base/errors.ts";
import { positionOf } from "../base/text.ts";
import { guardCalls } from "./buzz.ts";
import { type BuiltInRule, BUZZ_FILE, merged, type Policy, POLICY_FILE } from "./policy.ts";
import { type PolicyFile, type PolicySchema, policySchema } from "./schema.ts";
import { MAX_PROBLEMS, validate } from "./validate.ts";

/** The text of the two policy files; absent where there is none. */
export interface PolicyTexts {
  readonly jsonc?: string;
  readonly buzz?: string;
  /** Why a file that is there has no text, by its name. */
  readonly unreadable?: Readonly<Record<string, string>>;
}

/** One copy of the policy: HEAD's, or the working tree's. */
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
  readonly policy: PolicyFile;
  readonly faults: readonly string[];
  readonly notices?: readonly string[];
}

const END_OF_TEXT = 17;

function fault(file: string, text: string, offset: number, message: string): string {
  return `${file}:${positionOf(text, offset).line}: ${message}`;
}

function readJsonc(schema: PolicySchema, text: string): ParsedFile {
  if (createScanner(text, true).scan() === END_OF_TEXT) return { policy: {}, faults: [] };
  const data = attempt(() => parse(text));
  const { policy, problems } = data === undefined
    ? { policy: {}, problems: [] }
    : validate(schema, data);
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
          POLICY_FILE,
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
    return fault(POLICY_FILE, text, node?.offset ?? 0, message);
  });
  return { policy, faults };
}

function readBuzz(schema: PolicySchema, text: string): ParsedFile {
  const parts: PolicyFile[] = [];
  const faults: string[] = [];
  const notices: string[] = [];
  for (const { name, offset, argument } of guardCalls(text)) {
    if (argument !== undefined && (name === "builtins" || name === "shell")) {
      const data = name === "builtins" ? { rules: argument } : { commands: [argument] };
      const { policy, problems } = validate(schema, data, MAX_PROBLEMS - faults.length);
      parts.push(policy);
      for (const { message } of problems) faults.push(fault(BUZZ_FILE, text, offset, message));
    } else if (notices.length < MAX_PROBLEMS) {
      const message = `this magus\\guard.${name} call is not applied, because magus reads only ` +
        "literal, top-level builtins and shell calls and never runs Buzz";
      notices.push(fault(BUZZ_FILE, text, offset, message));
    }
  }
  return { policy: merged(parts), faults, notices };
}

/** Read as UTF-8, UTF-16 has a zero byte beside each ASCII character, the first ones included. */
function encodingFault(text: string): string | undefined {
  return /^[^]{0,3}\0[^\0]\0/.test(text) ? "it is UTF-16, and has to be saved as UTF-8" : undefined;
}

export function parsePolicy(texts: PolicyTexts, builtIn: readonly BuiltInRule[]): PolicyCopy {
  const schema = policySchema(builtIn);
  const parseFile = (file: string, text: string, read: typeof readJsonc): ParsedFile => {
    const cause = texts.unreadable?.[file] ?? encodingFault(text);
    if (cause === undefined) return read(schema, text);
    return { policy: {}, faults: [fault(file, text, 0, `cannot be read: ${cause}`)] };
  };
  const jsonc = parseFile(POLICY_FILE, texts.jsonc ?? "", readJsonc);
  const buzz = parseFile(BUZZ_FILE, texts.buzz ?? "", readBuzz);
  const broken: string[] = [];
  if (jsonc.faults.length > 0) broken.push(POLICY_FILE);
  if (buzz.faults.length > 0) broken.push(BUZZ_FILE);
  return {
    policy: merged([buzz.policy, jsonc.policy]),
    faults: [...jsonc.faults, ...buzz.faults],
    notices: buzz.notices ?? [],
    broken,
  };
}
