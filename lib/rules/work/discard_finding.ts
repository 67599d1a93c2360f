import { excerpt, firstNames } from "../../base/text.ts";
import { isEdit, isLosing } from "../../loss/loss.ts";
import type { Call } from "../call.ts";
import type { Finding } from "../rule.ts";
import { andThen, backupOf, lostFilesText, stashOf, unseenText, whereText } from "./wording.ts";

/** What the call's version control commands would throw away: from the whole tree, or by path. */
export function discardFinding(call: Call, whole: boolean): Finding | undefined {
  const { workspace } = call;
  const loss = call.loss.discards.find((loss) => loss.discard.whole === whole && isLosing(loss));
  if (!loss) return undefined;
  const { files, unseen, discard: { by, repository, targets, label = by.program } } = loss;
  const subject = whereText(by, workspace);
  if (unseen) {
    const scope = whole ? "the whole work tree" : firstNames(targets.map(({ shown }) => shown));
    return {
      message: `${subject} would throw away any uncommitted work in ${scope}, and ${
        unseenText(unseen)
      }. Commit or shelve it first.`,
    };
  }
  const isEverything = whole && files.every(({ kind }) => kind === "edited");
  const stash = stashOf(files, repository, excerpt(label), workspace) &&
    stashOf(isEverything ? "tree" : files, repository, excerpt(label), workspace);
  // Where a stash will not do, as for a database or in the middle of a merge, a copy will.
  const canBackUp = files.every(({ kind }) => kind === "data" || isEdit(kind));
  const keep = stash ?? (canBackUp ? backupOf(files, workspace) : undefined);
  const guess = targets.some(({ path }) => path === undefined) ? "could" : "would";
  return {
    message: `${subject} ${guess} throw away ${lostFilesText(files, workspace)}.`,
    next: andThen(keep, by, workspace),
  };
}
