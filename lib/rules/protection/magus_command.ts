import { programOf } from "../../programs/declaration.ts";
import type { Invocation } from "../../shell/invocation.ts";
import type { Word } from "../../shell/word.ts";

const MAGUS = /(^|\/)magus(\.exe|\.js|@\S*)?$|magus\S*\/main\.ts$/;

/** The arguments that an invocation gives magus, run directly or as a runtime's script. */
export function magusArguments(invocation: Invocation): readonly Word[] | undefined {
  const { program, name, args } = invocation;
  if (MAGUS.test(program) || MAGUS.test(name.text)) return args;
  const isRuntime = programOf(invocation).interprets === "javascript";
  const script = isRuntime ? args.findIndex(({ text }) => MAGUS.test(text)) : -1;
  return script < 0 ? undefined : args.slice(script + 1);
}

/** Whether magus would only print help, or say what it would do. */
export function changesNothing(args: readonly Word[]): boolean {
  const end = args.findIndex(({ text }) => text === "--");
  const flags = end < 0 ? args : args.slice(0, end);
  return flags.some(({ text }) => /^(--help|-h|--dry-run)$/.test(text)) &&
    !flags.some(({ text }) => /^--(help|dry-run)=/.test(text));
}
