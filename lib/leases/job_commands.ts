import type { Invocation } from "../shell/invocation.ts";
import { parseOptions } from "../shell/options.ts";
import type { GradedCall } from "./call.ts";
import { isSameRepository } from "./checkout.ts";

/** One `magus job ...` on a line. */
export interface JobCommand {
  readonly by: Invocation;
  readonly verb: string;
  /** Absent when magus cannot work it out. */
  readonly id: string | undefined;
  readonly parent: string | undefined;
}

const OPTIONS = "write-paths= deny-paths= parent= timeout= criteria= state= o|output= h|help";

/** The commands on a line that act on one job in this workspace's ledger. */
export function jobCommandsOf(call: GradedCall): JobCommand[] {
  const { workspace } = call;
  return call.invocationsOf("magus").flatMap((by) => {
    const [group, verb, ...rest] = by.args;
    if (group?.text !== "job" || !verb || by.place !== "here") return [];
    const repository = by.cwd === undefined ? undefined : workspace.repositoryAt(by.cwd);
    if (repository && !isSameRepository(workspace, repository)) return [];
    const options = parseOptions(rest, OPTIONS, { exact: true });
    const [id] = options.operands;
    if (!id || options.has("help")) return [];
    const parent = options.value("parent")?.text;
    return [{ by, verb: verb.text, id: id.known ? id.text : undefined, parent }];
  });
}
