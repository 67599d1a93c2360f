import type { Rule } from "../rule.ts";

export const discardChanges: Rule = {
  name: "discard-changes",
  decision: "ask",
  summary:
    "Throwing away uncommitted edits by path, by reversed patch, or by emptying or reverting a file.",
  why:
    "The file may hold more than the edit that the caller means to undo. Writing new content is just editing, and passes.",
  when: { effects: ["discard", "change"] },
  check: async (call) =>
    await (await import("./discard_finding.ts")).discardFinding(call, false) ??
      (await import("./change_finding.ts")).changeFinding(call, true),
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
      "echo '# shop' > README.md",
      "git add src && git checkout -- src",
    ],
  },
};
