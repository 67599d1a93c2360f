// The front end for cmd: the text after `cmd /c`, and batch files.
import { isSettled } from "../branches.ts";
import { negated, testOutcome } from "../conditions.ts";
import { type Context, given, nested, type Outcome, spend } from "../context.ts";
import { newStream } from "../invocation.ts";
import type { FrontEnd } from "../launch.ts";
import { substitutedText } from "../output.ts";
import type { Plumbing } from "../redirects.ts";
import {
  changeFolder,
  plumbed,
  redirect,
  runAlternatives,
  runChain,
  runEquivalent,
  runForEach,
  runPiped,
  runProgram,
  type Step,
  wordsOf,
} from "../steps.ts";
import { argumentWord, environmentValue, pathWord, splitWords } from "../windows.ts";
import { HOLE_MARK, type Word } from "../word.ts";
import { type Builtins, switchesIn } from "./builtin.ts";
import { expand, loopKey } from "./expand.ts";
import {
  type Command,
  type For,
  parseBatch,
  type Redirection,
  type Section,
  type Sequence,
} from "./parse.ts";

/** A command's name ends at a space, and that of a builtin at a slash too: `rd/s/q`. */
const NAME = /^\s*(echo(?=[.(:])|cd(?=[.\\])|[a-z]+(?=\/[a-z]\b)|(?:"[^"]*"?|[^\s"])+)/i;

function plumbingOf(redirections: readonly Redirection[], context: Context): Plumbing {
  const plumbing: Plumbing = { stdin: context.stdin, stdout: context.stdout, redirects: [] };
  for (const { operator, target } of redirections) {
    const path = splitWords(expand(target, context)).join(" ");
    const word = /^nul$/i.test(path) ? undefined : pathWord(path, context.walk.line.holes, false);
    if (operator === "<") {
      plumbing.stdin = word
        ? { kind: "file", word, cwd: context.scope.folders[0] }
        : { kind: "closed" };
    } else {
      const how = { takesOutput: /^[1>]/.test(operator), appends: operator.endsWith(">>") };
      redirect(plumbing, word, how, context);
    }
  }
  return plumbing;
}

/** What the test of an `if` tells. */
function outcomeOf(test: string, context: Context): Outcome {
  const [, not, rest = ""] = /^\s*(?:\/i +)?(not +)?(.*)/is.exec(expand(test, context))!;
  const [first = "", second = ""] = splitWords(rest.toLowerCase().replace("==", " == "));
  let outcome: Outcome = {};
  if (first === "exist") {
    const path = pathWord(splitWords(rest)[1] ?? "", context.walk.line.holes);
    if (!path.glob) outcome = testOutcome(["-e", path.text], context);
  } else if ((second === "==" || first === "==") && !rest.includes(HOLE_MARK)) {
    const [left, right] = rest.toLowerCase().split("==").map((side) => side.trim());
    outcome = { truth: left === right };
  }
  return not ? negated(outcome) : outcome;
}

/** `set name=value`. With no `=`, it prints that variable, or all of them. */
function set(text: string, context: Context): Outcome {
  const { scope, walk: { line: { holes } } } = context;
  const [, computes, operand = ""] = /^\s*(\/[ap]\s+)?(.*)/is.exec(text.trimEnd())!;
  if (operand === "") return runEquivalent(["set"], context);
  const [, name, value = ""] = /^([^=]+)=(.*)/s.exec(operand.replace(/^"(.*)"$/s, "$1")) ?? [];
  if (!name) {
    return runEquivalent(["echo", holes.word(environmentValue(operand, context).join())], context);
  }
  scope.assign(name.trim().toUpperCase(), [computes ? holes.opaque() : value], true);
  return {};
}

/** One run of a batch file or a command line. */
class Batch {
  /** The sections that control may reach, by index. Each is read once, in this order. */
  readonly #reached = new Set([0]);
  readonly #called = new Set<number>();
  readonly #sections: Section[];
  readonly #indexes: Map<string, number>;

  constructor(source: string, readonly builtins: Builtins) {
    this.#sections = parseBatch(source);
    this.#indexes = new Map(this.#sections.map(({ label }, index) => [label, index]));
  }

  run(context: Context): Outcome {
    let outcome: Outcome = {};
    for (const index of this.#reached) outcome = this.#section(index, context);
    return { succeeded: outcome.succeeded };
  }

  #section(index: number, context: Context): Outcome {
    const outcome = this.#sequence(this.#sections[index]!.body, context);
    if (!outcome.leaves && index + 1 < this.#sections.length) this.#reached.add(index + 1);
    return outcome;
  }

  #goto(label: string): Outcome {
    const index = this.#indexes.get(label.replace(/^:/, "").toLowerCase());
    const possible = label.includes(HOLE_MARK) ? this.#sections.keys() : [index ?? 0];
    for (const each of possible) this.#reached.add(each);
    return { leaves: true };
  }

  #call([label = "", ...args]: string[], context: Context): Outcome {
    const index = this.#indexes.get(label.slice(1).toLowerCase());
    if (index === undefined || this.#called.has(index)) return {};
    const { scope } = context;
    const { positional } = scope;
    this.#called.add(index);
    scope.positional = [label, ...args];
    this.#section(index, nested(context, {}));
    scope.positional = positional;
    this.#called.delete(index);
    return {};
  }

  #sequence(body: Sequence, context: Context): Outcome {
    let outcome: Outcome = {};
    for (const { first, rest } of body) {
      context.scope.settle();
      const steps = rest.map(({ operator, pipeline }) => ({
        operator,
        step: this.#piped(pipeline),
      }));
      outcome = runChain(this.#piped(first), steps, context);
      if (outcome.leaves && context.script !== undefined) break;
    }
    return outcome;
  }

  #piped(commands: readonly Command[]): Step {
    const steps = commands.map((command): Step => (context) => this.#command(command, context));
    return (context) => runPiped(steps, context);
  }

  #command(command: Command, context: Context): Outcome {
    if (command.type === "for") return this.#for(command, context);
    if (command.type === "if") {
      const test = outcomeOf(command.test, context);
      const possible = [true, false].filter((side) =>
        !isSettled(test.truth, context) || test.truth === side
      );
      const steps = possible.map((side): Step => (inner) =>
        this.#sequence((side ? command.then : command.otherwise) ?? [], given(test, side, inner))
      );
      return runAlternatives(steps, context, true);
    }
    const plumbing = plumbingOf(command.redirections, context);
    if (command.type === "simple") {
      return this.#simple(expand(command.text, context), plumbing, context);
    }
    return this.#sequence(command.body, nested(plumbed(plumbing, context), {}));
  }

  /** The lines that a command prints, which are one unknown when they cannot be worked out. */
  #lines(command: string, context: Context): string[] {
    const stdout = newStream("substitution");
    new Batch(command, this.builtins).run(nested(context, { stdout }));
    return substitutedText(stdout, context.walk).split("\n").filter(Boolean);
  }

  #items({ options, set }: For, context: Context): string[] {
    const { holes } = context.walk.line;
    const given = splitWords(options.toLowerCase());
    if (given.includes("/l")) return [holes.mint({ kind: "number" })];
    if (given.includes("/f")) {
      const command = /^\s*['`](.*)['`]\s*$/s.exec(set)?.[1]?.replace(/\^(.)/g, "$1");
      return this.#lines(command ?? `type ${set}`, context);
    }
    const names = splitWords(expand(set, context), String.raw`\s,;`);
    if (!given.includes("/r")) return names.map((name) => holes.asValue(pathWord(name, holes)));
    const root = splitWords(options).find((word) => !/^\/[dr]$/i.test(word)) ?? ".";
    const kind = given.includes("/d") ? "/a:d" : "/a:-d";
    return names.flatMap((name) => this.#lines(`dir /s /b ${kind} "${root}\\${name}"`, context));
  }

  #for(loop: For, context: Context): Outcome {
    const body: Step = (inner) => this.#sequence(loop.body, inner);
    const items = this.#items(loop, context);
    runForEach({ kind: "for", text: loop.text }, loopKey(loop.variable), items, body, context);
    return {};
  }

  #simple(text: string, plumbing: Plumbing, outer: Context): Outcome {
    const { holes } = outer.walk.line;
    spend(outer.walk, text.length);
    const spelling = NAME.exec(text)?.[0] ?? "";
    const [name = ""] = splitWords(spelling);
    const rest = text.slice(spelling.length);
    const args = splitWords(rest);
    if (/^(call|start)$/i.test(name) && !args[0]?.startsWith(":")) {
      // What `start` is first given in quotes is the title of a window.
      const command = /^s/i.test(name) ? rest.replace(/^\s*("[^"]*")?(\s*\/\w+)*/, "") : rest;
      return this.#simple(command, plumbing, nested(outer, {}));
    }
    const own = this.#own(name.toLowerCase(), rest);
    if (own) return own(plumbed(plumbing, outer));
    const argv = [pathWord(name, holes, false), ...args.map((arg) => argumentWord(arg, holes))];
    const { stdin, stdout, redirects } = plumbing;
    return runProgram(argv, { ...outer, stdin, stdout }, redirects);
  }

  /** The command of cmd's own that has this name. */
  #own(name: string, rest: string): Step | undefined {
    const args = splitWords(rest, String.raw`\s,;`);
    const pathsIn = ({ walk }: Context, texts = args): Word[] =>
      texts.filter((arg) => !switchesIn(arg)).map((arg) => pathWord(arg, walk.line.holes));
    const builtin = this.builtins(name);
    if (builtin) {
      const switches = args.flatMap((arg) => switchesIn(arg) ?? []);
      return (context) =>
        builtin({ switches, paths: pathsIn(context), context })
          .map((argv) => runEquivalent(argv, context)).at(-1) ?? {};
    }
    switch (name) {
      case "cd":
      case "chdir":
      case "pushd":
      case "popd":
        return (context) => {
          // Its operand needs no quotes, and without one it goes nowhere.
          const folder = splitWords(rest.replace(/^\s*\/d\s/i, "")).join(" ") || ".";
          const builtin = name === "chdir" ? "cd" : name;
          return changeFolder(wordsOf([builtin, ...pathsIn(context, [folder])]), context);
        };
      case "echo":
        return (context) =>
          runEquivalent(["echo", context.walk.line.holes.word(rest.slice(1).trim())], context);
      case "set":
        return (context) => set(rest, context);
      case "call":
        return (context) => this.#call(args, context);
      case "goto":
        return () => this.#goto(args[0] ?? "");
      case "exit":
        return () => ({ leaves: true });
      default:
        return /^(|setlocal|endlocal|shift|cls|title|color|pause|ver|break)$/.test(name)
          ? () => ({})
          : undefined;
    }
  }
}

/** The front end for cmd, given what its file commands do. */
export function cmdWith(builtins: Builtins): FrontEnd {
  return (source, context) => {
    spend(context.walk, source.length);
    return new Batch(source, builtins).run(nested(context, {}));
  };
}
