import { writeAll } from "../base/bytes.ts";
import { digest } from "../base/digest.ts";
import { attempt } from "../base/errors.ts";
import type { Request } from "../request.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { openState, statePath } from "./store.ts";

/** Gemini CLI has no call id, so a call is known again by what it does. */
function heldName({ caller, action }: Request): string {
  const what = action.kind === "spawn" ? action.prompt : JSON.stringify(action);
  return `held/${digest(caller.host ?? "", caller.session ?? "", what)}`;
}

/** Keeps advice for the event that follows the tool. */
export function holdAdvice(workspace: Workspace, request: Request, advice: string): void {
  attempt(() => {
    const file = openState(workspace, heldName(request), { append: true });
    try {
      writeAll(file, `${advice}\n`);
    } finally {
      file.close();
    }
  });
}

/** The advice held for this call, each line once however many hooks held it or come for it. */
export function takeAdvice(workspace: Workspace, request: Request): string | undefined {
  const path = statePath(workspace, heldName(request));
  return attempt(() => {
    const held = Deno.readTextFileSync(path);
    Deno.removeSync(path);
    return [...new Set(held.trimEnd().split("\n"))].join("\n");
  });
}
