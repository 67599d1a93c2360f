import type { Caller } from "../request.ts";
import type { Arguments, Flag } from "./command.ts";

/** The flags that say who is calling, each with the field that it sets. */
const FLAGS: readonly (Flag & { field: keyof Caller })[] = [
  {
    field: "host",
    name: "agent-name",
    value: "host",
    help: "The agent host that is calling; required with --transport",
  },
  {
    field: "transport",
    name: "transport",
    value: "form",
    help: "The form of hook that is calling, such as sh",
  },
  {
    field: "session",
    name: "session",
    value: "id",
    help: "The host's session id; notices are said once for each host, transport and session",
  },
  {
    field: "transcript",
    name: "transcript",
    value: "path",
    help: "The host's log of the session, recorded as a pointer and never opened",
  },
  { field: "event", name: "event", value: "name", help: "The host's name for the hook event" },
  {
    field: "agent",
    name: "agent",
    value: "id",
    help: "The calling subagent's id; one whose spawn magus saw is graded under its job",
  },
  {
    field: "lease",
    name: "lease",
    value: "id",
    help:
      "The lease to grade writes against; it outranks the spawn record, the checkout's marker and $BAGGAGE",
  },
];

export const CALLER_FLAGS: readonly Flag[] = [
  ...FLAGS,
  {
    name: "observes-skill-loads",
    help: "This wiring reports skill loads, so a rule may ask for one before a spawn",
  },
];

/** `caller` with each field that a flag gives replaced. */
export function withCallerFlags(caller: Caller, args: Arguments): Caller {
  const given = FLAGS.filter(({ name }) => args.has(name))
    .map(({ name, field }) => [field, args.value(name)]);
  return { ...caller, ...Object.fromEntries(given) };
}
