import { digest } from "../base/digest.ts";
import { attempt } from "../base/errors.ts";
import { isString } from "../base/shape.ts";
import type { Request } from "../request.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { appendState, readState, removeState } from "./store.ts";

/** Gemini CLI has no call id, so a call is known again by what it does. */
function heldName({ caller, action }: Request): string {
  const what = action.kind === "spawn" ? action.prompt : JSON.stringify(action);
  return `held/${digest(caller.host ?? "", caller.session ?? "", what)}`;
}

/** Keeps advice for the event that follows the tool. */
export function holdAdvice(workspace: Workspace, request: Request, advice: string): void {
  attempt(() => appendState(workspace, heldName(request), advice));
}

/** The advice held for this call, each line once however many hooks held it or come for it. */
export function takeAdvice(workspace: Workspace, request: Request): string | undefined {
  const name = heldName(request);
  const held = attempt(() => readState(workspace, name));
  if (held === undefined || !removeState(workspace, name)) return undefined;
  const advice = held.split("\n").map((line): unknown => attempt(() => JSON.parse(line))).filter(
    isString,
  );
  return [...new Set(advice.flatMap((text) => text.split("\n")))].join("\n") || undefined;
}
