import type { Rule } from "../rule.ts";
import { changeFinding } from "./change_finding.ts";

export const deleteWork: Rule = {
  name: "delete-work",
  decision: "ask",
  summary: "Deleting or copying over something that git cannot give back.",
  why:
    "That means uncommitted edits, untracked files reached by a folder or a glob, secrets, databases, dumps, uploads and nested repositories even when they are ignored, and anything outside the workspace and temp. For `/`, the home folder, system trees and `.git`, an ask becomes a deny. Replacing a shell profile or an SSH file outright counts too. Committed files, ignored output, caches, logs and the policy's `disposable` paths pass. So do workspace files that `magus snapshot save` holds and, unless they cannot be saved first, an untracked file removed by name and what hooked calls alone have made.",
  when: { effects: ["change"] },
  check: (call) => changeFinding(call, false),
  examples: {
    setup: "echo '*.db' >> .git/info/exclude && echo rows > dev.db && echo 'alias l=ls' > ~/.zshrc",
    catches: [
      "rm -rf dist src",
      "find . -name '*.txt' -delete",
      "cp .env.example .env",
      "rm dev.db",
      "echo 'export EDITOR=vi' > ~/.zshrc",
      "rm -r ~/Documents",
      "rm -rf .git",
      "sudo rm -rf /var/lib/mysql",
      'rm -rf "$BUILD_DIR"/*',
      "python3 -c \"import shutil; shutil.rmtree('src')\"",
    ],
    passes: [
      "rm -rf dist node_modules",
      "rm notes.txt",
      "magus snapshot save dev.db && rm dev.db",
      "sudo rm -rf /var/lib/apt/lists/*",
      "rm .env.example",
      "find . -name '*.pyc' -delete",
      'd=$(mktemp -d); rm -rf "$d"',
      "[ -f .env ] || cp .env.example .env",
      "git commit -am wip && rm -r src",
    ],
  },
};
