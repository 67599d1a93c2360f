import { declarationOf } from "../../programs/declaration.ts";
import type { Invocation, Loop } from "../../shell/invocation.ts";
import { quote } from "../../shell/quote.ts";
import type { Call } from "../call.ts";
import type { Rule } from "../rule.ts";
import { isTimed, isTyped } from "./typed.ts";

const LIMIT_SECONDS = "300";

/** A count, a clock, or input that runs out. */
const BOUND = /\s-(lt|le|gt|ge)\s|\(\(|\bSECONDS\b|^while\s+(IFS=\S*\s+)?read\b/;

function holdsTheLine(sleep: Invocation): boolean {
  return declarationOf(sleep).sleeps === true && isTyped(sleep) && !sleep.background &&
    !isTimed(sleep);
}

function isEndless({ kind, text }: Loop): boolean {
  return kind === "for" ? /^for\s*\(\([^;]*;\s*;/.test(text) : !BOUND.test(text);
}

/** The outermost loop around a `sleep` that nothing brings to an end. */
function endlessLoop(call: Call): Loop | undefined {
  const loops = new Set<Loop>();
  for (const sleep of call.line.invocations.filter(holdsTheLine)) {
    for (let loop = sleep.loop; loop; loop = loop.outer) loops.add(loop);
  }
  return [...loops].findLast(isEndless);
}

function limited({ line: { source }, workspace }: Call, { text }: Loop): string[] | undefined {
  // macOS has no `timeout` of its own.
  const timeout = ["timeout", "gtimeout"].find((name) => workspace.findProgram(name));
  if (!timeout) return undefined;
  // A new shell would not see the line's variables and functions, so those go in with it.
  const part = /\$[\w{!]/.test(text) || source.includes("()") || !source.includes(text)
    ? source
    : text;
  return [source.replace(part, () => quote([timeout, LIMIT_SECONDS, "bash", "-c", part]))];
}

export const busyWait: Rule = {
  name: "busy-wait",
  decision: "advise",
  summary: "A loop that sleeps and tries again, with no limit.",
  why:
    "If what it waits for never happens, the call hangs until the host gives up. Said once per session.",
  when: { declares: ["sleeps"] },
  check(call) {
    const loop = endlessLoop(call);
    return loop && {
      message: "This loop has no limit, so it hangs if what it waits for never happens.",
      next: limited(call, loop),
      once: "",
    };
  },
  examples: {
    catches: [
      "until curl -sf localhost:3000; do sleep 1; done",
      "while true; do gh run list; sleep 30; done",
    ],
    passes: [
      "for try in 1 2 3; do curl -sf localhost:3000 && break; sleep 1; done",
      "timeout 60 sh -c 'until test -f ready; do sleep 1; done'",
      "sleep 5",
    ],
  },
};
