import { parseDuration } from "../../base/duration.ts";
import { excerpt } from "../../base/text.ts";
import { EVENT_KINDS, eventsBackwards, type TrailEvent } from "../../state/trail.ts";
import { DECISIONS } from "../../verdict.ts";
import { Workspace } from "../../workspace/workspace.ts";
import { misuse } from "../arguments.ts";
import { type Arguments, type Command, type Flag, outputFlag } from "../command.ts";
import { paintDecision, print, printError, printJson, table } from "../terminal.ts";

const ROWS_SHOWN = 50;
const HEADINGS = ["TIME", "DECISION", "RULE", "HOST", "SESSION", "KIND", "INPUT"];

/** Each filter, and the field of an event that must equal one of its values. */
const FILTERS: readonly (Flag & { field: keyof TrailEvent })[] = [
  {
    field: "decision",
    name: "decision",
    value: "decision",
    choices: [...DECISIONS, "observed"],
    help: "Only events with this decision",
  },
  { field: "rule", name: "rule", value: "name", help: "Only events that this rule decided" },
  {
    field: "kind",
    name: "kind",
    value: "kind",
    choices: EVENT_KINDS,
    help: "Only this kind of event",
  },
  { field: "host", name: "agent-name", value: "host", help: "Only calls from this host" },
  { field: "session", name: "session", value: "id", help: "Only calls from this session" },
  { field: "agent", name: "agent", value: "id", help: "Only calls from this subagent" },
  { field: "lease", name: "lease", value: "id", help: "Only calls graded as this lease" },
];

function selected(args: Arguments, limit: number): TrailEvent[] {
  const since = args.value("since");
  const earliest = since
    ? new Date(Math.max(0, Date.now() - parseDuration(since, "since"))).toISOString()
    : "";
  const filters = FILTERS.filter(({ name }) => args.has(name));
  const events: TrailEvent[] = [];
  for (const event of eventsBackwards(new Workspace(Deno.cwd()))) {
    const isWanted = filters.every(({ name, field }) =>
      args.values(name).includes(String(event[field]))
    );
    if (
      isWanted && event.time >= earliest && event.input.includes(args.value("grep") ?? "") &&
      events.push(event) === limit
    ) break;
  }
  return events.reverse();
}

function row({ time, decision, rule, host, session, kind, input, writes }: TrailEvent): string[] {
  const moment = new Date(time);
  const local = new Date(moment.getTime() - moment.getTimezoneOffset() * 60_000).toJSON() ?? "";
  const more = writes && writes.length > 1 ? ` (+${writes.length - 1} more)` : "";
  const cell = (value: unknown, length: number): string => excerpt(String(value ?? "-"), length);
  return [
    local.slice(0, 19).replace("T", " "),
    paintDecision(cell(decision, 10)),
    cell(rule, 40),
    cell(host, 20),
    cell(session, 12),
    cell(kind, 10),
    cell(input, 120) + more,
  ];
}

const log: Command = {
  name: "log",
  summary: "List the activity trail, oldest first",
  details:
    "The trail is shared by a repository's worktrees and keeps the newest 10,000 events. Credentials are masked before they are kept, and files' contents are left out.",
  flags: [
    ...FILTERS.map((flag) => ({ ...flag, repeats: true })),
    { name: "since", value: "duration", help: "Only events this recent, such as 30m or 2d" },
    { name: "grep", value: "text", help: "Only events whose command or path holds this text" },
    {
      name: "limit",
      short: "n",
      value: "count",
      help:
        `Only the newest events; 0 means all. The default is ${ROWS_SHOWN} for the table and all for JSON`,
    },
    outputFlag("text", "json", "jsonl"),
  ],
  examples: ["magus log --decision deny --since 1d", "magus log -o json"],
  run(args) {
    const format = args.value("output");
    const limit = args.value("limit") ?? String(format === "text" ? ROWS_SHOWN : 0);
    if (!/^\d+$/.test(limit)) {
      throw misuse(log, `--limit is "${excerpt(limit, 40)}", and must be a whole number`);
    }
    const events = selected(args, Number(limit));
    if (format === "json") printJson(events);
    else if (events.length === 0) printError("No events.");
    else if (format === "jsonl") events.forEach(printJson);
    else print(table([HEADINGS, ...events.map(row)]));
    return 0;
  },
};

export const commands = [log];
