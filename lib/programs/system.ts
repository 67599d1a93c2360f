// The machine itself: its processes, users, packages and schedule.
import { ENVIRONMENT, variableSecret } from "../effects/secrets/outputs.ts";
import { first } from "../effects/secrets/stored.ts";
import { textsOf } from "../shell/word.ts";
import { type Declaration, program } from "./declaration.ts";
import { confirms, NEVER_ENDS, opensEditor, watchesWith } from "./waiting.ts";

export const SYSTEM: readonly Declaration[] = [
  program({ names: "sleep", silent: true, sleeps: true, noHiddenWrites: true }),
  program({
    names:
      `date whoami id uname hostname nproc seq expr ps pgrep lsof ss netstat free uptime arch sw_vers tty
      tput getconf locale yes clear`,
    noHiddenWrites: true,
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
    options: "u= r",
    typesText: true,
    destroys: [{ what: "the user's whole crontab", needs: ["r"] }],
    waits: opensEditor(/(^| )-e( |$)/),
    examples: { "crontab -r": "data-destroy", "crontab -l": "pass" },
  }),
  program({
    names: "visudo sudoedit",
    waits: opensEditor(/^(?!(.* )?-c)/),
    examples: { visudo: "interactive", "visudo -c": "pass" },
  }),
  program({
    names: "userdel",
    options: "r|remove",
    destroys: [{ what: "a user's home folder", operands: /./, needs: ["remove"] }],
    examples: { "userdel -r app": "data-destroy" },
  }),
];
