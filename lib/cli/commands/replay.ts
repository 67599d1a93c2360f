import { decode, writeAll } from "../../base/bytes.ts";
import { InputError, messageOf } from "../../base/errors.ts";
import { counted, excerpt, printable } from "../../base/text.ts";
import { type Replayed, replayLines, replayTrail } from "../../replay.ts";
import { DECISIONS } from "../../verdict.ts";
import { type Command, outputFlag } from "../command.ts";
import { paintDecision, print, printError, readStdin, table } from "../terminal.ts";

const LINES_PER_WRITE = 500;
const STOPS_SHOWN = 20;

/** Deno opens these by name only with every permission, the network's included. */
const STDIN_NAMES = ["-", "/dev/stdin", "/dev/fd/0", "/proc/self/fd/0"];

function readFile(path: string): string {
  try {
    return STDIN_NAMES.includes(path) ? readStdin() : decode(Deno.readFileSync(path));
  } catch (error) {
    const cause = error instanceof Error && error.name === "NotCapable"
      ? "magus opens only pipes under /dev, /proc and /sys. Give the file on stdin, with `-`"
      : messageOf(error).replace(/ \(os error.*/s, "");
    throw new InputError(`Cannot read ${excerpt(path)}: ${cause}`);
  }
}

async function printVerdicts(results: AsyncIterable<Replayed>): Promise<number> {
  let pending: string[] = [];
  let unreadable = 0;
  for await (const { line, input, verdict, isUnreadable } of results) {
    if (isUnreadable) unreadable++;
    if (pending.push(JSON.stringify({ ...verdict, line, input })) < LINES_PER_WRITE) continue;
    print(printable(pending.join("\n")));
    pending = [];
  }
  if (pending.length > 0) print(printable(pending.join("\n")));
  return unreadable;
}

async function printSummary(results: AsyncIterable<Replayed>): Promise<number> {
  const showsProgress = Deno.stderr.isTerminal();
  const counts = new Map<string, number>();
  const [stopped, unreadable]: [string[][], string[]] = [[], []];
  let total = 0;
  for await (
    const { line, input, verdict: { decision, rule = "-", reason }, isUnreadable } of results
  ) {
    if (++total % LINES_PER_WRITE === 0 && showsProgress) {
      writeAll(Deno.stderr, `\r${total} judged`);
    }
    const key = `${decision} ${isUnreadable ? "(unreadable)" : rule}`;
    counts.set(key, (counts.get(key) ?? 0) + 1);
    if (isUnreadable) unreadable.push(`magus: line ${line}: ${reason}`);
    else if (reason) stopped.push([String(line), paintDecision(decision), rule, excerpt(input)]);
  }
  if (showsProgress) writeAll(Deno.stderr, "\r\x1b[K");

  const rank = (key: string): number => DECISIONS.findIndex((decision) => key.startsWith(decision));
  const rows = [...counts].sort(([a, many], [b, more]) => rank(b) - rank(a) || more - many)
    .map(([key, count]) => [paintDecision(key.split(" ")[0]!), key.split(" ")[1]!, String(count)]);
  print(`Judged ${counted(total, "call")}; ${stopped.length} would be stopped.`);
  if (total > 0) print(`\n${table([["DECISION", "RULE", "CALLS"], ...rows])}`);
  if (stopped.length > 0) {
    print(`\n${table([["LINE", "DECISION", "RULE", "INPUT"], ...stopped.slice(0, STOPS_SHOWN)])}`);
  }
  if (stopped.length > STOPS_SHOWN) {
    print(`and ${stopped.length - STOPS_SHOWN} more, which -o json lists.`);
  }
  unreadable.slice(0, STOPS_SHOWN).forEach(printError);
  return unreadable.length;
}

export const commands: Command[] = [{
  name: "replay",
  summary: "Judge recorded calls under today's policy, and record nothing",
  operands: "[file]",
  details:
    'The file has one JSON value a line: a host\'s envelope, {"command": "..."} with an optional "cwd" and "session_id", or an event from `magus log -o jsonl`. With `-` it is stdin, and with none it is the trail.\n\nCalls are judged against the tree as it is now, and an ask stays an ask. The exit code is 2 when a line could not be read, and 0 whatever the verdicts are.',
  flags: [outputFlag("text", "json")],
  examples: ["magus replay", "magus replay commands.jsonl -o json"],
  async run(args) {
    const [file] = args.operands;
    const results = file === undefined
      ? replayTrail(Deno.cwd())
      : replayLines(readFile(file), Deno.cwd());
    const unreadable = await (args.value("output") === "json" ? printVerdicts : printSummary)(
      results,
    );
    return unreadable > 0 ? 2 : 0;
  },
}];
