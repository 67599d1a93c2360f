import { textMatcher } from "../../base/glob.ts";
import { remember } from "../../base/memo.ts";
import { redirectChanges } from "../../effects/overwrite.ts";
import type { Exception } from "../../policy/policy.ts";
import type { Invocation } from "../../shell/invocation.ts";
import type { Word } from "../../shell/word.ts";
import type { Call, Excepted } from "../call.ts";
import { matchesInvocation } from "./commands.ts";
import { pathSet } from "./paths.ts";
import { without } from "./without.ts";
import { isCallTo } from "./tools.ts";

/** The script that an interpreter is given, as in `bash test.sh`, and the arguments after it. */
export function scriptOf({ code, args }: Invocation): { name: Word; args: Word[] } | undefined {
  const at = code?.kind === "file" ? args.indexOf(code.word) : -1;
  return at < 0 ? undefined : { name: args[at]!, args: args.slice(at + 1) };
}

function isMatch(
  exception: Exception,
  program: string,
  invocation: Invocation,
  call: Call,
): boolean {
  const { args = [], exact, except } = exception;
  if (!matchesInvocation({ program, args: exact ? [] : args, except }, invocation, call)) {
    return false;
  }
  const areJust = (given: readonly Word[] | undefined): boolean =>
    given?.length === args.length &&
    given.every(({ known, text }, index) => known && textMatcher(args[index]!)(text));
  return !exact || areJust(invocation.args) || areJust(scriptOf(invocation)?.args);
}

/** Which programs and paths of a call an exception covers. */
function coverageOf(exception: Exception, call: Call): Excepted {
  const { program, paths, except } = exception;
  const matched = new Map<Invocation, boolean>();
  const isUnder = (by: Invocation | undefined): boolean =>
    program === undefined || (by !== undefined &&
      remember(matched, by, () => isUnder(by.via) || isMatch(exception, program, by, call)));
  if (paths) {
    const { has } = pathSet(call.workspace, paths, program ? [] : except);
    return (by, path) => path !== undefined && has(path) && isUnder(by);
  }
  // Where the line sends a program's output is the line's doing, and not the program's.
  const isRedirected = (by: Invocation | undefined, path: string): boolean =>
    by?.span !== undefined && redirectChanges(by, call).some(({ target }) => target.path === path);
  return (by, path) => isUnder(by) && !(path !== undefined && isRedirected(by, path));
}

/** What is left of a call for a rule to judge; nothing when an exception covers all of it. */
export function afterExceptions(call: Call, exceptions: readonly Exception[]): Call | undefined {
  const { action } = call.request;
  const isForTool = ({ tool }: Exception): boolean => tool !== undefined && isCallTo(tool, action);
  if (exceptions.some(isForTool)) return undefined;
  const tests = exceptions.filter(({ tool }) => !tool).map((each) => coverageOf(each, call));
  return without(call, (by, path) => tests.some((covers) => covers(by, path)));
}
