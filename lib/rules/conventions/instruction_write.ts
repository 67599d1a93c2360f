import { excerpt } from "../../base/text.ts";
import type { Rule } from "../rule.ts";
import { contentChanges } from "./hand_edits.ts";

const INSTRUCTIONS = [
  /(^|\/)(AGENTS(\.override)?|CLAUDE|GEMINI)\.md$/,
  /(^|\/)(\.cursorrules|\.(cursor|claude)\/rules\/.+)$/,
  /(^|\/)\.github\/(copilot-instructions\.md|instructions\/.+)$/,
];

export const instructionWrite: Rule = {
  name: "instruction-write",
  decision: "advise",
  summary: "A write to AGENTS.md, CLAUDE.md or another file of standing instructions.",
  why:
    "Every agent loads these files into every session, so a note about one task steers all later ones. Said once per session.",
  when: { effects: ["change"] },
  check(call) {
    // One of these is often a link to another file, so the name that was typed counts too.
    const change = contentChanges(call).find(({ path, target }) =>
      INSTRUCTIONS.some((name) => name.test(path) || name.test(target.shown))
    );
    return change && {
      message: `${
        excerpt(call.workspace.shown(change.path))
      } is loaded into every agent's session. Keep it to short, lasting instructions that the user asked for.`,
      once: "",
    };
  },
  examples: {
    catches: [{ input: "CLAUDE.md", flags: ["--path"] }, "echo '- Use tabs' >> AGENTS.md"],
    passes: [{ input: "docs/agents.md", flags: ["--path"] }, "cat AGENTS.md"],
  },
};
