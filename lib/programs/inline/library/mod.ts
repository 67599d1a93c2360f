// What the calls of the languages' own libraries, and of a few common packages, do.
import { tableOf } from "../../../base/text.ts";
import type { Translator } from "../translator.ts";
import { ANYTHING, list, type Value } from "../value.ts";
import { ARGUMENT_PARSERS } from "./argparse.ts";
import type { Meaning } from "./call.ts";
import { DATA } from "./data.ts";
import { FILES } from "./files.ts";
import { PATHS } from "./paths.ts";
import { PROCESSES } from "./processes.ts";

/** `fs.{rm,cp}` as `fs.rm fs.cp`. */
function expanded(names: string): string {
  return names.replace(
    /(?<!\S)(\S*?)\{(\S*?)\}(\S*)/g,
    (_, before: string, choices: string, after: string) =>
      expanded(choices.split(",").map((choice) => before + choice + after).join(" ")),
  );
}

const meaningOf = tableOf<Meaning>(() => {
  const rows = [FILES, PATHS, PROCESSES, DATA, ARGUMENT_PARSERS].flatMap(Object.entries<Meaning>);
  return Object.fromEntries(rows.map(([names, meaning]) => [expanded(names), meaning]));
});

const sameAs = tableOf<string>(() => ({
  "fs/promises fs.promises fs-extra graceful-fs @std/fs": "fs",
  "path.posix path/posix @std/path pathe": "path",
  "os.environ process.env Deno.env Bun.env import.meta.env ENV $ENV %ENV $_ENV": "env",
  "bun": "Bun",
  "globalThis.process": "process",
}));

const valueOf = tableOf<(translator: Translator) => Value>(() => {
  const given = (args: readonly Value[]): Value =>
    list([...args], args.some((arg) => arg.isPartial));
  return {
    "sys.argv $argv": ({ args }) => given(args),
    "Deno.args ARGV @ARGV": ({ args }) => given(args.slice(1)),
    "process.argv Bun.argv": ({ args }) => given([{ text: "node" }, ...args]),
    "require.main": ({ args }) => args[0] ?? ANYTHING,
    "sys.executable": () => ({ text: "python3" }),
    "process.execPath": () => ({ text: "node" }),
    "sys.stdin process.stdin STDIN": (translator) => translator.stdin(),
    "os.sep os.path.sep path.sep": () => ({ text: "/" }),
    "os.curdir": () => ({ text: "." }),
    "os.pardir": () => ({ text: ".." }),
  };
});

/** What a dotted name that the code does not define stands for. */
export function libraryValue(written: string, translator: Translator): Value {
  const name = written.replace(/^(node|npm|jsr):|\.default$/g, "");
  return valueOf(name)?.(translator) ?? { ...ANYTHING, library: sameAs(name) ?? name };
}

export function functionNamed(name: string): Meaning | undefined {
  return meaningOf(name) ?? meaningOf(name.replace(/Sync$|\.sync$/, ""));
}

export function methodNamed(name: string, receiver: Value): Meaning | undefined {
  const ofPath = receiver.isPath ? meaningOf(`Path#${name}`) : undefined;
  return ofPath ?? meaningOf(`#${name}`);
}
