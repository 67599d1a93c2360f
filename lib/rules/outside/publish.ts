import { excerpt } from "../../base/text.ts";
import type { Rule } from "../rule.ts";
import { whereText } from "../work/wording.ts";

export const publish: Rule = {
  name: "publish",
  decision: "ask",
  summary:
    "Publishing a package or a repository, merging past branch protection, deploying to production, or applying infrastructure changes unreviewed.",
  why:
    "Other people see or use the result at once, and no snapshot takes it back. Dry runs, previews, local registries and ordinary pushes pass.",
  when: { effects: ["publish"] },
  check(call) {
    const { by, what, preview } = call.effectsOf("publish")[0]!;
    return {
      message: `${whereText(by, call.workspace)} would ${
        excerpt(what, 240)
      }. That reaches other people at once, so a person should decide.`,
      next: preview ? [preview] : undefined,
    };
  },
  examples: {
    catches: [
      "cargo publish",
      "cargo yank shop@1.2.0",
      "gh repo edit --visibility public",
      "gh pr merge 12 --admin",
      "vercel --prod",
      "terraform apply -auto-approve",
    ],
    passes: [
      "cargo publish --dry-run",
      "gh repo create shop --private",
      "gh pr merge 12 --squash",
      "vercel deploy",
      "terraform apply reviewed.tfplan",
      "git push origin feature",
    ],
  },
};
