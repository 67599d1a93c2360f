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
import { BUZZ_FILE, merged, type Policy, POLICY_FILE } from "./policy.ts";
import { MAX_PROBLEMS, validate } from "./validate.ts";

/** The text of the two policy files; absent where there is none. */
export interface PolicyTexts {
  readonly jsonc?: string;
  readonly buzz?: string;
}

/** One copy of the policy: HEAD's, or the working tree's. */
export interface PolicyCopy {
  /** All of it that is valid. */
  readonly policy: Policy;
  /** Each starts with `file:line:`. */
  readonly faults: readonly string[];
  /** Those of the faults that only name a call which magus does not read. */
  readonly notices?: readonly string[];
  /** The files with a mistake, and not just a call that magus does not read. */
  readonly broken: readonly string[];
}

const END_OF_TEXT = 17;

function fault(file: string, text: string, offset: number, message: string): string {
  return `${file}:${positionOf(text, offset).line}: ${message}`;
}

function readJsonc(text: string): { policy: Partial<Policy>; faults: string[] } {
  if (createScanner(text, true).scan() === END_OF_TEXT) return { policy: {}, faults: [] };
  const data = attempt(() => parse(text));
  const { policy, problems } = data === undefined ? { policy: {}, problems: [] } : validate(data);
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

export function parsePolicy({ jsonc = "", buzz = "" }: PolicyTexts): PolicyCopy {
  const parts: Partial<Policy>[] = [];
  const [faults, notices]: [string[], string[]] = [[], []];
  for (const { name, offset, argument } of guardCalls(buzz)) {
    if (argument === undefined || (name !== "builtins" && name !== "shell")) {
      if (notices.length < MAX_PROBLEMS) {
        notices.push(
          fault(
            BUZZ_FILE,
            buzz,
            offset,
            `this magus\\guard.${name} call is not applied, because magus reads only literal, top-level builtins and shell calls and never runs Buzz`,
          ),
        );
      }
      continue;
    }
    const read = validate(
      name === "builtins" ? { rules: argument } : { commands: [argument] },
      MAX_PROBLEMS - faults.length,
    );
    parts.push(read.policy);
    for (const { message } of read.problems) faults.push(fault(BUZZ_FILE, buzz, offset, message));
  }
  const own = readJsonc(jsonc);
  return {
    policy: merged([...parts, own.policy]),
    faults: [...own.faults, ...faults, ...notices],
    notices,
    broken: [...own.faults[0] ? [POLICY_FILE] : [], ...faults[0] ? [BUZZ_FILE] : []],
  };
}
