// Tells PowerShell from bash, for the hosts that do not say which of them will run a line.
import type { Invocation, Line } from "./invocation.ts";

const VERBS = `Add|Clear|Compress|Convert(?:From|To)|Copy|Expand|Export|ForEach|Format|Get|Import|\
Invoke|Join|Measure|Move|New|Out|Pop|Push|Remove|Rename|Resolve|Restart|Select|Set|Sort|Split|\
Start|Stop|Tee|Test|Where|Write`;

/** Programs such as `add-shell` are named this way too, so in lower case the noun must be known. */
const NOUNS = "item|childitem|content|location|process|object|string|path|expression|webrequest";

const CMDLET = `(?:(?:${VERBS})-[A-Z][A-Za-z]+|(?:${VERBS.toLowerCase()})-(?:${NOUNS}))(?![\\w.-])`;

const ASSIGNMENT = /(?:^|[;\n]) *\$[\w:]+ *=/;

/** An assignment, a call by `&`, a .NET call, and a block after a condition or in a pipeline. */
const OWN_SYNTAX = [
  ASSIGNMENT,
  /^\s*& *[^&\s]/,
  /\[[\w.]{1,80}\]::\w/,
  /\b(?:if|foreach|while) *\([^\n]{0,200}\) *\{/,
  /\| *[%?] *\{/,
];

function isPowerShellCommand({ name, args, via }: Invocation): boolean {
  if (via) return false;
  if (name.text.includes("-") && new RegExp(`^${CMDLET}$`).test(name.text)) return true;
  // bash reads `$env:NAME` as the variable `env` and some text.
  return [name, ...args].some(({ text, origins: [origin] }) =>
    origin?.kind === "variable" && origin.name === "env" && /^.{3}:[A-Z_]{2}/i.test(text)
  );
}

/** Whether a line that has been read as bash shows by what it holds that it is PowerShell. */
export function looksLikePowerShell({ source, invocations, faults }: Line): boolean {
  if (invocations.some(isPowerShellCommand)) return true;
  const startsWithVariable = invocations.some(({ name, via }) => !via && !name.known);
  if (faults.length === 0) return startsWithVariable && ASSIGNMENT.test(source);
  return new RegExp(`\\b${CMDLET}`).test(source) || OWN_SYNTAX.some((sign) => sign.test(source));
}

export function opensWithCmdlet({ source }: Line): boolean {
  return new RegExp(String.raw`^\s*${CMDLET}`).test(source);
}
