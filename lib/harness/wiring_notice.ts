import type { Host } from "../hosts/host.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { applyCommand, READS_UNJUDGED, wiringsOf } from "./inspect.ts";

/** What a starting session is told when none of its host's wirings has reads judged. */
export function wiringNotice(host: Host, workspace: Workspace): string | undefined {
  const wirings = wiringsOf(host, workspace).filter(({ isWired }) => isWired);
  if (!wirings[0] || wirings.some(({ guardsReads }) => guardsReads)) return undefined;
  const fix = applyCommand(wirings[0].location);
  return `magus: Tell the user: ${READS_UNJUDGED}. To guard them, run \`${fix}\` in a terminal.`;
}
