import { words } from "../base/text.ts";
import type { Walk } from "./context.ts";
import type { Input, Invocation } from "./invocation.ts";
import { pathOf, textOf } from "./output.ts";
import { runZsh } from "./run_text.ts";
import { textsOf } from "./word.ts";
import type { Launch } from "./launch.ts";

const SHELL_SHEBANG = /^#!.*\b(ba|da|z|k|a)?sh\b/;
const INSTALLED = /^\/(usr|bin|sbin|opt|nix|snap)\/|\/node_modules\/\.bin\//;

/** Runs the shell script that comes in on `code`, when its text can be known. */
export function scriptFrom(
  code: Input,
  invocation: Invocation,
  walk: Walk,
  rest: Partial<Launch>,
): Launch[] {
  invocation.code = code;
  const isOurs = invocation.place === "here" || code.kind !== "file" || code === invocation.stdin;
  const script = isOurs ? textOf(code, walk) : undefined;
  if (script === undefined) return [];
  // The script is the shell's stdin, so its commands find none left.
  return [{ ...rest, script, stdin: code === invocation.stdin ? { kind: "closed" } : undefined }];
}

/** The kernel runs the program on the `#!` line, and hands it the script and its arguments. */
function interpreterLaunches(opening: string, { name, args }: Invocation, walk: Walk): Launch[] {
  const interpreter = words(opening.slice(2).split("\n")[0]!);
  const argv = [...interpreter.map((text) => walk.line.holes.word(text)), name, ...args];
  return interpreter.length > 0 ? [{ argv, aside: true }] : [];
}

/** A file run by its path, when it is a script of the user's own. */
export function scriptLaunches(invocation: Invocation, walk: Walk): Launch[] {
  const { name, args, cwd, place } = invocation;
  const path = place === "here" ? pathOf(name, cwd) : undefined;
  if (path === undefined) return [];
  const { workspace, line } = walk;
  if (INSTALLED.test(workspace.relative(path)?.replace(/^/, "./") ?? path)) return [];
  const code: Input = { kind: "file", word: name, cwd };
  invocation.code = code;
  const opening = line.written.has(path) ? textOf(code, walk) : workspace.disk.head(path, 128);
  if (opening === undefined) return [];
  const hasShebang = opening.startsWith("#!");
  if (hasShebang && !SHELL_SHEBANG.test(opening)) {
    return interpreterLaunches(opening, invocation, walk);
  }
  // With no `#!` line, the shell itself runs a text file.
  if (!hasShebang && opening.includes("\0")) return [];
  const frontEnd = /^#!.*\bzsh\b/.test(opening) ? runZsh : undefined;
  return scriptFrom(code, invocation, walk, { positional: textsOf([name, ...args]), frontEnd });
}
