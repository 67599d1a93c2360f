import { tableOf } from "../base/text.ts";
import { testOutcome } from "./conditions.ts";
import type { Context, Outcome } from "./context.ts";
import type { Invocation } from "./invocation.ts";
import { runScriptFile } from "./run_program.ts";
import { parseOptions } from "./options.ts";
import { inputNamed, pathOf, textOf } from "./output.ts";
import { valuesOf } from "./parameters.ts";
import { formatted } from "./printf.ts";
import { runText } from "./run_text.ts";
import type { Folders } from "./scope.ts";
import { HOLES, isOneHole, literal, textsOf, type Word } from "./word.ts";

/** `declared` holds the values of arguments that were written as assignments. */
type Builtin = (
  invocation: Invocation,
  context: Context,
  declared: ReadonlyMap<string, readonly string[]>,
) => Outcome | void;

function destinations(word: Word, from: string | undefined, context: Context): Folders {
  const { disk } = context.walk.workspace;
  const { holes } = context.walk.line;
  const [origin] = word.origins;
  const alternatives = isOneHole(word.text) ? holes.alternatives(word) : undefined;
  if (alternatives) return alternatives.flatMap((each) => destinations(each, from, context));
  let glob = word.known ? word.glob : undefined;
  if (origin?.kind === "match" && word.origins.length === 1) {
    glob = word.text.replace(HOLES, () => origin.glob);
  }
  if (glob === undefined || from === undefined) return [pathOf(word, from)];
  const matches = disk.glob(from, `${glob}/`)?.map((path) => pathOf(literal(path), from));
  return matches?.length === 0 ? [pathOf(literal(glob), from)] : matches ?? [undefined];
}

const changeFolder: Builtin = ({ program, args }, context) => {
  const { scope, walk: { line, workspace } } = context;
  if (context.place !== "here") return;
  const options = parseOptions(args, "");
  const [first, replacement] = options.operands;
  // zsh's `cd old new` edits the path of the current folder.
  const edited = scope.isZsh && first && replacement
    ? line.holes.word(valuesOf("PWD", context)[0]!.replace(first.text, () => replacement.text))
    : undefined;
  const target = edited ?? first ?? line.holes.word(valuesOf("HOME", context)[0] ?? "");
  const before = scope.folders;
  if (program === "popd") {
    while (scope.earlier && !scope.earlier.pushed) scope.earlier = scope.earlier.rest;
    scope.folders = scope.earlier?.folders ?? [undefined];
    scope.earlier = scope.earlier?.rest;
    return { truth: true };
  }
  const reached = target.text === "-"
    ? scope.earlier?.folders ?? [undefined]
    : [...new Set(before.flatMap((from) => destinations(target, from, context)))];
  scope.folders = reached.length > 32 ? [undefined] : reached;
  scope.earlier = { folders: before, pushed: program === "pushd", rest: scope.earlier };
  const exists = (folder: string | undefined): boolean =>
    folder !== undefined && (line.made.has(folder) || workspace.disk.isFolder(folder));
  if (scope.folders.every(exists)) return { truth: true };
  scope.ifFailed = [...new Set([...scope.ifFailed ?? [], ...before])];
};

const declare: Builtin = ({ program, args }, context, declared) => {
  const options = parseOptions(args, "a f g p n x");
  if (options.has("f", "p")) return;
  const { scope, hidden } = context;
  const isLocal = program !== "export" && program !== "readonly" && !options.has("g");
  const exports = program === "export" ? !options.has("n") : options.has("x");
  for (const { text } of options.operands) {
    const [, name, value] = /^(\w+)(?:=([^]*))?/.exec(text) ?? [];
    if (name === undefined) continue;
    if (options.has("a")) scope.arrays.add(name);
    if (isLocal && hidden?.has(name) === false) hidden.set(name, valuesOf(name, context));
    const empty = options.has("a") ? [] : [""];
    const kept = program === "local" ? empty : undefined;
    scope.assign(
      name,
      declared.get(name) ?? (value === undefined ? kept ?? valuesOf(name, context) : [value]),
      exports,
    );
    if (program === "export" && !exports) scope.env = { name, value: undefined, rest: scope.env };
  }
  return { truth: true };
};

const readInto: Builtin = ({ program, args, stdin }, { scope, walk }) => {
  const ofRead = scope.isZsh ? "d= u=" : "a= d= i= n= N= p= t= u=";
  const options = parseOptions(args, program === "read" ? ofRead : "d= n= O= s= u= C= c=");
  const names = textsOf([...options.values("a"), ...options.operands]);
  const item = (): string => walk.line.holes.mint({ kind: "output", input: stdin });
  const known = stdin.kind === "text" ? stdin.word.text.trim() : undefined;
  const value = names.length === 1 && known?.includes("\n") === false ? known : item();
  for (const name of names.length > 0 ? names : ["REPLY", "MAPFILE"]) scope.assign(name, [value]);
};

const set: Builtin = ({ args }, { scope }) => {
  const options = parseOptions(args, "A= e o= x", { leading: true });
  const array = options.value("A")?.text;
  if (array) {
    scope.arrays.add(array);
    return scope.assign(array, textsOf(options.operands));
  }
  if (options.has("e") || textsOf(options.values("o")).includes("errexit")) {
    scope.exitsOnError = true;
  }
  if (options.has("x") || textsOf(options.values("o")).includes("xtrace")) scope.traces = true;
  if (/(^| )\+(\w*x|o xtrace)/.test(textsOf(args).join(" "))) scope.traces = false;
  if (args.some(({ text }) => /^\+\w*e/.test(text))) scope.exitsOnError = false;
  else if (options.dashes !== undefined || /^[^+]/.test(options.operands[0]?.text ?? "")) {
    scope.positional = [scope.positional?.[0] ?? "bash", ...textsOf(options.operands)];
  }
  return { truth: true };
};

const source: Builtin = (invocation, context) => {
  const [file, ...args] = parseOptions(invocation.args, "", { leading: true }).operands;
  if (!file) return;
  const { scope } = context;
  const { positional } = scope;
  invocation.code = inputNamed(file, invocation);
  if (args.length > 0) scope.positional = [positional?.[0] ?? "bash", ...textsOf(args)];
  // An env file sets variables and runs nothing, and its values must stay out of our words.
  if (!/(^|\/)\.env\b|\.env$/.test(file.text)) {
    runScriptFile(invocation.code, textOf(invocation.code, context.walk), {
      ...context,
      via: invocation,
    }, runText);
  }
  scope.positional = positional;
};

const builtinNamed = tableOf<Builtin>(() => ({
  "cd chdir pushd popd": changeFolder,
  "export declare typeset local readonly": declare,
  "read mapfile readarray": readInto,
  "source .": source,
  set,
  ": true": () => ({ truth: true }),
  "exit return break continue": () => ({ leaves: true }),
  "test [": ({ program, args }, context) =>
    testOutcome(textsOf(program === "[" ? args.slice(0, -1) : args), context),
  unset({ args }, { scope }) {
    for (const name of textsOf(parseOptions(args, "").operands)) {
      scope.assign(name, []);
      scope.env = { name, value: undefined, rest: scope.env };
    }
  },
  shift({ args }, { scope }) {
    const count = Number(args[0]?.text ?? 1);
    scope.positional = count >= 0
      ? scope.positional?.filter((_, index) => index === 0 || index > count)
      : undefined;
  },
  getopts({ args: [, name] }, { scope, walk: { line: { holes } } }) {
    const given = scope.positional?.slice(1).map((value) => holes.possibilities(value));
    const letters = given?.every((values) => values !== undefined)
      ? given.flat().flatMap((value) => [...value.match(/(?<=^-)\w+/)?.[0] ?? ""])
      : [];
    if (name) {
      scope.assign(name.text, [letters.length > 0 ? holes.either(letters) : holes.opaque()]);
    }
    scope.assign("OPTARG", [holes.opaque()]);
  },
  let({ args }, { scope, walk }) {
    for (const [name] of textsOf(args).join(" ").matchAll(/[a-z_]\w*/gi)) {
      scope.assign(name, [walk.line.holes.opaque()]);
    }
  },
  shopt({ args }, { scope }) {
    if (textsOf(args).includes("dotglob")) scope.globsDotFiles = args[0]?.text === "-s";
  },
  "setopt unsetopt"({ program, args }, { scope }) {
    for (const { text } of args) {
      const [, negation, name] = /^(no)?([^]*)/.exec(text.toLowerCase().replaceAll("_", ""))!;
      const isOn = (program === "setopt") === !negation;
      if (name === "globdots" || name === "dotglob") scope.globsDotFiles = isOn;
      if (name === "shwordsplit") scope.splitsVariables = isOn;
      if (name === "errexit") scope.exitsOnError = isOn;
    }
  },
  emulate(invocation, context) {
    const options = parseOptions(invocation.args, "c= o=");
    const [shell] = textsOf(options.operands);
    const code = options.value("c");
    if (shell === undefined) return;
    const scope = code ? context.scope.child() : context.scope;
    scope.isZsh = shell === "zsh";
    scope.splitsVariables = !scope.isZsh;
    if (code) return runText(code.text, { ...context, scope, via: invocation });
  },
  alias({ args }, { walk }) {
    for (const { text } of args) {
      const [, name, value] = /^([^=]+)=([^]*)/.exec(text) ?? [];
      if (name && value) walk.aliases.set(name, value);
    }
  },
  eval(invocation, context) {
    invocation.wraps = true;
    const args = textsOf(invocation.args);
    return runText(args.slice(args[0] === "--" ? 1 : 0).join(" "), { ...context, via: invocation });
  },
  trap(invocation, context) {
    const [action, signal] = parseOptions(invocation.args, "", { leading: true }).operands;
    if (!action || !signal || action.text === "-") return;
    // Judged as the shell ends, when the variables that the action names have their values.
    context.scope.traps.push(() => runText(action.text, { ...context, via: invocation }));
  },
}));

const printToVariable: Builtin = ({ args: [, name, ...rest] }, { scope, walk }) => {
  if (name) scope.assign(name.text, [formatted(textsOf(rest)) ?? walk.line.holes.opaque()]);
};

/** The builtin that `argv` runs in the current shell, if it is one that changes its state. */
export function builtinOf(words: Word[]): { argv: Word[]; run: Builtin } | undefined {
  let start = 0;
  while (words[start]?.text === "builtin" || words[start]?.text === "command") start++;
  const name = words[start]?.text ?? "";
  const run = name === "printf" && words[start + 1]?.text === "-v"
    ? printToVariable
    : builtinNamed(name);
  return run && { argv: start === 0 ? words : words.slice(start), run };
}
