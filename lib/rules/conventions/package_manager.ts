import type { Rule } from "../rule.ts";

export const packageManager: Rule = {
  name: "package-manager",
  decision: "deny",
  summary:
    "An install, update or audit fix with another package manager than the nearest lock file's.",
  why:
    "It ignores the locked versions, and leaves a second lock file or an environment that nobody else gets. The same install is given in the right manager's words; where there is no exact translation, the rule only advises.",
  when: { declares: ["installs"] },
  check: async (call) => (await import("./wrong_install.ts")).wrongInstall(call),
  examples: {
    setup: "echo '{}' > package.json && touch pnpm-lock.yaml pyproject.toml uv.lock",
    catches: [
      "npm install left-pad",
      "npm ci && npm test",
      "yarn add -D vitest",
      "python3 -m pip install 'requests>=2'",
      "npm update left-pad",
      "npm audit fix",
      "poetry install",
      "poetry update",
    ],
    passes: [
      "pnpm add left-pad",
      "npm install -g pnpm",
      "npm run build",
      "npm audit",
      "bun upgrade",
      "npm install --dry-run",
      "pip install uv",
      "uv pip install requests",
      "/tmp/venv/bin/pip install requests",
      "mkdir /tmp/try && cd /tmp/try && npm install left-pad",
    ],
  },
};
