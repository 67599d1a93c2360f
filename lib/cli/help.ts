import { HELP_FLAG } from "./arguments.ts";
import type { Command, Flag } from "./command.ts";
import { paint, table } from "./terminal.ts";

export const TAGLINE =
  "magus checks a shell command or a file write before it happens, and names the better command.";

const WIDTH = 96;

export function synopsis({ name, operands, flags }: Command): string {
  return ["magus", name, operands, flags.length > 0 && "[flags]"].filter(Boolean).join(" ");
}

export function flagSpelling({ name, short, value, choices }: Flag): string {
  return `${short ? `-${short}, ` : ""}--${name}${
    value ? ` <${choices?.join("|") ?? value}>` : ""
  }`;
}

export function flagHelp({ help, repeats }: Flag): string {
  return repeats ? `${help} (may be repeated)` : help;
}

export function wrapped(text: string, indent = ""): string {
  const line = new RegExp(`\\S(?:.{0,${WIDTH - indent.length - 1}}(?=\\s|$)|\\S*)`, "g");
  return text.split("\n").map((paragraph) =>
    (paragraph.match(line) ?? []).map((part) => indent + part).join("\n")
  ).join("\n");
}

function section(title: string, body: string | undefined): string[] {
  return body ? [`${paint("bold", title)}\n${body}`] : [];
}

export function commandHelp(command: Command): string {
  const flags = [...command.flags, HELP_FLAG].map((flag) =>
    `  ${flagSpelling(flag)}\n${wrapped(flagHelp(flag), "      ")}`
  );
  return [
    command.summary,
    ...section("Usage", `  ${synopsis(command)}`),
    ...command.details ? [wrapped(command.details)] : [],
    ...section("Flags", flags.join("\n")),
    ...section("Examples", command.examples?.map((example) => `  ${example}`).join("\n")),
  ].join("\n\n");
}

export function overview(commands: readonly Command[]): string {
  return [
    TAGLINE,
    ...section("Usage", "  magus <command> [flags]"),
    ...section("Commands", table(commands.map(({ name, summary }) => [`  ${name}`, summary]))),
    "Run `magus <command> --help` for a command's flags.",
  ].join("\n\n");
}
