import { printable } from "../../base/text.ts";
import { checkUp } from "../../harness/checkup.ts";
import type { Check } from "../../harness/workspace_checks.ts";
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
  summary: "Check that the guard is really on, and say how to fix what is not",
  details:
    "It checks that magus is on PATH, that git works here, that the policy is valid, that state can be written, and that each host is wired, trusted and not switched off by any of its settings. It shows when each last called and which rules deny most. The exit code is 1 when there is a problem, and 0 when there are only warnings.",
  flags: [outputFlag("text", "json")],
  async run(args) {
    const checks = await checkUp(new Workspace(Deno.cwd()));
    const ok = checks.every(({ status }) => status !== "problem");
    if (args.value("output") === "json") printJson({ schema_version: 1, ok, checks });
    else print(table(checks.flatMap(rows)));
    return ok ? 0 : 1;
  },
}];
