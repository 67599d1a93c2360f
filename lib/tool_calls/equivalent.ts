import { seenFrom } from "../base/paths.ts";
import type { Effect } from "../effects/effect.ts";
import { effectsOf } from "../effects/mod.ts";
import type { Action, FileWrite } from "../request.ts";
import type { Sources } from "../shell/output.ts";
import type { Workspace } from "../workspace/workspace.ts";

/** A tool call, as the shell line and the edits that would do the same. */
export interface Equivalent {
  readonly line: string;
  /** The caller wrote the line, so rules about commands apply. Otherwise magus made it up. */
  readonly isCommand?: boolean;
  readonly writes?: readonly FileWrite[];
  /** What it destroys outside the file system. Completes "This would ...". */
  readonly destroys?: string;
}

/** A tool's path as a command would be given it. */
export function operandFor(workspace: Workspace, path: string): string {
  return seenFrom(workspace.cwd, workspace.expandHome(path));
}

/** The kinds of action that a call counts as, beside its own. */
export function kindsOf({ isCommand, writes }: Equivalent): Action["kind"][] {
  return [...isCommand ? ["command" as const] : [], ...writes ? ["write" as const] : []];
}

/** What the call does that its line does not show. The line's first command stands for the call. */
export function effectsBesideLine({ writes, destroys }: Equivalent, sources: Sources): Effect[] {
  const effects = writes ? effectsOf({ kind: "write", writes }, sources) : [];
  const [by] = sources.line.invocations;
  return destroys && by ? [...effects, { kind: "destroy", by, what: destroys }] : effects;
}
