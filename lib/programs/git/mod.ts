import { Deferred } from "../../base/deferred.ts";
import { type Declaration, program } from "../declaration.ts";
import { GLOBAL_OPTIONS } from "./command.ts";
import { aliasLaunches, helperLaunches } from "./launches.ts";
import {
  credential,
  diff,
  grep,
  listFiles,
  log,
  otherQueries,
  remote,
  revParse,
  show,
} from "./queries.ts";

export const GIT: readonly Declaration[] = [
  program({
    names: "git",
    options: GLOBAL_OPTIONS,
    leading: true,
    separateOptions: true,
    takesText: true,
    subcommands: [otherQueries, log, diff, show, revParse, listFiles, credential, grep, remote],
    moreSubcommands: new Deferred(async () => (await import("./changing.ts")).SUBCOMMANDS),
    launches: aliasLaunches,
    launchesHelpers: helperLaunches,
    examples: {
      "git -C src -c alias.wipe='reset --hard' wipe": "whole-tree",
      "GIT_SSH_COMMAND='rm -r src; ssh' git fetch": "delete-work",
      "GIT_SSH_COMMAND='ssh -o BatchMode=yes' GIT_PAGER=cat git fetch": "pass",
      "GIT_EDITOR='git status' git commit": "pass",
      "git -c core.sshCommand='rm -r src' fetch": "delete-work",
      "git reset --h": "whole-tree",
      "git reset --hard -h": "pass",
      "git --help reset --hard": "pass",
    },
  }),
  program({
    names: "bfg",
    destroys: [{ what: "a repository's history" }],
    examples: { "bfg --delete-files .env": "data-destroy" },
  }),
];
