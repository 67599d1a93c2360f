// The machine itself: its processes, users, packages and schedule.
import { ENVIRONMENT, variableSecret } from "../effects/secrets/outputs.ts";
import { first } from "../effects/secrets/stored.ts";
import { upstreamOf } from "../effects/upstream.ts";
import { inputNamed, type Sources } from "../shell/output.ts";
import type { Run } from "../shell/program.ts";
import { runOf } from "../shell/run.ts";
import { textsOf } from "../shell/word.ts";
import { type Declaration, program } from "./declaration.ts";
import { confirms, NEVER_ENDS, opensEditor, watchesWith } from "./waiting.ts";

/** How many commands back the old table may have been saved. */
const NEARBY = 100;

/** Whether crontab is given a new table that is not made from the old one. */
function dropsOldTable({ invocation, options }: Run<"l" | "e">, sources: Sources): boolean {
  const [file] = options.operands;
  const input = file ? inputNamed(file, invocation) : invocation.stdin;
  if (options.has("l", "e") || input.kind === "inherited" || input.kind === "closed") return false;
  // A file may have been filled in several steps, or be a copy that is kept.
  const earlier = input.kind === "file"
    ? sources.line.invocations.slice(Math.max(invocation.index - NEARBY, 0), invocation.index)
      .filter(({ stdout }) => stdout.destination !== "terminal")
    : upstreamOf(input, sources);
  return !earlier.some((each) =>
    each.declaration === invocation.declaration && runOf(each).options.has("l")
  );
}

export const SYSTEM: readonly Declaration[] = [
  program({ names: "sleep", silent: true, sleeps: true, noHiddenWrites: true }),
  program({
    names: `date whoami id uname hostname nproc seq expr lsof ss netstat free uptime sw_vers tty
      tput getconf locale clear`,
    noHiddenWrites: true,
  }),
  program({
    names: "yes",
    noHiddenWrites: true,
    prints: ({ args }) => `${args.length > 0 ? textsOf(args).join(" ") : "y"}\n`,
  }),
  program({ names: "man whereis whatis apropos tldr help", noHiddenWrites: true, takesText: true }),
  program({
    names: "printenv",
    noHiddenWrites: true,
    printsSecret({ invocation, options: { operands } }) {
      if (invocation.place === "throwaway") return undefined;
      return operands.length === 0 ? ENVIRONMENT : first(textsOf(operands), variableSecret);
    },
    examples: { "printenv API_TOKEN": "secret-read", "printenv PATH": "pass" },
  }),
  program({
    names: "top htop btop",
    options: "n l",
    noHiddenWrites: true,
    waits: ({ options }) =>
      options.has("n", "l") ? undefined : { why: NEVER_ENDS, instead: "ps aux" },
    examples: { top: "interactive", "top -bn1": "pass" },
  }),
  program({
    names: "journalctl",
    noHiddenWrites: true,
    waits: watchesWith("-f --follow"),
    examples: { "journalctl -u shop -f": "interactive" },
  }),
  program({
    names: "apt apt-get dnf yum",
    waits: confirms(/^(\S+ )?(install|upgrade|create)( |$)/),
    examples: { "apt-get install jq": "interactive", "apt-get install -y jq": "pass" },
  }),
  program({
    names: "crontab",
    options: "u= r l e n|T",
    typesText: true,
    destroys: [{ what: "the user's whole crontab", needs: ["r"] }, {
      verb: "replace",
      what: "the user's whole crontab",
      unless: ["T"],
      when: dropsOldTable,
    }],
    waits: opensEditor(/(^| )-e( |$)/),
    examples: {
      "crontab -r": "data-destroy",
      "crontab jobs.txt": "data-destroy",
      "crontab -l; echo '@daily a' | crontab": "data-destroy",
      "crontab -l | grep -v old | crontab -": "pass",
      "crontab -l > /tmp/c; echo '@daily a' >> /tmp/c; crontab /tmp/c": "pass",
      "crontab -l": "pass",
    },
  }),
  program({
    names: "visudo sudoedit",
    waits: opensEditor(/^(?!(.* )?-c)/),
    examples: { visudo: "interactive", "visudo -c": "pass" },
  }),
  program({
    names: "userdel deluser",
    options: "r|remove-home|remove-all-files|remove",
    destroys: [{ what: "a user's home folder", operands: /./, needs: ["remove"] }],
    examples: { "userdel -r app": "data-destroy" },
  }),
];
