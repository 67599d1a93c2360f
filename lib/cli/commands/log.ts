import { type Activity, activityOf } from "../../activity/events.ts";
import { localTime, ruleCounts, type SessionSummary, summaryOf } from "../../activity/summary.ts";
import { guardedWorkspaces } from "../../activity/workspaces.ts";
import { parseMoment } from "../../base/duration.ts";
import { counted, excerpt } from "../../base/text.ts";
import { EVENT_KINDS } from "../../state/trail.ts";
import { DECISIONS } from "../../verdict.ts";
import { Workspace } from "../../workspace/workspace.ts";
import { misuse } from "../arguments.ts";
import { type Arguments, type Command, type Flag, outputFlag } from "../command.ts";
import { paintDecision, print, printError, printJson, table } from "../terminal.ts";

const ROWS_SHOWN = 50;
const RULES_SHOWN = 3;

/** Each filter, and the field of an event that must equal one of its values. */
const FILTERS: readonly (Flag & { field: keyof Activity })[] = [
  {
    field: "decision",
    name: "decision",
    value: "decision",
    choices: [...DECISIONS, "observed"],
    help: "Only events with this decision",
  },
  { field: "rule", name: "rule", value: "name", help: "Only events that this rule decided" },
  { field: "ref", name: "ref", value: "ref", help: "Only the stops and grants with this ref" },
  {
    field: "kind",
    name: "kind",
    value: "kind",
    choices: EVENT_KINDS.filter((kind) => kind !== "ran"),
    help: "Only this kind of event",
  },
  { field: "host", name: "agent-name", value: "host", help: "Only calls from this host" },
  { field: "session", name: "session", value: "id", help: "Only calls from this session" },
  { field: "agent", name: "agent", value: "id", help: "Only calls from this subagent" },
  { field: "lease", name: "lease", value: "id", help: "Only calls graded as this lease" },
];

/** In milliseconds since 1970. */
interface Range {
  readonly since: number;
  readonly until: number;
}

function rangeOf(args: Arguments): Range {
  const [since, until] = [args.value("since"), args.value("until")];
  return {
    since: since ? parseMoment(since, "since", "start") : 0,
    until: until ? parseMoment(until, "until", "end") : Infinity,
  };
}

/** The newest `limit` events that are asked for, or with 0 all of them, oldest first. */
function selected(
  workspace: Workspace,
  args: Arguments,
  { since, until }: Range,
  limit: number,
): Activity[] {
  const filters = FILTERS.filter(({ name }) => args.has(name));
  const text = args.value("grep") ?? "";
  const events: Activity[] = [];
  for (const event of activityOf(workspace)) {
    const time = Date.parse(event.time);
    const isWanted = time >= since && time <= until && event.input.includes(text) &&
      filters.every(({ name, field }) => args.values(name).includes(String(event[field])));
    if (isWanted && events.push(event) === limit) break;
  }
  return events.reverse();
}

function cell(value: string | undefined, length: number): string {
  return excerpt(value ?? "-", length);
}

/** `place` gives the last column but one, which only a list of several workspaces has. */
function eventTable(events: readonly Activity[], place?: (path: string) => string): string {
  const rows = events.map((
    { time, decision, ran, rule, ref, host, session, kind, cwd, input, writes },
  ) => [
    localTime(time),
    paintDecision(decision) + (ran ? ", ran" : ""),
    cell(rule, 40),
    cell(ref, 12),
    cell(host, 20),
    cell(session, 12),
    kind,
    ...place ? [cell(place(cwd), 40)] : [],
    cell(input, 120) + (writes && writes.length > 1 ? ` (+${writes.length - 1} more)` : ""),
  ]);
  const where = place ? ["WHERE"] : [];
  return table([
    ["TIME", "DECISION", "RULE", "REF", "HOST", "SESSION", "KIND", ...where, "INPUT"],
    ...rows,
  ]);
}

function rulesText(rules: SessionSummary["rules"]): string {
  return rules.slice(0, RULES_SHOWN).map(({ rule, count }) => `${cell(rule, 40)} ${count}`).join(
    ", ",
  );
}

function summaryTable(
  sessions: readonly SessionSummary[],
  events: readonly Activity[],
  place?: (path: string) => string,
): string {
  const rows = sessions.map((each, index) => [
    each.day === sessions[index - 1]?.day ? "" : each.day,
    ...place ? [cell(place(each.workspace), 40)] : [],
    cell(each.host, 20),
    cell(each.session, 12),
    ...[each.calls, each.stops, each.files_changed, each.undos].map(String),
    rulesText(each.rules),
  ]);
  const headings = [
    "DAY",
    ...place ? ["WHERE"] : [],
    "HOST",
    "SESSION",
    "CALLS",
    "STOPS",
    "FILES",
    "UNDOS",
    "TOP RULES",
  ];
  const total = (field: "calls" | "stops" | "undos", noun: string): string =>
    counted(sessions.reduce((sum, each) => sum + each[field], 0), noun);
  const rules = rulesText(ruleCounts(events));
  const totals = [total("calls", "call"), total("stops", "stop"), total("undos", "undo")].join(
    ", ",
  );
  return `${table([headings, ...rows])}\n\n${totals}.${rules && ` Most frequent: ${rules}.`}`;
}

function limitOf(args: Arguments): number {
  const isTable = args.value("output") === "text" && !args.has("summary");
  const limit = args.value("limit") ?? String(isTable ? ROWS_SHOWN : 0);
  if (/^\d+$/.test(limit)) return Number(limit);
  throw misuse(log, `--limit is "${excerpt(limit, 40)}", and must be a whole number`);
}

function printRows(format: string | undefined, rows: readonly object[], text: () => string): void {
  if (format === "json") printJson(rows);
  else if (rows.length === 0) printError("No events.");
  else if (format === "jsonl") rows.forEach(printJson);
  else print(text());
}

const log: Command = {
  name: "log",
  summary: "List the activity trail, oldest first, or sum it up",
  details:
    "The trail is shared by a repository's worktrees and keeps the newest 10,000 events. Credentials are masked before they are kept, and files' contents are left out. A stop keeps its ref and, unless it is of an MCP call, its reason, and an ask says `ran` once its host has reported that the call ran. A time is a duration back from now, such as 30m or 2d, or a local date with an optional time, such as 2027-01-31 or 2027-01-31T09:30.",
  flags: [
    {
      name: "summary",
      help: "For each day and session: calls, stops, files changed, undos and rules",
    },
    { name: "all", help: "Every workspace that you have guarded, and not just this one" },
    ...FILTERS.map((flag) => ({ ...flag, repeats: true })),
    { name: "since", value: "time", help: "Only events from this time on" },
    {
      name: "until",
      value: "time",
      help: "Only events up to this time, or to the end of this day",
    },
    { name: "grep", value: "text", help: "Only events whose command or path holds this text" },
    {
      name: "limit",
      short: "n",
      value: "count",
      help:
        `Only the newest events; 0 means all. The default is ${ROWS_SHOWN} for the table and all otherwise`,
    },
    outputFlag("text", "json", "jsonl"),
  ],
  examples: [
    "magus log --decision deny --since 1d",
    "magus log --summary --all",
    "magus log -o json",
  ],
  run(args) {
    const [format, limit, range] = [args.value("output"), limitOf(args), rangeOf(args)];
    const here = new Workspace(Deno.cwd());
    const found = (args.has("all") ? guardedWorkspaces(here) : [here])
      .map((workspace) => ({ workspace, events: selected(workspace, args, range, limit) }));
    const events = found.flatMap(({ events }) => events)
      .sort((a, b) => Date.parse(a.time) - Date.parse(b.time)).slice(-limit);
    const place = args.has("all") ? (path: string): string => here.shown(path) : undefined;
    if (!args.has("summary")) {
      printRows(format, events, () => eventTable(events, place));
      return 0;
    }
    const sessions = found.flatMap(({ workspace, events }) => summaryOf(workspace, events, range))
      .sort((a, b) => Date.parse(a.day) - Date.parse(b.day));
    printRows(format, sessions, () => summaryTable(sessions, events, place));
    return 0;
  },
};

export const commands = [log];
