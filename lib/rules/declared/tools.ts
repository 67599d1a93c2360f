import { textMatcher } from "../../base/glob.ts";
import type { Action } from "../../request.ts";

/** Some hosts write a tool's hyphens as underscores, so the two are one. A glob's `[a-z]` stays. */
function withUnderscores(text: string): string {
  return text.replace(/\[[^\]]*\]|-/g, (found) => found === "-" ? "_" : found);
}

export function isCallTo(pattern: string, action: Action): boolean {
  return action.kind === "tool" &&
    textMatcher(withUnderscores(pattern), true)(withUnderscores(action.tool));
}
