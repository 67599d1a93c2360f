import { excerpt } from "../../base/text.ts";
import type { Change } from "../../effects/effect.ts";
import { type ChangeLoss, type Critical, isEdit, isLosing } from "../../loss/loss.ts";
import type { Call } from "../call.ts";
import type { Finding } from "../rule.ts";
import { lostFilesText, unseenText, whereText } from "./wording.ts";

const VERBS: Partial<Record<Change["how"], string>> = {
  delete: "delete",
  move: "move away",
  mode: "change the owner or permissions of",
  empty: "wipe out",
};

/** Each completes "This would delete ...", given the path as the caller would type it. */
const CRITICAL: Record<Critical["kind"], (path: string) => string> = {
  "file system": () => "the whole file system",
  home: () => "the home folder",
  "remote home": () => "a home folder",
  tree: (path) => `everything in ${path}`,
  "system path": (path) => `the system path ${path}`,
  "system file": (path) => `the system file ${path}`,
  "git folder": (path) => `${path} and all the history in it`,
  "git history": (path) => `${path}, which holds git's history`,
};

/** Whether the loss is of edits to a file that stays, which is `discard-changes`' business. */
function isDiscard({ change, critical, files }: ChangeLoss): boolean {
  const reverts = change.how === "revert" || (change.how === "empty" && !change.wipes);
  return !critical && reverts && files.every(({ kind }) => isEdit(kind));
}

/** What the call's deletes and overwrites would lose: the discarded edits, or all the rest. */
export async function changeFinding(call: Call, discards: boolean): Promise<Finding | undefined> {
  const { workspace } = call;
  const losses = call.loss.changes.filter((loss) => isLosing(loss) && isDiscard(loss) === discards);
  const worst = losses.find(({ critical }) => critical) ??
    losses.find(({ files }) => files.length > 0) ?? losses[0];
  if (!worst) return undefined;
  const { change: { how, by, target }, critical, unseen } = worst;
  const would = `${whereText(by, workspace)} would ${VERBS[how] ?? "write over"}`;
  if (critical) {
    const { kind, path } = critical;
    const shown = kind === "git folder" || kind === "git history" ? workspace.shown(path) : path;
    return { message: `${would} ${excerpt(CRITICAL[kind](shown), 200)}.`, weight: "grave" };
  }
  const files = losses.flatMap((loss) => loss.files);
  if (files.length === 0) {
    const hint = unseen === "unknown"
      ? " Spell the path out, or set it earlier on the same line."
      : "";
    return { message: `${would} ${excerpt(target.shown)}, and ${unseenText(unseen!)}.${hint}` };
  }
  const isProfile = how !== "delete" && files.some(({ kind }) => kind === "profile");
  const hint = isProfile ? " Append to it, or edit only the lines that you mean." : "";
  const message = `${would} ${lostFilesText(files, workspace)}.${hint}`;
  return { message, next: (await import("./keeping.ts")).keepingCommand(call) };
}
