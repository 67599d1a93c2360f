import type { Rule } from "../rule.ts";
import { discardFinding } from "./discard_finding.ts";

export const wholeTree: Rule = {
  name: "whole-tree",
  decision: "deny",
  summary:
    "A reset, checkout, restore or clean of the whole tree that would lose uncommitted work.",
  why:
    "The tree holds other people's and other agents' edits too, and git keeps no copy of what was never committed. These commands pass on a clean tree, and once `magus snapshot save` holds what they would take.",
  when: { effects: ["discard"] },
  check: (call) => discardFinding(call, true),
  examples: {
    catches: [
      "git reset --hard",
      "git checkout -f main",
      "git switch --discard-changes main",
      "git restore .",
      "git clean -fd",
      "git stash; git reset --hard",
      "hg revert --all",
      "jj restore",
    ],
    passes: [
      "git stash && git reset --hard",
      "magus snapshot save && git reset --hard",
      "git reset --soft HEAD~1",
      "git clean -n",
      "git restore --staged .",
      "git clean -fdX dist",
    ],
  },
};
