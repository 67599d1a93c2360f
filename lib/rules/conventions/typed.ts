import { relative } from "@std/path";
import { parse } from "unbash";
import { isWithin, slashed } from "../../base/paths.ts";
import { declarationOf } from "../../programs/declaration.ts";
import type { Invocation, Span } from "../../shell/invocation.ts";
import { quote } from "../../shell/quote.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import type { Call } from "../call.ts";

/** Whether the caller spelled it out, to run on this machine. Conventions speak of nothing else. */
export function isTyped({ place, script, translated }: Invocation): boolean {
  return place === "here" && script === undefined && !translated;
}

export function typedInvocations({ line }: Call): Invocation[] {
  return line.invocations.filter(isTyped);
}

/** The wrappers around an invocation, innermost first. */
export function wrappersOf({ via }: Invocation): Invocation[] {
  return via ? [via, ...wrappersOf(via)] : [];
}

export function isTimed(invocation: Invocation): boolean {
  return wrappersOf(invocation).some((wrapper) => declarationOf(wrapper).limitsTime);
}

/** `path` as an operand typed in the caller's folder. */
export function operandFor({ cwd, root }: Workspace, path: string): string {
  const operand = isWithin(path, root) ? slashed(relative(cwd, path)) || "." : path;
  return operand.startsWith("-") ? `./${operand}` : operand;
}

/** `command` as it runs in `folder`, leaving the caller's shell where it is. */
export function runIn(workspace: Workspace, folder: string | undefined, command: string): string {
  if (folder === undefined || folder === workspace.cwd) return command;
  const operand = quote([operandFor(workspace, folder)]);
  return /^make [^;&|]*$/.test(command)
    ? `make -C ${operand}${command.slice(4)}`
    : `(cd ${operand} && ${command})`;
}

/** Where an invocation's own name and arguments stand in the line, less wrappers and redirections. */
export function wordsSpan({ line }: Call, { span, name, args }: Invocation): Span | undefined {
  if (!span) return undefined;
  const command = parse(line.source.slice(span.pos, span.end)).commands[0]?.command;
  if (command?.type !== "Command") return undefined;
  const all = [...command.name ? [command.name] : [], ...command.suffix];
  const last = all.findLastIndex(({ type }) => type === "Word");
  const own = all.slice(Math.max(0, last - args.length), last + 1);
  const [first] = own;
  const isAligned = first?.type === "Word" && first.value === name.text &&
    own.every(({ type }) => type === "Word");
  return isAligned ? { pos: span.pos + first.pos, end: span.pos + own.at(-1)!.end } : undefined;
}

export interface Edit extends Span {
  readonly text: string;
}

/** `source` with each edit made, but for one that overlaps an earlier one. */
export function edited(source: string, edits: readonly Edit[]): string {
  let [result, done] = ["", 0];
  for (const { pos, end, text } of edits.toSorted((a, b) => a.pos - b.pos)) {
    if (pos < done) continue;
    result += source.slice(done, pos) + text;
    done = end;
  }
  return result + source.slice(done);
}
