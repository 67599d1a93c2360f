import type { Reading } from "../context.ts";
import type { Input, Invocation } from "../invocation.ts";
import { inputNamed, pathOf, textOf } from "../output.ts";
import { textsOf } from "../word.ts";
import type { Launch } from "./launcher.ts";

const SHELL_SHEBANG = /^#!.*\b(ba|da|z|k|a)?sh\b/;
const INSTALLED = /^\/(usr|bin|sbin|opt|nix|snap)\/|\/node_modules\/\.bin\//;

function fromInput(
  code: Input,
  invocation: Invocation,
  reading: Reading,
  rest: Partial<Launch>,
): Launch[] {
  invocation.code = code;
  const isOurs = invocation.place === "here" || code.kind !== "file" || code === invocation.stdin;
  const script = isOurs ? textOf(code, reading) : undefined;
  if (script === undefined) return [];
  // The script is the shell's stdin, so its commands find none left.
  return [{ ...rest, script, stdin: code === invocation.stdin ? { kind: "closed" } : undefined }];
}

/** `sh -c TEXT`, `sh FILE`, or a script on stdin. */
export function shellLaunches(invocation: Invocation, reading: Reading): Launch[] {
  const { args, program } = invocation;
  let [index, letters] = [0, ""];
  while (/^[-+]/.test(args[index]?.text ?? "")) {
    const { text } = args[index++]!;
    if (text === "-" || text === "--") break;
    if (text === "--version" || text === "--help") return [];
    if (text === "--command") letters += "c";
    if (/^-\w/.test(text)) letters += text;
    if (/^[-+]\w*[oO]\w?$|^--(rcfile|init-file)$/.test(text)) index++;
  }
  if (letters.includes("n")) return [];
  const operands = args.slice(index);
  const values = operands.map((word) => reading.line.holes.asValue(word));
  const traits = { exitsOnError: letters.includes("e"), foreign: !/^(ba|da|a)?sh$/.test(program) };
  const [first] = operands;
  if (letters.includes("c")) {
    if (!first) return [];
    return [{
      script: first.text,
      positional: values.length > 1 ? values.slice(1) : [program],
      ...traits,
    }];
  }
  return first && !letters.includes("s")
    ? fromInput(inputNamed(first, invocation), invocation, reading, {
      ...traits,
      positional: values,
    })
    : fromInput(invocation.stdin, invocation, reading, {
      ...traits,
      positional: [program, ...values],
    });
}

/** A file run by its path, when it is a shell script of the user's own. */
export function scriptLaunches(invocation: Invocation, reading: Reading): Launch[] {
  const { name, args, cwd, place } = invocation;
  const path = place === "here" ? pathOf(name, cwd) : undefined;
  if (path === undefined) return [];
  const { workspace, line } = reading;
  if (INSTALLED.test(workspace.relative(path)?.replace(/^/, "./") ?? path)) return [];
  const code: Input = { kind: "file", word: name, cwd };
  invocation.code = code;
  const opening = line.written.has(path) ? textOf(code, reading) : workspace.disk.head(path, 128);
  // With no `#!` line, the shell itself runs a text file.
  const isShell = opening?.startsWith("#!")
    ? SHELL_SHEBANG.test(opening)
    : opening?.includes("\0") === false;
  return isShell
    ? fromInput(code, invocation, reading, { positional: textsOf([name, ...args]) })
    : [];
}
