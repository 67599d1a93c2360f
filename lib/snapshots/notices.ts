// What an agent or a person is told about snapshots.

import { counted, excerpt, firstNames, printable } from "../base/text.ts";
import type { Workspace } from "../workspace/workspace.ts";
import type { Saved } from "./mod.ts";
import type { Casualty } from "./settle.ts";
import { SKIP_REASONS } from "./skips.ts";

const MAX_CALLS_TOLD = 5;
const MAX_FILES_TOLD = 12;

function filesText(files: Casualty["files"], workspace: Workspace): string {
  return [...Map.groupBy(files, ({ how }) => how)].map(([how, group]) => {
    const names = group.slice(0, MAX_FILES_TOLD).map(({ path }) => excerpt(workspace.shown(path)));
    const more = group.length > names.length ? ` and ${group.length - names.length} more` : "";
    return `${how} ${names.join(", ")}${more}`;
  }).join(", and ");
}

/** One line for each call that destroyed saved work. */
export function casualtiesText(
  casualties: readonly Casualty[],
  listener: "agent" | "person",
  workspace: Workspace,
): string {
  const opening = listener === "agent" ? "Your earlier call" : "The agent's call";
  const lines = casualties.slice(0, MAX_CALLS_TOLD).map(({ id, label, files }) =>
    `${opening} \`${excerpt(label, 100)}\` ${filesText(files, workspace)}. ` +
    `If that was not meant, run: magus undo ${id}`
  );
  const more = casualties.length - lines.length;
  if (more > 0) lines.push(`\`magus snapshot ls\` shows ${counted(more, "more such call")}.`);
  return printable(lines.join("\n"));
}

/** That a call goes ahead with something unsaved. */
export function uncoveredText({ skipped, failure }: Saved, workspace: Workspace): string {
  if (failure) {
    return `Nothing is being saved, so \`magus undo\` does not cover this call. ${
      excerpt(failure, 300)
    }. \`magus doctor\` says more.`;
  }
  const gaps = [...Map.groupBy(skipped, ({ reason }) => reason)].map(([reason, skips]) =>
    `${firstNames(skips.map(({ path }) => workspace.shown(path)))} (${SKIP_REASONS[reason]})`
  );
  return `\`magus undo\` does not cover what could not be saved: ${gaps.join("; ")}.`;
}
