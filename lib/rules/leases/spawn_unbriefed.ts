import type { Rule } from "../rule.ts";
import { spawning } from "./examples.ts";

export const spawnUnbriefed: Rule = {
  name: "spawn-unbriefed",
  decision: "advise",
  summary:
    "A spawn before the magus-multi-agent skill is loaded, where the wiring reports skill loads. Said once per session.",
  why:
    "A subagent with no lease can overwrite the others' files, and the skill shows how to give it one. Without `--observes-skill-loads` magus cannot know what was loaded, so the rule stands down.",
  when: { actions: ["spawn"] },
  async check({ workspace, request: { abilities, action, caller } }) {
    if (!abilities.observesSkillLoads || (action.kind === "spawn" && action.isMessage)) return;
    if ((await import("../../leases/briefing.ts")).isBriefed(workspace, caller)) return;
    return {
      message:
        "Load the magus-multi-agent skill before you spawn a subagent that will change files. It shows how to give each one a lease, so that they cannot overwrite one another.",
      once: "",
    };
  },
  examples: {
    catches: [{ input: spawning("Fix the cart"), flags: ["--observes-skill-loads"] }],
    passes: [spawning("Fix the cart")],
  },
};
