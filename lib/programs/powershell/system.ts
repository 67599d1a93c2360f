// The cmdlets for processes, the web, databases and the machine.
import type { Outcome } from "../../shell/context.ts";
import { type Call, type Cmdlet, cmdlet } from "../../shell/powershell/cmdlet.ts";
import { programWords } from "../../shell/powershell/commands.ts";
import { tableOf, type Value } from "../../shell/powershell/values.ts";
import { changeFolder, runProgram, wordsOf } from "../../shell/steps.ts";
import { splitWords } from "../../shell/windows.ts";
import type { Word } from "../../shell/word.ts";
import { processPattern } from "../windows.ts";

function killByIds(ids: Value, call: Call<never>): Outcome {
  return call.run(["kill", ...ids.map((id) => call.word(id))]);
}

/** A body may be a table of fields. */
function bodyOf(call: Call<"Body">): Word[] {
  const items = [...call.values("Body"), ...call.piped];
  return items.flatMap((item) => [...tableOf(item, call.context)?.values() ?? [[item]]].flat())
    .map((item) => call.word(item));
}

function each(option: string, values: readonly Word[]): (string | Word)[] {
  return values.flatMap((value) => [option, value]);
}

export const SYSTEM: readonly Cmdlet[] = [
  cmdlet({
    names: "get-process gps ps",
    parameters: "Name|ProcessName= Id|PID= IncludeUserName Module FileVersionInfo",
    positional: ["Name"],
    run(call) {
      if (call.has("Id")) return call.print(call.values("Id"));
      if (!call.has("Name")) return call.run(["ps", "-A"]);
      return call.run(["pgrep", "-ix", call.word(processPattern(call.values("Name")))]);
    },
  }),
  cmdlet({
    names: "stop-process spps kill .kill",
    parameters: "Id|InputObject= Name|ProcessName= Force PassThru",
    positional: ["Id"],
    run(call) {
      if (!call.has("Name")) return killByIds([...call.values("Id"), ...call.piped], call);
      return call.run(["pkill", "-ix", call.word(processPattern(call.values("Name")))]);
    },
  }),
  cmdlet({
    names: "start-process saps start [diagnostics.process]::start",
    parameters: `FilePath|Path= ArgumentList|Args= WorkingDirectory= Wait NoNewWindow|nnw PassThru
      UseNewEnvironment LoadUserProfile`,
    positional: ["FilePath", "ArgumentList"],
    run(call) {
      // The list is joined with spaces and no quotes, and the program splits it again.
      const args = splitWords(call.values("ArgumentList").join(" "));
      const scope = call.context.scope.child();
      const context = { ...call.context, scope, background: !call.has("Wait") };
      for (const folder of call.files("WorkingDirectory")) {
        changeFolder(wordsOf(["cd", folder]), context);
      }
      runProgram(programWords(call.values("FilePath").join(), args, context), context);
    },
  }),
  cmdlet({
    names: "start-sleep sleep",
    parameters: "Seconds= Milliseconds|ms=",
    positional: ["Seconds"],
    run: (call) => call.run(["sleep", ...call.has("Seconds") ? call.words("Seconds") : ["1"]]),
  }),
  cmdlet({
    names: "invoke-webrequest iwr invoke-restmethod irm",
    parameters:
      `Uri= Method= Body|Form= OutFile= InFile= UseBasicParsing UseDefaultCredentials PassThru
      SkipCertificateCheck SkipHttpErrorCheck DisableKeepAlive NoProxy Resume`,
    positional: ["Uri"],
    run: (call) =>
      call.run([
        "curl",
        ...each("-X", call.words("Method")),
        ...each("-o", call.files("OutFile")),
        ...each("-T", call.files("InFile")),
        ...each("-d", bodyOf(call)),
        ...each("--url", call.words("Uri")),
      ]),
  }),
  cmdlet({
    names: ".downloadstring .downloaddata .downloadfile",
    parameters: "Client= Uri= File=",
    positional: ["Client", "Uri", "File"],
    run: (call) => call.run(["curl", ...each("-o", call.files("File")), ...call.words("Uri")]),
  }),
  cmdlet({
    names: ".uploadfile",
    parameters: "Client= Uri= File=",
    positional: ["Client", "Uri", "File"],
    run: (call) => call.run(["curl", ...each("-T", call.files("File")), ...call.words("Uri")]),
  }),
  cmdlet({
    names: "invoke-sqlcmd",
    parameters: "Query= InputFile= TrustServerCertificate",
    positional: ["Query"],
    run: (call) =>
      call.run([
        "sqlcmd",
        ...each("-Q", call.words("Query")),
        ...each("-i", call.files("InputFile")),
      ]),
  }),
  cmdlet({ names: "stop-computer restart-computer", run: (call) => call.run(["shutdown"]) }),
  cmdlet({
    names: "[environment]::getenvironmentvariables",
    run: (call) => call.run(["printenv"]),
  }),
  cmdlet({
    names: "new-guid get-random [guid]::newguid [io.path]::getrandomfilename",
    parameters: "InputObject=",
    positional: ["InputObject"],
    run(call) {
      // A random name is as good as any other that nothing has yet.
      const given = [...call.values("InputObject"), ...call.piped];
      call.print(given.length > 0 ? given : [`random${call.invocation.index}`]);
    },
  }),
  cmdlet({
    names: `get-date get-command gcm get-help get-service get-nettcpconnection get-psdrive
      get-itemproperty gp get-acl get-module get-ciminstance test-netconnection new-object`,
    // These only look, and what they find is not known.
    run: (call) => call.run(["uname"]),
  }),
];
