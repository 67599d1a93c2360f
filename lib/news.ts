import type { Request } from "./request.ts";
import { loadSnapshotPolicy } from "./rules/policies.ts";
import { type Occasion, prune, settle } from "./snapshots/mod.ts";
import type { Workspace } from "./workspace/workspace.ts";

function occasionOf({ phase, abilities }: Request, isJudged: boolean): Occasion {
  if (phase === "stop") return "stop";
  return isJudged || (phase === "after" && abilities.hearsAfter) ? "call" : "other";
}

/** Settles the caller's earlier calls. Gives the news for the agent, or at a stop for the person. */
export async function newsOfLosses(
  request: Request,
  workspace: Workspace,
  isJudged: boolean,
): Promise<string | undefined> {
  const { hooked, caller, phase } = request;
  if (!hooked) return undefined;
  const occasion = occasionOf(request, isJudged);
  const casualties = await settle(workspace, { caller, occasion, endsCall: phase === "after" });
  if (occasion === "stop") await prune(workspace, (await loadSnapshotPolicy(workspace)).caps);
  if (casualties.length === 0) return undefined;
  const { casualtiesText } = await import("./snapshots/notices.ts");
  return casualtiesText(casualties, occasion === "stop" ? "person" : "agent", workspace);
}
