import { DEFAULT_POLICY } from "../../lib/policy/policy.ts";
import { exampleText, ruleEntries } from "../../lib/rules/reference.ts";
import type { Example, Rule } from "../../lib/rules/rule.ts";

function block(title: string, examples: readonly Example[]): string {
  return `${title}:\n\n\`\`\`text\n${examples.map(exampleText).join("\n")}\n\`\`\``;
}

function section(
  { name, decision, summary, why, examples: { setup, catches, passes } }: Rule,
): string {
  return [
    `## ${name}`,
    `${summary} Default: \`${decision}\`.`,
    why,
    ...setup ? [block("Given", [setup])] : [],
    block("Catches", catches),
    block("Lets through", passes),
  ].join("\n\n");
}

export function rulesPage(): string {
  const rules = ruleEntries({ outer: [], copies: [DEFAULT_POLICY] }).map(({ rule }) => rule);
  return [
    "# Rules",
    "<!-- Generated from lib/rules by `make docs`. -->",
    "Every rule reports, and the strictest decision wins: deny, ask, advise, pass. A policy can [set any rule](policy.md) to `deny`, `ask`, `advise` or `off`. `magus describe rules` shows what is in force, and `magus describe rule <name>` prints an entry from this page.",
    "The examples are tests. They are judged in a repository on branch `feature` with one stash, uncommitted edits to `README.md` and `src/app.ts`, an untracked `notes.txt`, and ignored `.env`, `dist/`, `build/` and `node_modules/`. The home folder has documents and keys.",
    [
      "| Rule | Default | Catches |",
      "| --- | --- | --- |",
      ...rules.map(({ name, decision, summary }) =>
        `| [${name}](#${name}) | ${decision} | ${summary.replaceAll("|", "\\|")} |`
      ),
    ].join("\n"),
    ...rules.map(section),
  ].join("\n\n") + "\n";
}
