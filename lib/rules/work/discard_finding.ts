import { excerpt, firstNames } from "../../base/text.ts";
import { firstDiscardLoss } from "../../loss/discards.ts";
import { gitCommand } from "../../shell/git_command.ts";
import type { Call } from "../call.ts";
import type { Finding } from "../rule.ts";
import { andThen, blindText, lostFilesText, stashOf, whereText } from "./wording.ts";

/** What the call's version control commands would throw away: from the whole tree, or by path. */
export async function discardFinding(call: Call, whole: boolean): Promise<Finding | undefined> {
  const { workspace } = call;
  const discards = call.effectsOf("discard").filter((discard) => discard.whole === whole);
  const loss = discards.length > 0 ? await firstDiscardLoss(discards, call) : undefined;
  if (!loss) return undefined;
  const { files, blind, discard: { by, repository, targets } } = loss;
  const subject = whereText(by, workspace);
  if (blind) {
    const scope = whole ? "the whole work tree" : firstNames(targets.map(({ shown }) => shown));
    return {
      message: `${subject} would throw away any uncommitted work in ${scope}, and ${
        blindText(blind)
      }. Commit or shelve it first.`,
    };
  }
  const label = excerpt(by.program === "git" ? `git ${gitCommand(by).subcommand}` : by.program);
  const isEverything = whole && files.every(({ as }) => as === "edited");
  const stash = stashOf(files, repository, label, workspace) &&
    stashOf(isEverything ? "tree" : files, repository, label, workspace);
  const guess = targets.some(({ path }) => path === undefined) ? "could" : "would";
  return {
    message: `${subject} ${guess} throw away ${lostFilesText(files, workspace)}.`,
    next: andThen(stash, by, workspace),
  };
}
