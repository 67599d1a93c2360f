// The cmdlets and .NET methods that read, write, copy or remove files.
import type { Outcome } from "../../shell/context.ts";
import { type Input, newStream } from "../../shell/invocation.ts";
import { PATH } from "../../shell/powershell/builtins.ts";
import { type Call, type Cmdlet, cmdlet } from "../../shell/powershell/cmdlet.ts";
import { parentOf } from "../../shell/powershell/members.ts";
import { setVariable } from "../../shell/powershell/variables.ts";
import { withDotFiles } from "../../shell/windows.ts";
import type { Word } from "../../shell/word.ts";
import { FILTERS, finding, nameTests, printVariables } from "./listing.ts";

type FilterName = "Filter" | "Include" | "Exclude";

/** The files that a cmdlet works on, once its filters have been applied. */
function selected(call: Call<FilterName | "Recurse">): Word[] {
  const { holes } = call.context.walk.line;
  const tests = nameTests(call);
  if (tests.length === 0) return call.paths.flatMap((path) => withDotFiles(path, holes));
  // With only `-Exclude`, a folder that is spared keeps all that it holds.
  const searches = call.has("Recurse") && (call.has("Include") || call.has("Filter"));
  return call.paths.flatMap((path) =>
    call.output(finding(path, searches ? Infinity : 1, tests, call))
  )
    .map((item) => call.word(item));
}

function write(call: Call<never>, files: Word[], stdin: Input, appends: boolean): Outcome {
  const stdout = newStream("nowhere");
  return call.run(["tee", ...appends ? ["-a"] : [], ...files], { stdin, stdout });
}

function writer(names: string, appends: boolean): Cmdlet {
  return cmdlet({
    names,
    parameters: `Path|FilePath= LiteralPath|PSPath|LP= Value|InputObject= Encoding= Append Force
      NoClobber|NoOverwrite NoNewline PassThru AsByteStream NoTypeInformation`,
    positional: ["Path", "Value", "Encoding"],
    run(call) {
      const [item = ""] = call.items;
      if (/^env:/i.test(item)) return setVariable(item, call.values("Value"), call.context);
      const keeps = appends || call.has("Append") || call.has("NoClobber");
      return write(call, call.paths, call.input("Value"), keeps);
    },
  });
}

function remover(names: string, isRecursive: (call: Call<"Recurse">) => boolean): Cmdlet {
  return cmdlet({
    names,
    parameters: `${FILTERS} Recurse Force`,
    positional: ["Path", "Recurse"],
    run: (call) => call.run(["rm", ...isRecursive(call) ? ["-r"] : [], ...call.paths]),
  });
}

/** .NET neither copies nor moves over a file unless it is told to. */
function transferMethod(program: string, names: string): Cmdlet {
  return cmdlet({
    names,
    parameters: "Path= Destination= Overwrite",
    positional: ["Path", "Destination", "Overwrite"],
    run: (call) =>
      call.run([
        program,
        ...call.has("Overwrite") ? [] : ["-n"],
        ...call.paths,
        ...call.files("Destination"),
      ]),
  });
}

function destination(call: Call<"Destination">): Word[] {
  return call.has("Destination") ? call.files("Destination") : [call.path(".")];
}

export const FILES: readonly Cmdlet[] = [
  cmdlet({
    names: "remove-item ri rm rmdir del erase rd",
    parameters: `${FILTERS} Recurse Force`,
    positional: ["Path"],
    run(call) {
      for (const item of call.items) {
        if (/^env:/i.test(item)) setVariable(item, [], call.context);
        if (/^(hk\w+|registry:):/i.test(item)) call.run(["reg", "delete", call.word(item)]);
      }
      // `rd /s` is an error to PowerShell, so whoever wrote it may be right that cmd will run it.
      const isRecursive = call.has("Recurse") || call.items.some((item) => /^\/s$/i.test(item));
      return call.run(["rm", ...isRecursive ? ["-r"] : [], ...selected(call)]);
    },
  }),
  remover("[io.file]::delete [io.directory]::delete .delete", (call) => call.has("Recurse")),
  remover(".deletefolder .deletefile", () => true),
  cmdlet({
    names: "copy-item cpi cp copy",
    parameters: `${FILTERS} Destination= Recurse Force Container PassThru`,
    positional: ["Path", "Destination"],
    run: (call) =>
      call.run([
        "cp",
        ...call.has("Recurse") ? ["-r"] : [],
        ...selected(call),
        ...destination(call),
      ]),
  }),
  cmdlet({
    names: "move-item mi mv move",
    parameters: `${FILTERS} Destination= Recurse Force PassThru`,
    positional: ["Path", "Destination"],
    run: (call) =>
      call.run(["mv", ...call.has("Force") ? [] : ["-n"], ...selected(call), ...destination(call)]),
  }),
  cmdlet({
    names: "rename-item rni ren",
    parameters: `${PATH} NewName= Force PassThru`,
    positional: ["Path", "NewName"],
    run(call) {
      for (const path of call.paths) {
        const renamed = `${parentOf(path.text, call.context)}/${call.values("NewName")}`;
        call.run(["mv", "-n", path, call.path(renamed)]);
      }
    },
  }),
  transferMethod("cp", "[io.file]::copy .copyto"),
  transferMethod("mv", "[io.file]::move [io.directory]::move .moveto"),
  cmdlet({
    names: "new-item ni",
    parameters: "Path= Name= ItemType|Type= Value|Target= Force",
    positional: ["Path"],
    run(call) {
      const [name] = call.values("Name");
      const folders = call.has("Path") ? call.files("Path") : [call.path(".")];
      const paths = name
        ? folders.map(({ text }) => call.path(`${text}/${name}`))
        : call.files("Path");
      const [type = "file"] = call.values("ItemType");
      if (/^d/i.test(type)) call.run(["mkdir", "-p", ...paths]);
      else if (!call.has("Force")) call.run(["touch", ...paths]);
      else if (/^f/i.test(type)) write(call, paths, call.input("Value"), false);
      else call.run(["ln", "-sfn", ...call.files("Value"), ...paths]);
      call.print(paths.map(({ text }) => text));
    },
  }),
  cmdlet({
    names: "mkdir md [io.directory]::createdirectory",
    parameters: "Path= Force",
    positional: ["Path"],
    run(call) {
      call.print(call.items);
      return call.run(["mkdir", "-p", ...call.paths]);
    },
  }),
  cmdlet({
    names: "new-temporaryfile [io.path]::gettempfilename",
    run: (call) => call.run(["mktemp"]),
  }),
  cmdlet({
    names: `get-content gc cat type import-csv ipcsv [io.file]::readalltext [io.file]::readalllines
      [io.file]::readlines [io.file]::readallbytes`,
    parameters:
      `${FILTERS} TotalCount|First|Head= Tail|Last= Encoding= Raw Wait Force Recurse AsByteStream`,
    positional: ["Path", "Encoding"],
    run(call) {
      printVariables(call);
      const files = selected(call);
      if (files.length === 0) return;
      const isPart = call.has("TotalCount") || call.has("Tail");
      return call.run([isPart ? "head" : "cat", ...files]);
    },
  }),
  writer(
    `set-content out-file export-csv epcsv export-clixml set-item si [io.file]::writealltext
      [io.file]::writealllines [io.file]::writeallbytes`,
    false,
  ),
  writer("add-content ac [io.file]::appendalltext [io.file]::appendalllines", true),
  cmdlet({
    names: "tee-object tee",
    parameters: "FilePath|Path|LiteralPath= Variable= Append",
    positional: ["FilePath"],
    run(call) {
      if (call.has("Variable")) {
        setVariable(call.values("Variable").join(), call.piped, call.context);
      }
      return call.run(["tee", ...call.has("Append") ? ["-a"] : [], ...call.files("FilePath")]);
    },
  }),
  cmdlet({
    names: "clear-content clc",
    parameters: `${FILTERS} Force Recurse`,
    positional: ["Path"],
    run: (call) => call.run(["truncate", "-s0", ...selected(call)]),
  }),
  cmdlet({
    names: "compress-archive",
    parameters: `${PATH} DestinationPath= Force Update PassThru`,
    positional: ["Path", "DestinationPath"],
    run: (call) => call.run(["zip", "-r", ...call.files("DestinationPath"), ...call.paths]),
  }),
  cmdlet({
    names: "expand-archive",
    parameters: `${PATH} Destination|DestinationPath= Force PassThru`,
    positional: ["Path", "Destination"],
    run: (call) => call.run(["unzip", ...call.paths, "-d", ...destination(call)]),
  }),
  cmdlet({
    names: "get-filehash",
    parameters: `${PATH} Algorithm=`,
    positional: ["Path", "Algorithm"],
    run: (call) => call.run(["sha256sum", ...call.paths]),
  }),
];
