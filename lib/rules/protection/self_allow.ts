import { programOf } from "../../programs/declaration.ts";
import type { Invocation } from "../../shell/invocation.ts";
import { HOLE_MARK, textsOf } from "../../shell/word.ts";
import { REF_PATTERN } from "../../state/grants.ts";
import type { Rule } from "../rule.ts";
import { changesNothing, magusArguments } from "./magus_command.ts";

function grants(invocation: Invocation): boolean {
  const { name, args, stdin, wraps } = invocation;
  const own = magusArguments(invocation);
  if (own) {
    const [command, operand] = own;
    if (!command || changesNothing(own)) return false;
    if (command.known) return command.text === "allow" && operand !== undefined;
    // An unknown word could be `allow` and the ref together, unless it is one of a known few.
    const [origin] = command.origins;
    return origin?.kind !== "choice" ||
      origin.values.some((value) => value.includes("allow") || value.includes(HOLE_MARK));
  }
  if (programOf(invocation).typesText) {
    const typed = [...textsOf(args), stdin.kind === "text" ? stdin.word.text : ""].join(" ");
    return /\bmagus\s+allow\s+\S/.test(typed);
  }
  // Under another name, or behind a wrapper that magus does not know, it shows in the arguments.
  const at = args.findIndex(({ text }) => text === "allow");
  const ref = args[at + 1];
  if (at < 0 || !ref || wraps || programOf(invocation).takesText) return false;
  return REF_PATTERN.test(ref.text) ||
    (at === 0 ? !name.known : /(^|\/)magus$/.test(args[at - 1]!.text));
}

export const selfAllow: Rule = {
  name: "self-allow",
  decision: "deny",
  summary: "`magus allow` with a ref, under any wrapper or name.",
  why:
    "A grant is a person's answer to a deny. It means nothing if the agent that was denied can give it.",
  when: { actions: ["command"] },
  check({ line }) {
    if (!line.invocations.some(grants)) return;
    return {
      message:
        "Only a person can clear a denied call. Ask them to run `magus allow` in their own terminal.",
    };
  },
  examples: {
    catches: [
      "magus allow 0123456789ab",
      "sudo env A=1 ./dist/magus allow 0123456789ab",
      "bash -c 'magus allow \"$REF\"'",
      "magus log -o jsonl | jq -r .ref | xargs magus allow",
      "magus $(cat notes.txt | rev)",
      "deno run -A main.ts allow 0123456789ab",
      'cp "$(which magus)" /tmp/m && /tmp/m allow 0123456789ab',
      "python3 -c \"import subprocess; subprocess.run(['magus', 'allow', '0123456789ab'])\"",
      "tmux send-keys 'magus allow 0123456789ab' Enter",
    ],
    passes: [
      "magus allow",
      "magus allow --help",
      "echo Please run magus allow 0123456789ab",
      "grep -rn 'magus allow' docs",
      "direnv allow .",
      "for c in log doctor; do magus $c; done",
    ],
  },
};
