import type { Caller } from "../request.ts";
import { isFirst, isMarked } from "../state/markers.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { MULTI_AGENT_SKILL } from "./skill.ts";

const SKILL_FILE = `/${MULTI_AGENT_SKILL.name}/SKILL.md`;

/** Not by host or transport: a skill is in the model's context whichever hook saw it load. */
function keyOf({ session = "", agent = "" }: Caller): string[] {
  return ["briefed", session, agent];
}

/** Notes a load of the multi-agent skill: by name, perhaps a plugin's, or by reading its file. */
export function noteBriefing(workspace: Workspace, caller: Caller, loaded: string): void {
  if (loaded.split(/[:/]/).at(-1) === MULTI_AGENT_SKILL.name || loaded.endsWith(SKILL_FILE)) {
    isFirst(workspace, ...keyOf(caller));
  }
}

export function isBriefed(workspace: Workspace, caller: Caller): boolean {
  return isMarked(workspace, ...keyOf(caller));
}
