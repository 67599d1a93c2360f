import { printable } from "../../base/text.ts";
import { type Check, checkUp } from "../../harness/checkup.ts";
import { Workspace } from "../../workspace/workspace.ts";
import { type Command, outputFlag } from "../command.ts";
import { type Colour, paint, print, printJson, table } from "../terminal.ts";

const COLOURS: Record<Check["status"], Colour> = { ok: "green", warning: "yellow", problem: "red" };

function rows({ status, subject, message, fix }: Check): string[][] {
  const finding = [paint(COLOURS[status], status), subject, printable(message)];
  return fix ? [finding, ["", "", printable(status === "ok" ? fix : `Fix: ${fix}`)]] : [finding];
}

export const commands: Command[] = [{
  name: "doctor",
  summary: "Check that the guard is really on, and say how to mend what is not",
  details:
    "It checks that magus is on PATH, that the policy is valid and that each host is wired and trusted, and shows when each last called and which rules deny most. The exit code is 1 when there is a problem, and 0 when there are only warnings.",
  flags: [outputFlag("text", "json")],
  async run(args) {
    const checks = await checkUp(new Workspace(Deno.cwd()));
    const ok = checks.every(({ status }) => status !== "problem");
    if (args.value("output") === "json") printJson({ schema_version: 1, ok, checks });
    else print(table(checks.flatMap(rows)));
    return ok ? 0 : 1;
  },
}];
