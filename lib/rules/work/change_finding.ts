import { basename } from "@std/path";
import { seenFrom } from "../../base/paths.ts";
import { excerpt } from "../../base/text.ts";
import type { Change } from "../../effects/effect.ts";
import { type ChangeLoss, changeLosses } from "../../loss/changes.ts";
import { quote } from "../../shell/quote.ts";
import type { Call } from "../call.ts";
import type { Finding } from "../rule.ts";
import { andThen, blindText, lostFilesText, stashOf, whereText } from "./wording.ts";

const VERBS: Partial<Record<Change["how"], string>> = {
  delete: "delete",
  move: "move away",
  mode: "change the owner or permissions of",
  empty: "wipe out",
};

/** Whether the loss is of edits to a file that stays, which is `discard-changes`' business. */
function isDiscard({ change: { how, by }, vital, files }: ChangeLoss): boolean {
  const empties = how === "empty" && !/^(shred|truncate)$/.test(by?.program ?? "");
  return !vital && (how === "revert" || empties) && files.every(({ as }) => as === "edited");
}

function keeping(losses: readonly ChangeLoss[], { workspace }: Call): string[] | undefined {
  const [{ change, repository }] = losses as [ChangeLoss];
  const files = losses.flatMap((loss) => loss.files);
  const [only] = files;
  if (files.length === 1 && only?.as === "secret" && change.how !== "delete") {
    // The copy goes where git does not look, so that it cannot be committed by accident.
    const folder = workspace.repository?.gitDir;
    const backup = folder &&
      `${seenFrom(workspace.cwd, folder)}/${basename(only.path)}.bak`;
    return backup
      ? andThen(
        quote(["cp", "--", seenFrom(workspace.cwd, only.path), backup]),
        change.by,
        workspace,
      )
      : undefined;
  }
  if (losses.some((loss) => loss.blind || loss.repository?.root !== repository?.root)) {
    return undefined;
  }
  const stash = stashOf(files, repository, excerpt(change.by?.program ?? "an edit"), workspace);
  return andThen(
    stash,
    losses.every((loss) => loss.change.by === change.by) ? change.by : undefined,
    workspace,
  );
}

/** What the call's deletes and overwrites would lose: the discarded edits, or all the rest. */
export async function changeFinding(call: Call, discards: boolean): Promise<Finding | undefined> {
  const losses = (await changeLosses(call)).filter((loss) => isDiscard(loss) === discards);
  const worst = losses.find(({ vital }) => vital) ?? losses.find(({ files }) => files.length > 0) ??
    losses[0];
  if (!worst) return undefined;
  const { change: { how, by, target }, vital, blind } = worst;
  const would = `${whereText(by, call.workspace)} would ${VERBS[how] ?? "write over"}`;
  if (vital) return { message: `${would} ${excerpt(vital, 200)}.`, weight: "grave" };
  const files = losses.flatMap((loss) => loss.files);
  if (files.length === 0) {
    const hint = blind === "unknown"
      ? " Spell the path out, or set it earlier on the same line."
      : "";
    return { message: `${would} ${excerpt(target.shown)}, and ${blindText(blind!)}.${hint}` };
  }
  return {
    message: `${would} ${lostFilesText(files, call.workspace)}.`,
    next: keeping(losses, call),
  };
}
