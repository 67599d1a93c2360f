import { HOSTS } from "../hosts/mod.ts";

/** A part of the manual that belongs to no one command. Code is between backticks. */
export interface Topic {
  readonly title: string;
  readonly introduction?: string;
  readonly columns: readonly [string, string];
  readonly rows: Readonly<Record<string, string>>;
}

const HOST_VARIABLES = HOSTS.flatMap((host) => host.wiring().user.movedBy?.variable ?? [])
  .map((variable) => `\`${variable}\``).join(", ");

/** Printed after the commands, in both `magus man` and docs/cli.md. */
export const TOPICS: readonly Topic[] = [{
  title: "Input",
  introduction:
    "`magus shell` gives one verdict however the input arrives. Empty input passes. Input that is not UTF-8 text, and an envelope that names no event, tool or session, are unreadable. More than 16 MiB of input, 1 MiB of command or 64 levels of nesting is refused.",
  columns: ["Form", "How it is read"],
  rows: {
    "One argument": "A command, exactly as typed. Put `--` before one that starts with a dash.",
    "Text on stdin": "A command or a whole script. A byte order mark and CRLF are allowed.",
    "An envelope":
      "Any host's JSON event, known by opening with `{` and then `\"` or `}`. Its folder picks the workspace, and flags win over its fields.",
    "A path": "With `--path`, a file about to be written. With `--observe`, one that was read.",
  },
}, {
  title: "Verdicts",
  introduction:
    "A verdict goes to stdout: `pass` or `deny [rule]: message` as text, the decision alone with `-o name`, or these fields with `-o json`. When piped input is refused, the reason also goes to stderr, unless that is a terminal.",
  columns: ["Field", "Meaning"],
  rows: {
    "`schema_version`": "Always 1.",
    "`decision`": "`pass`, `advise`, `ask` or `deny`. Without `--renders-ask`, an ask is a deny.",
    "`rule`": "The rule that decided. Absent on a pass, and when the input could not be judged.",
    "`reason`": "Why, for a deny or an ask. A deny that is repeated in a session is one line.",
    "`context`": "The advice, for an advise.",
    "`next`": 'The better commands, as `[{"run": "..."}]`, when there are any.',
    "`ref`": "On a deny, what `magus allow` takes; on a pass, the grant that cleared the call.",
    "`lease`": "The lease that the call was graded as.",
    "`lease_from`": "What named that lease: `flag`, `agent`, `marker` or `baggage`.",
    "`updated_command`": "With `--rewrites-input`, the allowed line with its stdin closed.",
  },
}, {
  title: "Exit status",
  introduction:
    "A wrapper around `magus shell` should block on 2 and on nothing else. `magus hook` answers as its host requires.",
  columns: ["Code", "Meaning"],
  rows: {
    "0": "Success, a pass or an advise. `--observe` never blocks, even on unreadable input.",
    "1": "A command that checks something, such as `magus doctor`, found a fault. Never a verdict.",
    "2": "A deny or an ask; also unreadable or oversized input, misuse, and an internal error.",
  },
}, {
  title: "Error codes",
  columns: ["Code", "Meaning"],
  rows: {
    "`MGS3024`":
      "A hook did not name its host: `magus hook`, or `magus shell --transport`, ran without `--agent-name`. A reply meant for one host can let a call through on another, so nothing is judged or recorded: a guard call is denied, and an observing one only says so on stderr. Run `magus agent harness apply`, or add the flag to a hook written by hand.",
  },
}, {
  title: "Environment",
  columns: ["Variable", "Effect"],
  rows: {
    "`MAGUS_STATE_DIR`":
      "Where the trail, the ledger and the said-once markers are kept. The default is `magus/` in git's common directory, or `.magus/` with no git.",
    "`BAGGAGE`":
      "A W3C baggage list. Its `magus.lease` member names the lease when nothing else does.",
    "`NO_COLOR`":
      "When not empty, turns colour off, as `TERM=dumb` does. Only a terminal gets colour.",
    "`HOME`, `TMPDIR`": "The home and temporary folders that a command's paths are judged against.",
    [HOST_VARIABLES]: "Where each host keeps the user's own settings.",
    "`PATH`": "Where git is found. Without git, what magus cannot show to be harmless is stopped.",
  },
}];
