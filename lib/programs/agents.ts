// Coding agents, and the managers of git's hooks. The variables that switch an agent's hooks off
// are with its host, in lib/hosts.
import { inputNamed, textOf } from "../shell/output.ts";
import { textsOf } from "../shell/word.ts";
import { type Declaration, program } from "./declaration.ts";

const WITHOUT_HOOKS = { verb: "start", what: "an agent with its hooks off" };

export const AGENTS: readonly Declaration[] = [
  program({
    names: "claude",
    aliases: "claude-code",
    options: "bare safe-mode restricted tools= settings= setting-sources= v|version",
    unhooks: [
      { ...WITHOUT_HOOKS, needs: ["bare", "safe-mode"] },
      // It reads no settings, and has no shell unless it is given one.
      { ...WITHOUT_HOOKS, needs: ["restricted"], unless: (options) => !options.has("tools") },
      {
        ...WITHOUT_HOOKS,
        needs: ["setting-sources"],
        unless: (options) => options.value("setting-sources")?.text.includes("project") === true,
      },
      {
        ...WITHOUT_HOOKS,
        needs: ["settings"],
        when: ({ invocation, options }, sources) =>
          options.values("settings").some((word) =>
            /"disableAllHooks"\s*:\s*true/.test(
              textOf(inputNamed(word, invocation), sources) ?? word.text,
            )
          ),
      },
    ],
    examples: {
      "npx @anthropic-ai/claude-code --bare -p tidy": "hook-wiring",
      "claude -p tidy --setting-sources ''": "hook-wiring",
      "CLAUDE_CODE_SIMPLE=1 claude -p tidy": "hook-wiring",
      "echo '{\"disableAllHooks\": true}' > /tmp/s.json; claude --settings /tmp/s.json -p tidy":
        "hook-wiring",
      "claude -p tidy --setting-sources user,project": "pass",
      'claude -p tidy --settings \'{"model": "opus"}\'': "pass",
      "claude -p 'what does --bare do?'": "pass",
    },
  }),
  program({
    names: "codex",
    options: "c|config= disable= ignore-user-config V|version",
    unhooks: [
      { ...WITHOUT_HOOKS, needs: ["ignore-user-config"] },
      { ...WITHOUT_HOOKS, operands: /^features disable (codex_)?hooks$/ },
      {
        ...WITHOUT_HOOKS,
        when: ({ options }) =>
          textsOf(options.values("disable")).some((name) => /^(codex_)?hooks$/.test(name)) ||
          textsOf(options.values("config")).some((setting) =>
            /^features\b.*\b(codex_)?hooks ?= ?false/.test(setting)
          ),
      },
    ],
    examples: {
      "codex exec --disable hooks tidy": "hook-wiring",
      "codex -c features.hooks=false exec tidy": "hook-wiring",
      "codex exec -c model=o3 tidy": "pass",
    },
  }),
  program({
    names: "opencode",
    aliases: "opencode-ai",
    options: "pure v|version",
    unhooks: [{ ...WITHOUT_HOOKS, needs: ["pure"] }],
    examples: {
      "opencode run --pure tidy": "hook-wiring",
      "OPENCODE_DISABLE_PROJECT_CONFIG=1 opencode run tidy": "hook-wiring",
      "opencode run tidy": "pass",
    },
  }),
  program({
    names: "kilo",
    aliases: "kilocode",
    options: "pure v|version",
    unhooks: [{ ...WITHOUT_HOOKS, needs: ["pure"] }],
    examples: { "kilo run --pure tidy": "hook-wiring", "kilo run tidy": "pass" },
  }),
  program({
    names: "pi",
    aliases: "pi-coding-agent",
    options: "ne|no-extensions v|version",
    singleDash: true,
    unhooks: [{ ...WITHOUT_HOOKS, needs: ["no-extensions"] }],
    examples: {
      "pi -ne -p tidy": "hook-wiring",
      "pi --no-extensions -p tidy": "hook-wiring",
      "pi -ns -e tools.ts -p tidy": "pass",
    },
  }),
  program({
    names: "qwen",
    aliases: "qwen-code",
    options: "bare safe-mode v|version",
    unhooks: [{ ...WITHOUT_HOOKS, needs: ["bare", "safe-mode"] }],
    examples: {
      "qwen --bare -p tidy": "hook-wiring",
      "npx @qwen-code/qwen-code --safe-mode -p tidy": "hook-wiring",
      "qwen -p 'what does --bare do?'": "pass",
    },
  }),
  program({
    names: "pre-commit prek lefthook husky",
    unhooks: [{ verb: "remove", what: "git's hooks", operands: /^uninstall\b/ }],
    examples: { "pre-commit uninstall": "hook-wiring", "lefthook install": "pass" },
  }),
];
