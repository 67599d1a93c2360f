import { BUILD, VERSION } from "../../base/build.ts";
import { type Command, outputFlag } from "../command.ts";
import { print, printJson } from "../terminal.ts";

export const commands: Command[] = [{
  name: "version",
  summary: "Print the version, and which kind of build this is",
  flags: [outputFlag("text", "json")],
  run(args) {
    const { deno } = Deno.version;
    const { target } = Deno.build;
    if (args.value("output") === "json") {
      printJson({ version: VERSION, build: BUILD.flavour, id: BUILD.id, deno, target });
    } else print(`magus ${VERSION} (${BUILD.flavour} build ${BUILD.id}, Deno ${deno}, ${target})`);
    return 0;
  },
}];
