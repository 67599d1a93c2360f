import { excerpt } from "../../base/text.ts";
import { factsOf } from "../../effects/facts.ts";
import { matchUse } from "../../effects/uses.ts";
import { runOf } from "../../shell/run.ts";
import type { Rule } from "../rule.ts";
import { whereText } from "../work/wording.ts";

export const publish: Rule = {
  name: "publish",
  decision: "ask",
  summary:
    "Publishing a package or a repository, merging past branch protection, deploying to production, or applying infrastructure changes unreviewed.",
  why:
    "Other people see or use the result at once, and no snapshot takes it back. Dry runs, previews and ordinary pushes pass.",
  when: { declares: ["publishes"] },
  check(call) {
    for (const invocation of call.line.invocations) {
      const use = matchUse(factsOf(invocation).publishes ?? [], "publish", runOf(invocation), call);
      if (!use) continue;
      return {
        message: `${whereText(use.by, call.workspace)} would ${
          excerpt(use.what, 240)
        }. That takes effect for other people at once, so a person should decide.`,
        next: use.preview ? [use.preview] : undefined,
      };
    }
  },
  examples: { catches: ["cargo publish"], passes: ["cargo publish --dry-run"] },
};
