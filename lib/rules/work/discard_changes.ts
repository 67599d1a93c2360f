import type { Rule } from "../rule.ts";
import { changeFinding } from "./change_finding.ts";
import { discardFinding } from "./discard_finding.ts";

export const discardChanges: Rule = {
  name: "discard-changes",
  decision: "ask",
  summary:
    "Throwing away uncommitted edits by path, by reversed patch, by giving up a merge or a rebase, or by emptying or reverting a file.",
  why:
    "The file may hold more than the edit that the caller means to undo. Edits that hooked calls alone have made pass, since they are saved first, and so does what `magus snapshot save` holds. Writing new content is just editing.",
  when: { effects: ["discard", "change"] },
  check: async (call) => await discardFinding(call, false) ?? changeFinding(call, true),
  examples: {
    catches: [
      "git checkout -- src/app.ts",
      "git rm -rf src",
      "git diff | git apply -R",
      ": > README.md",
      "git show HEAD:README.md > README.md",
      "sort README.md > README.md",
    ],
    passes: [
      "git checkout -- .gitignore",
      "git checkout main",
      "magus snapshot save src && git checkout -- src/app.ts",
      "echo '# shop' > README.md",
      "git add src && git checkout -- src",
    ],
  },
};
