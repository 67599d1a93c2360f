import type { Invocation, Place } from "./invocation.ts";
import type { Launch } from "./launch.ts";
import type { Options, When } from "./options.ts";
import { quote } from "./quote.ts";
import { type Holes, literal, textsOf, type Word } from "./word.ts";

/** How a program runs the command that follows its own options. `Name` is one of those. */
export interface Wrapper<Name extends string = string> {
  /** How many operands stand before the command: a duration, a host, a container. */
  readonly skips?: number;
  /** Options may follow those operands too. */
  readonly optionsAgain?: boolean;
  /** The command starts after `--`, and nothing runs without that. */
  readonly afterDashes?: boolean;
  /** `NAME=value` words may precede the command. */
  readonly assigns?: boolean;
  /** The command's words are joined and handed to a shell. */
  readonly joins?: When<Name>;
  /** They are not joined after all. */
  readonly verbatim?: When<Name>;
  /** With no command, it starts a shell. */
  readonly opensShell?: When<Name>;
  /** The command's name is a package's, which may carry a version. */
  readonly packaged?: boolean;
  /** A command with this ending is a script, which it hands to this interpreter. */
  readonly runsScripts?: { readonly ending: string; readonly interpreter: string };
  /** Where the command runs, when that is not here. */
  readonly place?: Exclude<Place, "here">;
  /** A throwaway container is lent files that outlive it. */
  readonly mounts?: When<Name>;
  /** The option that holds shell text to run. */
  readonly script?: Name;
  /** The option that names the program, so that the operands are all its arguments. */
  readonly entrypoint?: Name;
  /** The option that names the folder to run in. */
  readonly folder?: Name;
  /** The option that sets a variable with `NAME=value`, or removes one with `NAME`. */
  readonly variable?: Name;
  /** The command inherits no variables. */
  readonly clearsVariables?: When<Name>;
}

/** The name of a shell that a wrapper starts without being told to. */
const IMPLIED_SHELL = literal("sh");

/** What the user would call an invocation: `ssh`, and not the shell that `ssh host` opens. */
export function calledName({ name, via, program }: Invocation): string {
  return name === IMPLIED_SHELL && via ? via.program : program;
}

function assignmentOf({ text }: Word): [string, string | undefined] {
  const equals = text.indexOf("=");
  return equals < 0 ? [text, undefined] : [text.slice(0, equals), text.slice(equals + 1)];
}

export function wrapperLaunches<Name extends string>(
  wrapper: Wrapper<NoInfer<Name>>,
  options: Options<Name>,
  holes: Holes,
): Launch[] {
  const skipped = wrapper.afterDashes ? options.dashes ?? Infinity : wrapper.skips ?? 0;
  const argv = options.operands.slice(skipped);
  const assignments = [...options.values(wrapper.variable)];
  if (wrapper.assigns) {
    const start = argv.findIndex(({ text }) => !/^[\w.]+=/.test(text));
    for (const word of argv.splice(0, start < 0 ? argv.length : start)) assignments.push(word);
  }
  const env = assignments.map(assignmentOf);
  if (options.holds(wrapper.clearsVariables)) env.unshift(["*", undefined]);
  const place = options.holds(wrapper.mounts) ? "remote" : wrapper.place;
  const surroundings = { env, place, folder: options.value(wrapper.folder) };

  const script = options.value(wrapper.script);
  if (script) {
    const appended = wrapper.assigns ? ` ${quote(textsOf(argv))}` : "";
    return [{ ...surroundings, script: script.text + appended, foreign: true }];
  }
  argv.unshift(...options.values(wrapper.entrypoint).slice(-1));
  if (argv.length === 0) {
    return options.holds(wrapper.opensShell) ? [{ ...surroundings, argv: [IMPLIED_SHELL] }] : [];
  }
  if (options.holds(wrapper.joins) && !options.holds(wrapper.verbatim)) {
    return [{ ...surroundings, script: textsOf(argv).join(" "), foreign: true }];
  }
  if (wrapper.packaged) argv[0] = holes.word(argv[0]!.text.replace(/(?<=.)(@|==)[^/]*$/, ""));
  const { runsScripts } = wrapper;
  if (runsScripts && argv[0]!.text.endsWith(runsScripts.ending)) {
    argv.unshift(literal(runsScripts.interpreter));
  }
  return [{ ...surroundings, argv }];
}
