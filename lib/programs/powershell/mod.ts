// PowerShell with its cmdlets. This is loaded only for a line that needs it.
import { words } from "../../base/text.ts";
import { BUILTINS } from "../../shell/powershell/builtins.ts";
import type { Cmdlet, Given } from "../../shell/powershell/cmdlet.ts";
import { powerShellWith } from "../../shell/powershell/mod.ts";
import { FILES } from "./files.ts";
import { LISTING } from "./listing.ts";
import { SYSTEM } from "./system.ts";

export const CMDLETS: readonly Cmdlet[] = [...BUILTINS, ...LISTING, ...FILES, ...SYSTEM];

const byName = new Map(CMDLETS.flatMap((each) => words(each.names).map((name) => [name, each])));

/** These are aliases only on Windows. Elsewhere they are programs, as their options show. */
const ALSO_PROGRAMS = /^(rm|cp|mv|ls|cat|ps|kill|sort|tee)$/;
const UNIX_OPTIONS = /^(-[rR]?f[rRv]?|-[rR][fv]+|-[al]+h?|-n|-9|--\w.*|aux)$/;

/** Windows PowerShell has these as aliases, and later versions leave them to the programs. */
const ONCE_ALIASES = /^(curl|wget)$/;
const WEB_PARAMETERS = /^-(uri|outfile|infile|method|body|usebasicparsing)$/i;

function cmdletNamed(name: string, args: readonly Given[] = []): Cmdlet | undefined {
  const isGiven = (pattern: RegExp): boolean =>
    args.some((arg) => pattern.test(arg.name ? `-${arg.name}` : arg.value?.[0] ?? ""));
  if (ALSO_PROGRAMS.test(name) && isGiven(UNIX_OPTIONS)) return undefined;
  return byName.get(ONCE_ALIASES.test(name) && isGiven(WEB_PARAMETERS) ? "iwr" : name);
}

export const frontEnd = powerShellWith(cmdletNamed);
