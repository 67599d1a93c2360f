// Rules write their suggestions in bash. This puts one into PowerShell, as Windows's 5.1 reads it.
import { type AndOr, type Command, parse, type PipelineNode, type Statement } from "unbash";
import { oneOf } from "../../base/text.ts";

const isUnixOnly = oneOf("sed awk timeout xargs find head tail cut exec test grep wget rm");

/** The one suggestion with a variable in it, which asks whether that is set. */
const IS_SET = /^test -n "\$(\w+)" && echo set$/;

function quoted(word: string): string {
  // Windows PowerShell cuts a bare `-name.x` at the dot.
  const isPlain = /^[\w./:][\w./:=+%~*-]*$|^--[\w./:=-]*$|^-\w+$/.test(word);
  return isPlain ? word : `'${word.replace(/['‘’‚‛]/g, "$&$&")}'`;
}

function spelled([name = "", ...args]: readonly string[]): string | undefined {
  const [first, second] = args.slice(args.indexOf("--") + 1).map(quoted);
  if (name === "cp") return `Copy-Item -LiteralPath ${first} -Destination ${second}`;
  if (name === "grep" && args[0] === "-oE") {
    const search = `Select-String -LiteralPath ${first} -Pattern ${quoted(args[1]!)}`;
    return `${search} | ForEach-Object { $_.Matches.Value }`;
  }
  // Windows PowerShell drops a quote from an argument, and all of an empty one.
  if (isUnixOnly(name) || args.some((arg) => arg === "" || arg.includes('"'))) return undefined;
  const program = name === "curl" ? "curl.exe" : quoted(name);
  return [program.startsWith("'") ? `& ${program}` : program, ...args.map(quoted)].join(" ");
}

function simpleCommand({ name, suffix, prefix }: Command): string | undefined {
  const parts = [...name ? [name] : [], ...suffix];
  const words = parts.flatMap((part) =>
    part.type === "Word" && !/[$`]/.test(part.text.replace(/'[^']*'|\\./g, "")) ? [part.value] : []
  );
  return prefix.length === 0 && words.length === parts.length ? spelled(words) : undefined;
}

function all(parts: readonly (string | undefined)[]): string[] | undefined {
  return parts.every((part) => part !== undefined) ? [...parts] : undefined;
}

function chain({ commands, operators }: AndOr): string | undefined {
  if (operators.includes("||")) return undefined;
  return all(commands.map(command))?.reduceRight((rest, step) => `${step}; if ($?) { ${rest} }`);
}

function command(node: PipelineNode | AndOr): string | undefined {
  switch (node.type) {
    case "Command":
      return simpleCommand(node);
    case "Pipeline":
      return node.prefixes.length > 0 ? undefined : all(node.commands.map(command))?.join(" | ");
    case "AndOr":
      return chain(node);
    case "Subshell": {
      // It is there only to leave the caller's folder as it was.
      const body = statements(node.body.commands);
      return body && `Push-Location; try { ${body} } finally { Pop-Location }`;
    }
  }
}

function statements(list: readonly Statement[]): string | undefined {
  return all(list.map((each) => each.background ? undefined : command(each.command)))?.join("; ");
}

/** A suggested command as PowerShell spells it; nothing when it has no such spelling. */
export function inPowerShell(suggestion: string): string | undefined {
  const variable = IS_SET.exec(suggestion)?.[1];
  if (variable) return `Test-Path Env:${variable}`;
  const { commands, errors } = parse(suggestion);
  return errors?.length ? undefined : statements(commands);
}
