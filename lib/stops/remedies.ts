// The narrowest exception that lets a stopped program through.

import { escapeGlob } from "../base/glob.ts";
import type { Ruling } from "../judge.ts";
import { portablePath, repositoryFolder } from "../policy/locations.ts";
import type { Exception } from "../policy/policy.ts";
import type { Call } from "../rules/call.ts";
import { scriptOf } from "../rules/declared/exceptions.ts";
import { findingsDespite } from "../rules/findings.ts";
import type { Invocation } from "../shell/invocation.ts";
import { pathOf } from "../shell/output.ts";
import { quote } from "../shell/quote.ts";
import { textsOf } from "../shell/word.ts";
import { maskedText } from "../state/mask.ts";
import { findingsAfter, firstProgram } from "./cause.ts";
import type { Remedy } from "./records.ts";

const MAX_PATHS = 8;

/** The part of an exception that says what it covers. */
type Scope = Omit<Exception, "rule" | "reason">;

function globFor(path: string, { workspace }: Call): string {
  return escapeGlob(workspace.relative(path) ?? portablePath(workspace, path));
}

/** The paths that a program, or else the whole call, changes or shows, if they are a known few. */
function pathsOf(call: Call, by?: Invocation): string[] | undefined {
  const { action } = call.request;
  const paths = action.kind === "read"
    ? [call.workspace.disk.locate(call.workspace.cwd, call.workspace.expandHome(action.path), true)]
    : call.effects.filter((effect) => !by || effect.by === by).map((effect) => {
      if (effect.kind === "change") return effect.target.select ? undefined : effect.target.path;
      return effect.kind === "disclose" ? effect.path : undefined;
    });
  const known = paths.filter((path) => path !== undefined);
  const isFew = known.length > 0 && known.length === paths.length && known.length <= MAX_PATHS;
  return isFew ? [...new Set(known)].map((path) => globFor(path, call)) : undefined;
}

/** The program behind wrappers such as `sudo` and `timeout`. */
function unwrapped(invocation: Invocation, call: Call): Invocation {
  const inner = call.line.invocations.filter(({ via }) => via === invocation);
  const [only] = inner;
  const isTyped = inner.length === 1 && only?.span && invocation.args.includes(only.name);
  return isTyped ? unwrapped(only, call) : invocation;
}

/** The program with just these arguments. Nothing when they do not tell what it will do. */
function commandScope(invocation: Invocation, call: Call): Scope | undefined {
  const script = scriptOf(invocation);
  const { name, args } = script ?? invocation;
  const isFed = invocation.stdin.kind !== "inherited" && invocation.stdin.kind !== "closed";
  const typed = quote(textsOf([name, ...args]));
  const isPlain = [name, ...args].every(({ known, text }) => known && text !== "");
  if (isFed || !isPlain || maskedText(typed) !== typed) return undefined;
  const path = script || name.text.includes("/") ? pathOf(name, invocation.cwd) : undefined;
  const program = path ? globFor(path, call).replace(/^[^/]*$/, "./$&") : escapeGlob(name.text);
  if (/\s/.test(program)) return undefined;
  return {
    program,
    args: args.length > 0 ? textsOf(args).map(escapeGlob) : undefined,
    exact: true,
  };
}

/** What an exception for a ruling might cover, narrowest first. */
async function scopesFor(ruling: Ruling): Promise<Scope[]> {
  const { call } = ruling.origin;
  const { action } = call.request;
  if (action.kind !== "command") {
    const paths = pathsOf(call);
    return [
      ...paths ? [{ paths }] : [],
      ...action.kind === "tool" ? [{ tool: escapeGlob(action.tool) }] : [],
    ];
  }
  const cause = await firstProgram(
    call,
    async (program) =>
      !(await findingsAfter(program, ruling)).some(({ message }) => message === ruling.message),
  );
  const program = cause && unwrapped(cause, call);
  const scope = program && commandScope(program, call);
  if (!scope) return [];
  const paths = program.wraps ? undefined : pathsOf(call, program);
  return paths ? [{ ...scope, paths }, scope] : [scope];
}

/** One exception for each rule that stops the program which the verdict is about. */
export async function remediesOf(rulings: readonly Ruling[]): Promise<Remedy[]> {
  const { workspace } = rulings[0]!.origin.call;
  const here = portablePath(workspace, repositoryFolder(workspace));
  for (const scope of await scopesFor(rulings[0]!)) {
    const lifted = new Map<string, Remedy>();
    for (const ruling of rulings) {
      const { rule, layer, message, origin } = ruling;
      const exception = { rule, ...scope, in: here, reason: "" };
      const { findings } = await findingsDespite([exception], origin.rule, origin.call);
      const isLifted = !findings.some((finding) => finding.message === message);
      if (isLifted) lifted.set(`${layer} ${rule}`, { layer, exception });
      else if (ruling === rulings[0]) break;
    }
    if (lifted.size > 0) return [...lifted.values()];
  }
  return [];
}
