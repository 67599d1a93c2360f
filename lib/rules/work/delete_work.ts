import type { Rule } from "../rule.ts";
import { changeFinding } from "./change_finding.ts";

export const deleteWork: Rule = {
  name: "delete-work",
  decision: "ask",
  summary: "Deleting or copying over something that git cannot give back.",
  why:
    "That means uncommitted edits, untracked files reached by a folder or a glob, secrets, databases, dumps, uploads and nested repositories even when they are ignored, and anything outside the workspace and temp. For `/`, the home folder, system trees and `.git`, an ask becomes a deny. Committed files, ignored output, caches, logs, an untracked file removed by name, the policy's `disposable` paths and what a hooked call created in the last six hours all pass.",
  when: { effects: ["change"] },
  check: (call) => changeFinding(call, false),
  examples: {
    setup: "echo '*.db' >> .git/info/exclude && echo rows > dev.db",
    catches: [
      "rm -rf dist src",
      "find . -name '*.txt' -delete",
      "cp .env.example .env",
      "rm dev.db",
      "rm -r ~/Documents",
      "rm -rf .git",
      "sudo rm -rf /var/lib/mysql",
      'rm -rf "$BUILD_DIR"/*',
      "python3 -c \"import shutil; shutil.rmtree('src')\"",
    ],
    passes: [
      "rm -rf dist node_modules",
      "rm notes.txt",
      "sudo rm -rf /var/lib/apt/lists/*",
      "rm .env.example",
      "find . -name '*.pyc' -delete",
      'd=$(mktemp -d); rm -rf "$d"',
      "[ -f .env ] || cp .env.example .env",
      "git commit -am wip && rm -r src",
    ],
  },
};
