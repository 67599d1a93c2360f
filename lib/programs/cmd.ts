// cmd with its file commands. This is loaded only for a line that needs it.
import { tableOf } from "../base/text.ts";
import type { Builtin, BuiltinCall } from "../shell/cmd/builtin.ts";
import { cmdWith } from "../shell/cmd/mod.ts";
import { pathOf } from "../shell/output.ts";
import { pathWord, withDotFiles } from "../shell/windows.ts";
import { literal, type Word } from "../shell/word.ts";

function isFolder(path: Word, { context: { scope, walk } }: BuiltinCall): boolean {
  const absolute = pathOf(path, scope.folders[0]);
  return absolute !== undefined && walk.workspace.disk.isFolder(absolute);
}

/** The `find` for what a folder holds, or for a name. With `/s` it looks in every subfolder. */
function finding(path: Word, call: BuiltinCall, meansContents = true): (string | Word)[] {
  const { holes } = call.context.walk.line;
  const depth = ["-mindepth", "1", ...call.switches.includes("s") ? [] : ["-maxdepth", "1"]];
  if (meansContents && isFolder(path, call)) return ["find", path, ...depth];
  const [, folder = ".", name = ""] = /^(.*\/)?([^/]*)$/s.exec(path.text) ?? [];
  return ["find", pathWord(folder, holes), ...depth, ...name ? ["-iname", holes.word(name)] : []];
}

const del: Builtin = (call) =>
  call.paths.map((path) => {
    const isSearch = path.known && (call.switches.includes("s") || isFolder(path, call));
    if (isSearch) return [...finding(path, call), "-type", "f", "-delete"];
    const recursive = call.switches.includes("s") ? ["-r"] : [];
    return ["rm", ...recursive, "--", ...withDotFiles(path, call.context.walk.line.holes)];
  });

const dir: Builtin = (call) => {
  const attributes = call.switches.find((each) => each.startsWith("a")) ?? "";
  const type = attributes.includes("d") ? ["-type", attributes.includes("-d") ? "f" : "d"] : [];
  const paths = call.paths.length > 0 ? call.paths : [literal(".")];
  // A search for a folder by its name also finds the one that is here.
  const seeksFolder = type[1] === "d" && call.switches.includes("s") && call.paths.length > 0;
  return paths.map((path) => [...finding(path, call, !seeksFolder), ...type]);
};

function transfer(program: string): Builtin {
  return ({ paths, switches }) => {
    const [from, to = literal("."), ...more] = paths.filter(({ text }) => text !== "+");
    if (!from) return [];
    const source = /^nul$/i.test(from.text) ? literal("/dev/null") : from;
    return [[program, ...switches.includes("-y") ? ["-n"] : [], "--", source, to, ...more]];
  };
}

const rename: Builtin = ({ paths: [from, to], context }) => {
  if (!from || !to) return [];
  const renamed = from.text.replace(/(?<=^|\/)[^/]*$/, () => to.text);
  return [["mv", "-n", "--", from, context.walk.line.holes.word(renamed)]];
};

export const frontEnd = cmdWith(tableOf<Builtin>(() => ({
  "rd rmdir": ({ switches, paths }) => [
    [...switches.includes("s") ? ["rm", "-r"] : ["rmdir"], "--", ...paths],
  ],
  "del erase": del,
  "md mkdir": ({ paths }) => [["mkdir", "-p", "--", ...paths]],
  copy: transfer("cp"),
  move: transfer("mv"),
  "ren rename": rename,
  mklink: ({ paths }) => [["ln", "-s", "--", ...paths.toReversed()]],
  type: ({ paths }) => [
    paths.every(({ text }) => /^nul$/i.test(text)) ? ["true"] : ["cat", "--", ...paths],
  ],
  dir,
})));
