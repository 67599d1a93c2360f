// The cmdlets that work on the shell itself: its folder, its variables, its output and its code.
import { testOutcome } from "../conditions.ts";
import type { Outcome } from "../context.ts";
import { textOf } from "../output.ts";
import { valuesOf } from "../parameters.ts";
import { changeFolder, wordsOf } from "../steps.ts";
import { type Call, type Cmdlet, cmdlet } from "./cmdlet.ts";
import { leafOf, methodResult, parentOf, property } from "./members.ts";
import { blockOf, fromObject, joined, madeFrom, print, unknown } from "./values.ts";
import { setVariable, variableValue } from "./variables.ts";
import { callBlock, readScript, runBlock, runOnEach } from "./walk.ts";

export const PATH = "Path= LiteralPath|PSPath|LP=";

function location(builtin: string, names: string): Cmdlet {
  return cmdlet({
    names,
    parameters: `${PATH} PassThru`,
    positional: ["Path"],
    run(call) {
      const target = call.items[0] === "-" ? "-" : call.paths[0] ?? ".";
      const isBare = builtin === "cd" && call.items.length === 0;
      return changeFolder(wordsOf(isBare ? [builtin] : [builtin, target]), call.context);
    },
  });
}

function printJoined(call: Call<"Path" | "Child">): void {
  const rest = call.values("Child").map((part) => part.replace(/^[\\/]/, ""));
  call.print(
    call.items.map((root) => joined([root.replace(/[\\/]$/, ""), ...rest], "/", call.context)),
  );
}

function runJob(call: Call<"ScriptBlock" | "ArgumentList">, isRemote: boolean): Outcome | void {
  const block = blockOf(call.values("ScriptBlock")[0], call.context);
  const args = call.values("ArgumentList").map((item) => ({ value: [item] }));
  if (!block) return call.print(unknown(call.context));
  if (!isRemote) return callBlock(block, args, call.context);
  const scope = call.context.scope.child();
  scope.folders = [undefined];
  return runBlock(block, args, { ...call.context, scope, place: "remote" });
}

export const BUILTINS: readonly Cmdlet[] = [
  location("cd", "set-location cd chdir sl"),
  location("pushd", "push-location pushd"),
  location("popd", "pop-location popd"),
  cmdlet({
    names: "get-location gl pwd [io.directory]::getcurrentdirectory",
    run: (call) => call.print(valuesOf("PWD", call.context)),
  }),
  cmdlet({
    names: "test-path [io.file]::exists [io.directory]::exists",
    parameters: `${PATH} IsValid`,
    positional: ["Path"],
    run(call) {
      call.print(unknown(call.context));
      const [path, ...more] = call.paths;
      if (path && !path.glob && more.length === 0) {
        return testOutcome(["-e", path.text], call.context);
      }
    },
  }),
  cmdlet({
    names: "join-path [io.path]::combine [io.path]::join",
    parameters: "Path= Child|ChildPath= Resolve",
    positional: ["Path", "Child"],
    run: printJoined,
  }),
  cmdlet({
    names: "split-path [io.path]::getdirectoryname",
    parameters: `${PATH} Parent Leaf LeafBase Extension Qualifier NoQualifier Resolve IsAbsolute`,
    positional: ["Path"],
    run(call) {
      const { context } = call;
      const others = ["LeafBase", "Extension", "Qualifier", "NoQualifier", "IsAbsolute"] as const;
      if (others.some((name) => call.has(name))) return call.print(unknown(context));
      const part = call.has("Leaf") ? leafOf : parentOf;
      call.print(call.items.flatMap((path) => part(path, context)));
    },
  }),
  cmdlet({
    names: "write-output write echo",
    parameters: "InputObject= NoEnumerate",
    positional: ["InputObject"],
    run: (call) => call.print([...call.values("InputObject"), ...call.piped]),
  }),
  cmdlet({
    names: `write-host write-warning write-error write-information out-host oh out-default
      [console]::writeline [console]::write`,
    parameters: "Object|Message= NoNewline",
    positional: ["Object"],
    run(call) {
      const { context } = call;
      print([...call.values("Object"), ...call.piped], { ...context, stdout: context.terminal });
    },
  }),
  cmdlet({
    names: `out-null write-verbose write-debug write-progress set-strictmode clear-host cls clear
      add-type export-modulemember remove-variable rv`,
    run() {},
  }),
  cmdlet({
    names: "set-variable sv set new-variable nv",
    parameters: "Name= Value= Force PassThru",
    positional: ["Name", "Value"],
    run: (call) =>
      setVariable(
        call.values("Name").join(),
        [...call.values("Value"), ...call.piped],
        call.context,
      ),
  }),
  cmdlet({
    names: "set-alias sal new-alias nal",
    parameters: "Name= Value= Force PassThru",
    positional: ["Name", "Value"],
    run: (call) => setVariable(`alias:${call.values("Name")}`, call.values("Value"), call.context),
  }),
  cmdlet({
    names: "[environment]::getenvironmentvariable",
    parameters: "Name= Target=",
    positional: ["Name", "Target"],
    run: (call) => call.print(variableValue(`env:${call.values("Name")}`, call.context)),
  }),
  cmdlet({
    names: "[environment]::setenvironmentvariable",
    parameters: "Name= Value= Target=",
    positional: ["Name", "Value", "Target"],
    run: (call) => setVariable(`env:${call.values("Name")}`, call.values("Value"), call.context),
  }),
  cmdlet({
    names: "[io.path]::gettemppath",
    run: (call) => call.print([`${variableValue("env:temp", call.context)}/`]),
  }),
  cmdlet({
    names: "[environment]::getfolderpath",
    parameters: "Folder=",
    positional: ["Folder"],
    run(call) {
      const [name = ""] = call.values("Folder");
      const folder = /^(?:my)?(desktop|documents|pictures|music|videos)$/i.exec(name)?.[1];
      const [home] = variableValue("home", call.context);
      if (folder) call.print([`${home}/${folder}`]);
      else call.print(/^userprofile$/i.test(name) ? [home!] : unknown(call.context));
    },
  }),
  cmdlet({
    names: "[convert]::tobase64string [convert]::frombase64string [string]::join [string]::format",
    parameters: "Parts=",
    positional: ["Parts"],
    run: (call) => call.print(madeFrom(call.values("Parts"), call.context)),
  }),
  cmdlet({
    names: "foreach-object foreach %",
    parameters: "Process|Parallel|MemberName= Begin= End= InputObject= ArgumentList=",
    positional: ["Process"],
    run(call) {
      const { context } = call;
      const items = [...call.piped, ...call.values("InputObject")];
      const [member = "", ...args] = call.values("Process");
      const blocks = [...call.values("Begin"), ...call.values("Process"), ...call.values("End")]
        .flatMap((item) => blockOf(item, context) ?? []);
      for (const block of blocks) runOnEach(block, items, context);
      if (blocks.length > 0) return;
      const name = member.toLowerCase();
      call.print(
        args.length > 0
          ? methodResult(items, name, args.map((arg) => [arg]), context)
          : property(items, name, context),
      );
    },
  }),
  cmdlet({
    names: "invoke-command icm",
    parameters:
      "ScriptBlock= ArgumentList|Args= ComputerName|Cn|Session|HostName= NoNewScope AsJob",
    positional: ["ScriptBlock"],
    run: (call) => runJob(call, call.has("ComputerName")),
  }),
  cmdlet({
    names: "start-job sajb start-threadjob measure-command",
    parameters: "ScriptBlock|Expression= ArgumentList|Args=",
    positional: ["ScriptBlock"],
    run(call) {
      runJob(call, false);
      call.print(unknown(call.context));
    },
  }),
  cmdlet({
    names: "invoke-expression iex",
    parameters: "Command=",
    positional: ["Command"],
    run(call) {
      const { context, invocation } = call;
      invocation.code = call.isPiped
        ? context.stdin
        : { kind: "text", word: call.word(call.values("Command").join("\n")) };
      const source = textOf(invocation.code, context.walk);
      const inner = { ...context, stdin: { kind: "closed" } as const };
      if (source !== undefined) return runBlock(readScript(source, inner), [], inner);
    },
  }),
  cmdlet({
    names: "[scriptblock]::create",
    parameters: "Text=",
    positional: ["Text"],
    run(call) {
      const source = call.values("Text").join("\n");
      call.invocation.code = { kind: "text", word: call.word(source) };
      call.print(fromObject(readScript(source, call.context), call.context));
    },
  }),
];
