import { firstNames } from "../../base/text.ts";
import { isLosing } from "../../loss/loss.ts";
import type { Call } from "../call.ts";
import type { Finding } from "../rule.ts";
import { lostFilesText, unseenText, whereText } from "./wording.ts";

/** What the call's version control commands would throw away: from the whole tree, or by path. */
export async function discardFinding(call: Call, whole: boolean): Promise<Finding | undefined> {
  const { workspace } = call;
  const loss = call.loss.discards.find((loss) => loss.discard.whole === whole && isLosing(loss));
  if (!loss) return undefined;
  const { files, unseen, discard: { by, targets } } = loss;
  const subject = whereText(by, workspace);
  if (unseen) {
    const scope = whole ? "the whole work tree" : firstNames(targets.map(({ shown }) => shown));
    return {
      message: `${subject} would throw away any uncommitted work in ${scope}, and ${
        unseenText(unseen)
      }. Commit or shelve it first.`,
    };
  }
  const guess = targets.some(({ path }) => path === undefined) ? "could" : "would";
  return {
    message: `${subject} ${guess} throw away ${lostFilesText(files, workspace)}.`,
    next: (await import("./keeping.ts")).keepingCommand(call),
  };
}
