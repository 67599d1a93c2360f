import { VERSION } from "../base/build.ts";
import type { Command } from "./command.ts";
import { flagHelp, flagSpelling, synopsis, TAGLINE } from "./help.ts";
import { type Topic, TOPICS } from "./reference.ts";

/** The characters that roff would obey, or print as typographic ones that a shell does not take. */
const ESCAPES: Record<string, string> = {
  "\\": "\\e",
  "-": "\\-",
  "'": "\\(aq",
  '"': "\\(dq",
  "`": "\\(ga",
  "~": "\\(ti",
  "^": "\\(ha",
};

function verbatim(text: string): string {
  return text.replace(
    /[-\\'"`~^]|[^\n -~]/gu,
    (character) =>
      ESCAPES[character] ??
        `\\[u${character.codePointAt(0)!.toString(16).toUpperCase().padStart(4, "0")}]`,
  ).replace(/^\./gm, "\\&.");
}

function prose(text: string): string {
  return verbatim(text).replace(/\\\(ga(.*?)\\\(ga/g, "\\fB$1\\fR")
    .replace(/\n+/g, (gap) => gap.length > 1 ? "\n.PP\n" : "\n.br\n");
}

function entry(term: string, meaning: string): string {
  return `.TP\n${prose(term)}\n${prose(meaning)}`;
}

function commandSection(command: Command): string[] {
  const { summary, details, flags, examples } = command;
  return [
    `.SS "${verbatim(synopsis(command))}"`,
    prose(details ? `${summary}.\n\n${details}` : `${summary}.`),
    ...flags.map((flag) => entry(`\`${flagSpelling(flag)}\``, flagHelp(flag))),
    ...examples ? [".PP\nExamples:\n.RS\n.nf", ...examples.map(verbatim), ".fi\n.RE"] : [],
  ];
}

function topicSection({ title, introduction, rows }: Topic): string[] {
  return [
    `.SH "${title.toUpperCase()}"`,
    ...introduction ? [prose(introduction)] : [],
    ...Object.entries(rows).map(([term, meaning]) => entry(term, meaning)),
  ];
}

/** magus(1), in roff. */
export function manual(commands: readonly Command[]): string {
  return [
    `.TH MAGUS 1 "" "magus ${VERSION}" "User Commands"`,
    ".nh\n.ad l",
    ".SH NAME\nmagus \\- guard the shell commands and file writes of coding agents",
    ".SH SYNOPSIS\n\\fBmagus\\fR <command> [flags]",
    ".SH DESCRIPTION",
    prose(`${TAGLINE} Every command takes \`--help\`.`),
    ".SH COMMANDS",
    ...commands.flatMap(commandSection),
    ...TOPICS.flatMap(topicSection),
  ].join("\n");
}
