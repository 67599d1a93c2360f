// PowerShell's own parser, as the reference for ours. It is only ever asked to parse.
import { parseScript } from "../../../lib/shell/powershell/parse_statements.ts";

/** Whether a script parses, and the commands that it spells out, as `name/number of arguments`. */
export interface Reading {
  accepts: boolean;
  commands: string[];
}

const PARSE_EACH = `
$language = 'System.Management.Automation.Language'
$readings = foreach ($source in [Console]::In.ReadToEnd() | ConvertFrom-Json) {
  $errors = $null
  $tree = ("$language.Parser" -as [type])::ParseInput($source, [ref]$null, [ref]$errors)
  $found = $tree.FindAll({ $args[0].GetType().Name -eq 'CommandAst' }, $true)
  $commands = foreach ($each in $found) {
    "$($each.GetCommandName())/$($each.CommandElements.Count - 1)"
  }
  @{ accepts = $errors.Count -eq 0; commands = @($commands) }
}
ConvertTo-Json @($readings) -Depth 3 -Compress -EscapeHandling EscapeNonAscii`;

export function hasPowerShell() {
  return (Deno.env.get("PATH") ?? "").split(":").some((folder) => {
    try {
      return Deno.statSync(`${folder}/pwsh`).isFile;
    } catch {
      return false;
    }
  });
}

export async function theirReadings(sources: string[]): Promise<Reading[]> {
  const child = new Deno.Command("pwsh", {
    args: ["-NoProfile", "-NonInteractive", "-Command", PARSE_EACH],
    env: { POWERSHELL_TELEMETRY_OPTOUT: "1", POWERSHELL_UPDATECHECK: "Off" },
    stdin: "piped",
    stdout: "piped",
  }).spawn();
  const [{ stdout }] = await Promise.all([
    child.output(),
    new Blob([JSON.stringify(sources)]).stream().pipeTo(child.stdin),
  ]);
  const readings: Reading[] = JSON.parse(new TextDecoder().decode(stdout));
  return readings.map(({ accepts, commands }) => ({ accepts, commands: commands.sort() }));
}

// deno-lint-ignore no-explicit-any
function commandsIn(node: any): string[] {
  if (typeof node !== "object" || node === null) return [];
  const name = node.name?.type === "text" ? node.name.value : "";
  const own = node.type === "command" ? [`${name}/${node.args.length}`] : [];
  return [...own, ...Object.values(node).flatMap(commandsIn)];
}

export function ourReading(source: string): Reading {
  const { script, faults } = parseScript(source);
  return { accepts: faults.length === 0, commands: commandsIn(script).sort() };
}
