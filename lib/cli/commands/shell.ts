import { explain } from "../../base/errors.ts";
import { guard } from "../../guard.ts";
import { looksLikeEnvelope, parseEnvelope, readEnvelope } from "../../hosts/envelope.ts";
import type { ToolKind } from "../../hosts/host.ts";
import { UNNAMED_HOST } from "../../hosts/naming.ts";
import type { Action, Request } from "../../request.ts";
import { PASS, refusal, stops, type Verdict, verdictText } from "../../verdict.ts";
import { misuse } from "../arguments.ts";
import { CALLER_FLAGS, withCallerFlags } from "../caller_flags.ts";
import { type Arguments, type Command, outputFlag } from "../command.ts";
import { paintDecision, print, printError, printJson, readCall } from "../terminal.ts";

function plainAction(input: string, args: Arguments): Action {
  const path = input.replace(/\r?\n$/, "");
  if (args.has("observe")) return { kind: "read", path };
  if (args.has("path")) {
    const paths = args.operands.length > 0 ? [path] : input.split(/\r?\n/).filter(Boolean);
    return { kind: "write", writes: paths.map((path) => ({ path, how: "replace" })) };
  }
  // Text saved on Windows means the same commands; an argument is taken exactly as typed.
  return {
    kind: "command",
    command: args.operands.length > 0 ? input : path.replaceAll("\r\n", "\n"),
  };
}

/** With `--observe`, whatever an envelope names was only reached. */
function observed(action: Action): Action {
  if (action.kind === "write") return { kind: "read", path: action.writes[0]!.path };
  if (action.kind === "command") return { kind: "read", path: action.command };
  if (action.kind === "search") return { kind: "read", path: action.paths[0]! };
  return action.kind === "spawn" ? { kind: "none" } : action;
}

/** What the flags say that an unknown tool does to its path. */
function assumedKind(args: Arguments): ToolKind | undefined {
  if (args.has("observe")) return "read";
  return args.has("path") ? "edit" : undefined;
}

function requestFrom(input: string, args: Arguments): Request {
  // Here --agent-name is only a label, so the envelope is read by its shape alone.
  const envelope = looksLikeEnvelope(input)
    ? readEnvelope(parseEnvelope(input), Deno.cwd(), { assumed: assumedKind(args) })
    : undefined;
  const action = envelope?.action ?? plainAction(input, args);
  const caller = withCallerFlags(envelope?.caller ?? {}, args);
  return {
    action: args.has("observe") ? observed(action) : action,
    phase: args.has("observe") && action.kind !== "spawn" ? "before" : envelope?.phase ?? "before",
    cwd: envelope?.cwd ?? Deno.cwd(),
    caller,
    observes: args.has("observe"),
    abilities: {
      rendersAsk: args.has("renders-ask"),
      observesSkillLoads: args.has("observes-skill-loads"),
      stdin: args.has("rewrites-input") ? "rewrites-all" : undefined,
    },
    hooked: args.operands.length === 0 || envelope !== undefined ||
      Boolean(caller.host ?? caller.session),
  };
}

function show(verdict: Verdict, format: string | undefined): void {
  if (format === "json") return printJson(verdict);
  const text = format === "name" ? verdict.decision : verdictText(verdict);
  print(paintDecision(verdict.decision) + text.slice(verdict.decision.length));
}

/** A call that could not be judged is denied, but one that only observes never blocks. */
function fail(reason: string, args: Arguments): number {
  const verdict = args.has("observe") ? PASS : refusal(reason);
  const repeatsOnScreen = verdict !== PASS && args.value("output") === "text" &&
    Deno.stdout.isTerminal();
  show(verdict, args.value("output"));
  if (!repeatsOnScreen || !Deno.stderr.isTerminal()) printError(reason);
  return verdict === PASS ? 0 : 2;
}

async function run(args: Arguments): Promise<number> {
  const isPiped = args.operands.length === 0;
  if (isPiped && Deno.stdin.isTerminal()) {
    throw misuse(shell, "Give the command as one quoted argument, or pipe it in");
  }
  let verdict: Verdict;
  try {
    const input = args.operands[0] ?? readCall();
    if (args.has("transport") && !args.has("agent-name")) return fail(UNNAMED_HOST, args);
    verdict = input.trim() === "" ? PASS : await guard(requestFrom(input, args));
  } catch (error) {
    return fail(explain(error), args);
  }
  show(verdict, args.value("output"));
  if (!stops(verdict.decision)) return 0;
  // Some hosts run a call whose hook exits 2 with nothing on stderr.
  if (isPiped && !Deno.stderr.isTerminal()) printError(verdictText(verdict));
  return 2;
}

const shell: Command = {
  name: "shell",
  summary: "Judge a shell command, or a path about to be written",
  operands: "[command]",
  details:
    "Give the command as one quoted argument, or pipe it in as text or as any host's JSON envelope. Nothing is run.\n\nThe exit code is 0 for pass and advise, and 2 for deny, ask, unreadable input and misuse. Empty input passes.",
  flags: [
    { name: "path", help: "Judge the input as a path that an edit is about to write" },
    {
      name: "observe",
      help: "Record the input as a path that the agent reached, and judge nothing",
    },
    outputFlag("text", "json", "name"),
    {
      name: "renders-ask",
      help: "This wiring can put an ask to a person; without it an ask is returned as a deny",
    },
    {
      name: "rewrites-input",
      help:
        "This wiring can replace the command, so an allowed line comes back with its stdin closed",
    },
    ...CALLER_FLAGS,
  ],
  examples: [
    "magus shell 'git add -A' -o json",
    "magus shell --path README.md",
    "printf '%s' 'go build ./...' | magus shell",
    "printf '%s' 'src/app.ts' | magus shell --observe",
  ],
  run,
};

export const commands = [shell];
