import type { Command } from "../../lib/cli/command.ts";
import { allCommands } from "../../lib/cli/commands.ts";
import { flagHelp, flagSpelling, synopsis, TAGLINE } from "../../lib/cli/help.ts";
import { type Topic, TOPICS } from "../../lib/cli/reference.ts";

/** Keeps a `<placeholder>` outside backticks from being read as HTML. */
function prose(text: string): string {
  return text.replace(/`[^`]*`|[<*]/g, (found) => found.length === 1 ? `\\${found}` : found);
}

function table(columns: readonly string[], rows: readonly (readonly string[])[]): string {
  return [columns, columns.map(() => "---"), ...rows].map((cells) =>
    `| ${cells.map((cell) => prose(cell).replaceAll("|", "\\|")).join(" | ")} |`
  ).join("\n");
}

function link(title: string): string {
  return `[${title}](#${title.toLowerCase().replaceAll(" ", "-")})`;
}

function commandSection(command: Command): string[] {
  const { name, summary, details, flags, examples } = command;
  const rows = flags.map((flag) => [`\`${flagSpelling(flag)}\``, flagHelp(flag)]);
  return [
    `## magus ${name}`,
    `\`${synopsis(command)}\``,
    prose(details ? `${summary}. ${details}` : `${summary}.`),
    ...rows.length > 0 ? [table(["Flag", "Meaning"], rows)] : [],
    ...examples ? [["```text", ...examples, "```"].join("\n")] : [],
  ];
}

function topicSection({ title, introduction, columns, rows }: Topic): string[] {
  return [
    `## ${title}`,
    ...introduction ? [introduction] : [],
    table(columns, Object.entries(rows)),
  ];
}

export async function cliPage(): Promise<string> {
  const commands = await allCommands();
  return [
    "# The command line",
    "<!-- Generated from lib/cli by `make docs`. -->",
    `${TAGLINE} Every command takes \`--help\`, and \`man magus\` holds this page.`,
    table(
      ["Command", "Does"],
      commands.map(({ name, summary }) => [link(`magus ${name}`), summary]),
    ),
    `After the commands: ${TOPICS.map(({ title }) => link(title)).join(", ")}.`,
    ...commands.flatMap(commandSection),
    ...TOPICS.flatMap(topicSection),
  ].join("\n\n") + "\n";
}
