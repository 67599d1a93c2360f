// What a call to a tool that is no shell and no editor would do, in the terms that rules know.
import type { Action } from "../request.ts";
import { quote } from "../shell/quote.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { type Equivalent, operandFor } from "./equivalent.ts";

/** Nothing for an action that is judged as it stands. */
export async function equivalentOf(
  action: Action,
  workspace: Workspace,
): Promise<Equivalent | undefined> {
  switch (action.kind) {
    case "read":
      return { line: quote(["cat", "--", operandFor(workspace, action.path)]) };
    case "search": {
      const operands = action.paths.map((path) => operandFor(workspace, path));
      return { line: quote(["rg", ...action.args, "--", ...operands]) };
    }
    case "tool":
      return (await import("./other_tool.ts")).toolEquivalent(action, workspace);
  }
}
