// Calls that work out a path.
import { basename, dirname, extname } from "@std/path";
import { absolute, isRooted } from "../../../base/paths.ts";
import { isOneHole } from "../../../shell/word.ts";
import type { Translator } from "../translator.ts";
import { ANYTHING, isKnown, list, string, type Value } from "../value.ts";
import { type Meanings } from "./call.ts";

function pathObject(text: string): Value {
  return { ...string(text), isPath: true };
}

/** Joins as Python does, where an absolute part starts afresh. */
export function joined(parts: readonly Value[]): string {
  const start = Math.max(0, parts.findLastIndex(({ text }) => isRooted(text)));
  return parts.slice(start).map(({ text }) => text).filter(Boolean).join("/") || ".";
}

/** A hole may stand for any number of folders, so a path that ends in one cannot be taken apart. */
function partOf(path: Value | undefined, part: (path: string) => string): string {
  return path && !isOneHole(path.text.slice(-3)) ? part(path.text) : ANYTHING.text;
}

/** A property of a path object, such as `parent`. */
export function pathProperty(path: Value, name: string): Value | undefined {
  if (name === "parent") return pathObject(partOf(path, dirname));
  if (name === "pathname") return string(path.text);
  if (name === "name") return string(partOf(path, basename));
  if (name === "suffix") return string(partOf(path, extname));
  if (name !== "parents" || !isKnown(path)) return undefined;
  const parents: Value[] = [];
  for (let at = path.text; dirname(at) !== at; at = dirname(at)) {
    parents.push(pathObject(dirname(at)));
  }
  return list(parents);
}

function withHome(path: Value, translator: Translator): Value {
  return { ...path, text: path.text.replace(/^(~|\$HOME)(?=\/|$)/, () => translator.home) };
}

export const PATHS: Meanings = {
  "pathlib.{Path,PosixPath,PurePath} Path Pathname Pathname.new Bun.file Path#joinpath": (
    { args },
  ) => pathObject(joined(args)),
  "os.path.join": ({ args }) => string(joined(args)),
  "path.join File.join": ({ args }) =>
    string(args.map(({ text }) => text).filter(Boolean).join("/")),
  "path.resolve os.path.abspath os.path.realpath fs.realpath": ({ args }, translator) =>
    string(translator.resolve(joined(args))),
  "Path#{resolve,absolute}": ({ args }, translator) =>
    pathObject(translator.resolve(args[0]!.text)),
  "os.path.expanduser os.path.expandvars File.expand_path Path#expanduser": (
    { args: [path] },
    translator,
  ) => path && withHome(path, translator),
  "os.path.normpath os.fspath path.normalize Path#as_posix": ({ args: [path] }) =>
    path && string(path.text),
  "{os.path,path,File}.dirname": ({ args }) => string(partOf(args[0], dirname)),
  "{os.path,path,File}.basename": ({ args }) =>
    args.length === 1 ? string(partOf(args[0], basename)) : undefined,
  "Path#with_name": ({ args: [path, name = ANYTHING] }) =>
    pathObject(`${partOf(path, dirname)}/${name.text}`),
  "url.fileURLToPath path.fromFileUrl": ({ args: [url] }) =>
    url && string(url.text.replace(/^file:\/\//, "")),
  "url.pathToFileURL": ({ args: [path] }) =>
    path && { ...ANYTHING, fields: new Map([["href", string(`file://${path.text}`)]]) },
  "URL url.URL"({ args: [path, base] }) {
    if (!path || !base?.text.startsWith("file://") || !isKnown(path)) return path;
    return pathObject(absolute(dirname(base.text.slice("file://".length)), path.text));
  },
  "pathlib.Path.home Path.home": (_, { home }) => pathObject(home),
  "os.homedir Dir.home": (_, { home }) => string(home),
  "pathlib.Path.cwd Path.cwd": (_, { folder }) => pathObject(folder),
  "os.getcwd process.cwd Deno.cwd Dir.pwd getcwd": (_, { folder }) => string(folder),
  "tempfile.gettempdir os.tmpdir Dir.tmpdir sys_get_temp_dir": (_, { temp }) => string(temp),
  [
    `tempfile.{mkdtemp,mktemp,TemporaryDirectory} fs.mkdtemp Dir.mktmpdir tempdir
    Deno.{makeTempDir,makeTempFile}`
  ]: (_, { temp }) => string(`${temp}/mktemp`),
  "tempfile.mkstemp": (_, { temp }) => list([ANYTHING, string(`${temp}/mktemp`)]),
  "tempfile.NamedTemporaryFile": (_, { temp }) => ({
    ...ANYTHING,
    fields: new Map([["name", string(`${temp}/mktemp`)]]),
    isPartial: true,
  }),
  "os.chdir contextlib.chdir process.chdir Deno.chdir Dir.chdir chdir zx.cd"(
    { args: [path = ANYTHING] },
    translator,
  ) {
    translator.folder = translator.resolve(path.text);
  },
};
