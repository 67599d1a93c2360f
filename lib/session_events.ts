import { attempt } from "./base/errors.ts";
import { levelOf } from "./policy/layers.ts";
import { loadPolicies } from "./rules/policies.ts";
import { recordEvent } from "./record.ts";
import type { Request } from "./request.ts";
import { STDIN_NOTICE, stdinClosed } from "./rules/line/stdin_closed.ts";
import { isNewTo } from "./state/markers.ts";
import { takeCheckpoint } from "./git/checkpoint.ts";
import type { Workspace } from "./workspace/workspace.ts";
import type { Dialect } from "./hosts/host.ts";

const CLOSE_STDIN = "exec </dev/null";

/** Has the host's shell close stdin before each command, and says whether it now will. */
function closeStdin(preamble: string | undefined): boolean {
  if (!preamble) return false;
  const lines = attempt(() => Deno.readTextFileSync(preamble)) ?? "";
  if (!lines.split("\n").includes(CLOSE_STDIN)) {
    const separator = lines === "" || lines.endsWith("\n") ? "" : "\n";
    Deno.writeTextFileSync(preamble, `${separator}${CLOSE_STDIN}\n`, { append: true });
  }
  return true;
}

/** Records a session's start and closes its shell's stdin. Gives the notice, if it is due. */
export async function startSession(
  request: Request,
  workspace: Workspace,
  { stdin, shellPreamble }: Dialect,
): Promise<string | undefined> {
  recordEvent(workspace, request, { kind: "start", decision: "observed", input: "" });
  const { inForce } = await loadPolicies(workspace);
  if (stdin !== "closed" || inForce.every((policy) => levelOf(policy, stdinClosed) === "off")) {
    return;
  }
  if (shellPreamble && !closeStdin(workspace.env(shellPreamble))) return;
  // The same topic as the rule's own notice, so that a session hears only one of them.
  const isNew = isNewTo(workspace, request.caller, "advice", "stdin-closed", "");
  return isNew ? `magus: advise [stdin-closed]: ${STDIN_NOTICE}` : undefined;
}

/** Records where the checkout stood when an agent stopped. */
export async function recordCheckpoint(request: Request, workspace: Workspace): Promise<void> {
  const checkpoint = await takeCheckpoint(workspace);
  if (!checkpoint) return;
  const { branch = "HEAD", revision = "no commit" } = checkpoint;
  const input = `${branch} at ${revision.slice(0, 12)}`;
  recordEvent(workspace, request, { kind: "checkpoint", decision: "observed", input, checkpoint });
}
