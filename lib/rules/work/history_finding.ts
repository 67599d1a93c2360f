import { historyLoss } from "../../loss/history.ts";
import { Setting } from "../../loss/setting.ts";
import type { Call } from "../call.ts";
import type { Finding } from "../rule.ts";
import { andThen, gitIn, whereText } from "./wording.ts";

/** The first thing that the call would remove from git's own records for good. */
export async function historyFinding(call: Call): Promise<Finding | undefined> {
  const { workspace } = call;
  const setting = new Setting(call);
  const forgets = call.effectsOf("forget");
  for (const forget of forgets) {
    const { by, repository, name } = forget;
    const loss = await historyLoss(forget, setting);
    const isGuess = name === undefined && /^(stash|branch|worktree)$/.test(forget.what);
    if (!loss || (isGuess && await setting.isEstablished(by))) continue;
    const keep = loss.keep && repository && `${gitIn(repository, workspace)} ${loss.keep}`;
    const isAlone = loss.thenSafe && forgets.length === 1;
    return {
      message: `${whereText(by, workspace)} would ${loss.what}.`,
      next: andThen(keep, isAlone ? by : undefined, workspace),
    };
  }
}
