import { InputError } from "../../base/errors.ts";
import { counted, printable } from "../../base/text.ts";
import { takeCheckpoint } from "../../git/checkpoint.ts";
import { Workspace } from "../../workspace/workspace.ts";
import { type Command, outputFlag } from "../command.ts";
import { print, printJson, table } from "../terminal.ts";

const PATIENCE_MS = 120_000;

export const commands: Command[] = [{
  name: "vcs checkpoint",
  summary: "Print the revision, the branch and a digest of uncommitted work",
  details:
    "Two checkpoints are equal when the checkout is in the same state. A hook records one each time an agent stops: see `magus log --kind checkpoint`. Nothing is committed, stashed or saved.",
  flags: [outputFlag("text", "json")],
  examples: ["magus vcs checkpoint -o json"],
  async run(args) {
    const workspace = new Workspace(Deno.cwd());
    if (!workspace.repository) throw new InputError("This folder is not in a git repository.");
    const checkpoint = await takeCheckpoint(workspace, PATIENCE_MS);
    if (!checkpoint) throw new InputError("git could not read this checkout. Try `git status`.");
    const { revision = "none", branch = "detached", digest, uncommitted } = checkpoint;
    if (args.value("output") === "json") printJson({ schema_version: 1, ...checkpoint });
    else {
      print(table([
        ["revision", revision],
        ["branch", printable(branch)],
        ["digest", `${digest} (${counted(uncommitted, "uncommitted path")})`],
      ]));
    }
    return 0;
  },
}];
