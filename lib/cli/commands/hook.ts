import { answerHook } from "../../answer.ts";
import { parseEnvelope } from "../../hosts/envelope.ts";
import { hostNames } from "../../hosts/naming.ts";
import { misuse } from "../arguments.ts";
import { CALLER_FLAGS, withCallerFlags } from "../caller_flags.ts";
import type { Command } from "../command.ts";
import { print, printError, readCall } from "../terminal.ts";

const hook: Command = {
  name: "hook",
  summary: "Answer an agent host's hook event, in that host's dialect",
  details:
    `This is the command that \`magus agent harness apply\` installs. It reads one JSON event on stdin. --agent-name is required, and is one of ${hostNames()}.\n\nA verdict is JSON on stdout, and a pass is silence. A guard event that cannot be judged exits 2 with the reason. Any other event exits 0.`,
  flags: [
    { name: "observe", help: "This hook only watches: judge nothing, and never block" },
    ...CALLER_FLAGS,
  ],
  examples: [
    `echo '{"tool_name":"Bash","tool_input":{"command":"ls"}}' | magus hook --agent-name codex`,
  ],
  async run(args) {
    if (Deno.stdin.isTerminal()) throw misuse(hook, "Pipe in a host's JSON event");
    const { stdout, stderr, exitCode } = await answerHook(() => {
      const input = readCall();
      return input.trim() === "" ? undefined : parseEnvelope(input);
    }, {
      caller: withCallerFlags({}, args),
      observes: args.has("observe"),
      observesSkillLoads: args.has("observes-skill-loads"),
      wiringNotice: async (host, workspace) =>
        (await import("../../harness/wiring_notice.ts")).wiringNotice(host, workspace),
    });
    if (stdout) print(stdout);
    if (stderr) printError(stderr);
    return exitCode;
  },
};

export const commands = [hook];
