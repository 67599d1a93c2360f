import type { FrontEnd } from "../launch.ts";
import type { Cmdlets } from "./cmdlet.ts";
import { givenAsText } from "./commands.ts";
import { sessionOf } from "./values.ts";
import { readScript, runBlock } from "./walk.ts";

/** The front end for PowerShell, given the cmdlets that it is to know. */
export function powerShellWith(cmdlets: Cmdlets): FrontEnd {
  return (source, context) => {
    sessionOf(context).cmdlets = cmdlets;
    const args = context.scope.positional?.slice(1).map(givenAsText) ?? [];
    return runBlock(readScript(source, context), args, context);
  };
}
