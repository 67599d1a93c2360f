import { hostNamed } from "../../hosts/naming.ts";
import { linesFrom } from "../../mcp/lines.ts";
import { serve } from "../../mcp/server.ts";
import { misuse } from "../arguments.ts";
import { CALLER_FLAGS, withCallerFlags } from "../caller_flags.ts";
import type { Command } from "../command.ts";
import { print } from "../terminal.ts";

/** The others differ from call to call, and come in each event. */
const SERVER_FLAGS = ["agent-name", "transport", "lease", "observes-skill-loads"];

const mcp: Command = {
  name: "mcp",
  summary: "Answer a host's hooks as a stdio MCP server, with no process for each call",
  details:
    "The host starts and stops it; `magus agent harness apply --resident` sets that up. Its one tool, `hook`, takes the event as its arguments and returns what `magus hook` would print.",
  flags: CALLER_FLAGS.filter(({ name }) => SERVER_FLAGS.includes(name)),
  async run(args) {
    if (Deno.stdin.isTerminal()) throw misuse(mcp, "This server is for a host to start");
    const caller = withCallerFlags({}, args);
    if (caller.host) hostNamed(caller.host);
    const options = { caller, observesSkillLoads: args.has("observes-skill-loads") };
    await serve(linesFrom(Deno.stdin), print, options);
    return 0;
  },
};

export const commands = [mcp];
