// Calls that read, write, list or remove files.
import { escapeGlob } from "../../../base/glob.ts";
import type { Translator } from "../translator.ts";
import { ANYTHING, boolean, isKnown, list, NULL, record, truthOf, type Value } from "../value.ts";
import { type Meaning, type Meanings, option } from "./call.ts";

const FILE_TEST: Value = { ...ANYTHING, isFileTest: true };
const DOTENV: Value = { text: ".env" };

/** Runs `command` on the call's first `count` arguments. */
function runs(command: string, count = 1): Meaning {
  return ({ args }, translator) => {
    if (args.length >= count) translator.onPaths(command.split(" "), args.slice(0, count));
  };
}

/** Runs `command` on each of the paths, or the lists of them, among the first `count` arguments. */
function runsOnEach(command: string, count = 1): Meaning {
  return ({ args }, translator) => {
    for (const path of args.slice(0, count).flatMap((arg) => arg.items ?? [arg])) {
      translator.onPaths(command.split(" "), [path]);
    }
  };
}

const removesTree: Meaning = (call, translator) => {
  const path = call.args[0] ?? option(call, "path");
  runsOnEach("rm -rf")({ ...call, args: path ? [path] : [] }, translator);
};

const removes: Meaning = (call, translator) => {
  const isRecursive = truthOf(option(call, "recursive") ?? NULL) !== false;
  runs(isRecursive ? "rm -rf" : "rm -f")(call, translator);
};

function changeMode(
  paths: readonly Value[],
  mode: Value | undefined,
  translator: Translator,
): void {
  const octal = mode?.type === "number" ? Number(mode.text).toString(8) : mode?.text;
  translator.onPaths(["chmod", (octal ?? ANYTHING.text).padStart(3, "0")], paths);
}

function contentOf(value: Value, translator: Translator): string {
  return isKnown(value) ? value.text : value.text + translator.heldBy([{ ...value, text: "" }]);
}

function open(path: Value, mode: string, translator: Translator): Value {
  // A script may well write through the handle in a way that is not followed.
  if (mode.includes("w")) {
    return translator.write(path, translator.source.file ? ANYTHING.text : "");
  }
  if (/[ax+]/.test(mode)) return translator.onPaths(["tee", "-a"], [path], { captures: true });
  return translator.read(path);
}

const opens: Meaning = (call, translator) => {
  const [path = option(call, "file"), mode = option(call, "mode")] = call.args;
  return path && open(path, mode?.text ?? "r", translator);
};

const reads: Meaning = ({ args: [path] }, translator) => {
  if (path?.text === "0" || path?.text === "/dev/stdin") return translator.stdin();
  if (/^https?:/.test(path?.text ?? "")) {
    return translator.start(["curl", path!.text], { captures: true });
  }
  return path && translator.read(path);
};

/** Adds to an open file, or prints when the object is no file, as with `sys.stdout`. */
export function emit(
  target: Value | undefined,
  values: readonly Value[],
  translator: Translator,
): void {
  if (target?.sink) {
    target.sink.append(values.map((value) => contentOf(value, translator)).join(""));
  } else if (!target || /std(out|err)(\.buffer)?$/i.test(target.library ?? "")) {
    translator.print(values);
  }
}

const prints: Meaning = (call, translator) => {
  const [first, ...rest] = call.args;
  // Perl's `print HANDLE text`.
  if (first?.sink) emit(first, rest, translator);
  else emit(option(call, "file"), call.args, translator);
};

/** The paths that `pattern` matches in `folder`. */
function globbed(
  folder: string | undefined,
  pattern: string,
  isPath: boolean,
  translator: Translator,
): Value {
  const [above = "", name] = pattern.split("**/");
  const prefix = folder === undefined ? "" : `${folder}/`;
  if (name === undefined) {
    return list([{ text: translator.matching(escapeGlob(prefix) + pattern), isPath }], true);
  }
  const root = prefix + above || ".";
  if (!isKnown({ text: root + name }) || /[*?]/.test(root) || name.includes("/")) return ANYTHING;
  const found = translator.start(["find", root, "-mindepth", "1", "-name", name], {
    captures: true,
  });
  return list([{ ...found, isPath }], true);
}

const globs: Meaning = (call, translator) =>
  call.args[0] && !option(call, "ignore") && !call.args[0].items
    ? globbed(
      (option(call, "cwd") ?? option(call, "root_dir"))?.text,
      call.args[0].text,
      false,
      translator,
    )
    : undefined;

export const FILES: Meanings = {
  [
    `shutil.rmtree rimraf rimraf.rimraf del.deleteAsync del.delete fs.{remove,emptyDir}
    FileUtils.{rm_rf,rm_r,rmtree,remove_dir,remove_entry,remove_entry_secure}`
  ]: removesTree,
  "rmtree remove_tree File.Path.rmtree File.Path.remove_tree": runsOnEach("rm -rf", Infinity),
  "fs.rm fs.rmdir Deno.remove": removes,
  "os.remove os.unlink fs.unlink Path#{unlink,delete} FileUtils.{rm,rm_f,remove}": runsOnEach(
    "rm -f",
  ),
  "unlink File.delete File.unlink": runsOnEach("rm -f", Infinity),
  "os.truncate fs.truncate Deno.truncate File.truncate truncate": runs("truncate -s0"),
  [
    `os.mkdir os.makedirs fs.mkdir fs.ensureDir Deno.mkdir Dir.mkdir FileUtils.mkdir_p mkdir
    Path#mkdir`
  ]: runs("mkdir -p"),
  [
    `os.rename os.replace shutil.move fs.rename fs.move Deno.rename File.rename FileUtils.mv
    rename Path#{rename,replace}`
  ]: runs("mv", 2),
  [
    `shutil.{copy,copy2,copyfile,copytree} fs.{copy,copyFile,cp} Deno.copyFile
    FileUtils.{cp,cp_r,copy} copy`
  ]: runs("cp -r", 2),
  "os.chmod fs.chmod Deno.chmod Path#chmod": ({ args }, translator) =>
    changeMode(args.slice(0, 1), args[1], translator),
  "File.chmod FileUtils.chmod": ({ args }, translator) =>
    changeMode(args.slice(1), args[0], translator),

  "open io.open codecs.open fs.open File.open File.new fopen Path#open": opens,
  "perl.open"({ args: [first, path] }, translator) {
    const [, sign = "", rest = ""] = /^\s*([+<>]*)\s*([^]*)/.exec(first?.text ?? "") ?? [];
    const modes: Record<string, string> = { ">": "w", ">>": "a" };
    return open(path ?? { text: rest }, modes[sign] ?? "r", translator);
  },
  [
    `fs.{readFile,readJson,createReadStream} Deno.{readFile,readTextFile}
    {File,IO}.{read,readlines,binread,foreach} read_file file_get_contents
    Path#{read_text,read_bytes,read,text,json,bytes}`
  ]: reads,
  "dotenv.dotenv_values": ({ args: [path = DOTENV] }, translator) => ({
    ...record([], true),
    holds: translator.read(path).text,
  }),
  "dotenv.config": (call, translator) => translator.read(option(call, "path") ?? DOTENV),
  readfile: (call, translator) => translator.print([reads(call, translator) ?? ANYTHING]),
  [
    `fs.{writeFile,outputFile,writeJson,createWriteStream} Deno.{writeFile,writeTextFile}
    Bun.write File.write IO.write file_put_contents Path#{write_text,write_bytes,write}`
  ](call, translator) {
    const [path, content = ANYTHING] = call.args;
    if (!path || path.library) return emit(path, [content], translator);
    const flag = option(call, "flag") ?? option(call, "flags");
    const appends = flag?.text.startsWith("a") || truthOf(option(call, "append") ?? NULL);
    return appends
      ? open(path, "a", translator)
      : translator.write(path, contentOf(content, translator));
  },
  "fs.appendFile": runs("tee -a"),

  [
    `print puts p pp say echo printf print_r var_dump pprint.pprint pprint.pp rich.print
    click.echo logging.{info,warning,error} console.{log,info,warn,error,debug,dir,table}
    {sys.stdout,sys.stderr,process.stdout,process.stderr,STDOUT}.{write,puts}`
  ]: prints,
  "#{write,writelines,puts,print}": ({ args: [target, ...values] }, translator) =>
    emit(target, values, translator),
  "json.dump yaml.dump yaml.safe_dump shutil.copyfileobj #pipe"(call, translator) {
    const [value = ANYTHING, target = option(call, "stream") ?? option(call, "fp")] = call.args;
    const text = translator.madeFrom(value);
    if (target) emit(target, [text], translator);
    return text;
  },
  "#close": () => NULL,

  "os.path.{exists,lexists} fs.{exists,pathExists} Path#exists file_exists": (
    { args: [path] },
    translator,
  ) => path && translator.exists(path) ? boolean(true) : FILE_TEST,
  "os.path.{isfile,isdir} Path#{is_file,is_dir}": () => FILE_TEST,
  "glob glob.glob glob.iglob fast-glob fs.glob Dir.glob": globs,
  "Path#glob": ({ args: [folder, pattern = ANYTHING] }, translator) =>
    globbed(folder!.text, pattern.text, true, translator),
  "Path#rglob": ({ args: [folder, pattern = ANYTHING] }, translator) =>
    globbed(folder!.text, `**/${pattern.text}`, true, translator),
  "Path#iterdir": ({ args: [folder] }, translator) => globbed(folder!.text, "*", true, translator),
  // Its first round, which is enough to name a loss. On the line, the rest is an unknown operand.
  "os.walk"({ args: [top] }, translator) {
    if (!top || translator.source.file === undefined) return undefined;
    const files = list([{ text: translator.nameIn(top.text) }], true);
    return list([list([top, ANYTHING, files])], true);
  },
  "os.listdir fs.readdir Dir.children": ({ args: [folder] }, translator) =>
    list([{ text: translator.nameIn(folder?.text ?? ".") }], true),
};
