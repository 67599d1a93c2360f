// Programs whose whole job is to run another.
import { ENVIRONMENT } from "../effects/secrets/outputs.ts";
import type { Walk } from "../shell/context.ts";
import type { Launch } from "../shell/launch.ts";
import { parseOptions } from "../shell/options.ts";
import type { Run } from "../shell/program.ts";
import { literal, type Word } from "../shell/word.ts";
import { wrapperLaunches } from "../shell/wrapper.ts";
import { type Declaration, program } from "./declaration.ts";
import { commandOf, NEVER_ENDS } from "./waiting.ts";

const SU_OPTIONS = `- c|session-command|command= s|shell= g|group= G|supp-group=
  w|whitelist-environment= u|user=`;

/** What follows `-S TEXT` belongs to the command in the text, and is no option of env's. */
function withSplitStringLast(args: readonly Word[]): readonly Word[] {
  const at = args.findIndex(({ text }) => /^(-[iv]*S|--split-string)/.test(text));
  if (at < 0 || !args.slice(0, at).every(({ text }) => text.startsWith("-"))) return args;
  const isAttached = !/^(-[iv]*S|--split-string)$/.test(args[at]!.text);
  return args.toSpliced(at + (isAttached ? 1 : 2), 0, literal("--"));
}

/** Laravel Sail runs a tool in the container that has the project, and gives the rest to Compose. */
function sailLaunches({ args }: Run<never>, walk: Walk): Launch[] {
  const [first, ...rest] = args;
  if (!first) return [];
  if (/^(art|a|debug)$/.test(first.text)) return [{ argv: [literal("artisan"), ...rest] }];
  if (/^(run|bin)$/.test(first.text)) return [{ argv: rest }];
  const declared: Declaration | undefined = walk.registry(first.text);
  const isTool = declared?.interpreted || declared?.launches || declared?.queries ||
    declared?.wraps?.packaged;
  return [{ argv: isTool ? args : [literal("docker"), literal("compose"), ...args] }];
}

export const WRAPPERS: readonly Declaration[] = [
  program({
    names: "env",
    aliases: "genv",
    options: "u|unset= C|chdir= S|split-string= a|argv0= P= -|i|ignore-environment 0|null",
    abbreviates: true,
    normalize: withSplitStringLast,
    noHiddenWrites: true,
    wraps: {
      assigns: true,
      folder: "chdir",
      script: "split-string",
      variable: "unset",
      clearsVariables: ["ignore-environment"],
    },
    printsSecret: ({ invocation, options }) =>
      invocation.place !== "throwaway" && !options.has("ignore-environment")
        ? ENVIRONMENT
        : undefined,
    examples: {
      "env -C src A=1 rm app.ts": "delete-work",
      "env -S 'git clean' -fd": "whole-tree",
      env: "secret-read",
      "env -i": "pass",
    },
  }),
  program({
    names: "sudo sudo-rs run0",
    options:
      `u|user= g|group= h|host= p|prompt= C|close-from= D|chdir= R|chroot= r|role= t|type= a= c=
      T|command-timeout= U|other-user= preserve-env=? i|login s|shell l|list v|validate V|version e|edit K`,
    abbreviates: true,
    idleWith: ["list", "validate", "edit", "K"],
    switchesUser: true,
    wraps: { assigns: true, folder: "chdir", opensShell: ["login", "shell"] },
    examples: { "sudo -u app rm -r src": "delete-work", "sudo -l rm -r src": "pass" },
  }),
  program({
    names: "doas",
    options: "u= a= C= L s",
    idleWith: ["C", "L"],
    switchesUser: true,
    wraps: { opensShell: ["s"] },
    examples: { "doas -u app rm -r src": "delete-work" },
  }),
  program({
    names: "su runuser",
    options: SU_OPTIONS,
    abbreviates: true,
    switchesUser: true,
    launches({ options, args }, { line: { holes } }) {
      if (!options.has("user")) {
        return wrapperLaunches({ skips: 1, opensShell: true, script: "command" }, options, holes);
      }
      return [{ argv: parseOptions(args, SU_OPTIONS, { leading: true }).operands }];
    },
    examples: {
      "su - app -c 'rm -r src'": "delete-work",
      "runuser -u app rm -r src": "delete-work",
    },
  }),
  program({
    names: "timeout",
    aliases: "gtimeout",
    options: "k|kill-after= s|signal=",
    abbreviates: true,
    limitsTime: true,
    wraps: { skips: 1 },
    examples: { "timeout -k 5 10 rm -r src": "delete-work" },
  }),
  program({
    names: `nohup setsid unbuffer chronic busybox toybox winpty valgrind catchsegv eatmydata`,
    wraps: {},
    examples: { "nohup rm -r src": "delete-work" },
  }),
  program({ names: "time", options: "f|format= o|output=", abbreviates: true, wraps: {} }),
  program({ names: "nice", options: "n|adjustment=", abbreviates: true, wraps: {} }),
  program({
    names: "ionice",
    options: "c|class= n|classdata= p|pid= P|pgid= u|uid=",
    abbreviates: true,
    idleWith: ["pid", "pgid", "uid"],
    wraps: {},
  }),
  program({
    names: "chrt taskset",
    options: "p|pid T|sched-runtime= P|sched-period= D|sched-deadline=",
    abbreviates: true,
    idleWith: ["pid"],
    wraps: { skips: 1 },
    examples: { "taskset -c 0 rm -r src": "delete-work" },
  }),
  program({
    names: "stdbuf",
    options: "i|input= o|output= e|error=",
    abbreviates: true,
    wraps: {},
  }),
  program({ names: "caffeinate", options: "t= w=", wraps: {} }),
  program({ names: "proxychains proxychains4", options: "f=", wraps: {} }),
  program({ names: "torsocks", options: "u|user= p|pass= a|address= P|port=", wraps: {} }),
  program({ names: "fakeroot", options: "l|lib= f|faked= i= s= b|fd-base=", wraps: {} }),
  program({ names: "pkexec", options: "u|user=", switchesUser: true, wraps: {} }),
  program({ names: "gosu su-exec", switchesUser: true, wraps: { skips: 1 } }),
  program({
    names: "setpriv",
    options: "reuid= regid= ruid= rgid= euid= egid= groups= inh-caps= bounding-set=",
    abbreviates: true,
    wraps: {},
  }),
  program({
    names: "nsenter",
    options: "t|target= S|setuid= G|setgid=",
    abbreviates: true,
    wraps: { place: "remote" },
  }),
  program({
    names: "chroot",
    options: "userspec= groups=",
    abbreviates: true,
    wraps: { skips: 1, place: "remote" },
    examples: { "chroot /mnt/system rm -rf /etc": "delete-work" },
  }),
  program({
    names: "unshare",
    options: "w|wd= R|root= S|setuid= G|setgid= map-user= map-group= propagation= setgroups=",
    abbreviates: true,
    wraps: { folder: "wd" },
  }),
  program({
    names: "strace",
    options:
      `o|output= e|trace= p|attach= s|string-limit= u|user= E|env= P|trace-path= a= b= I= S= O=
      U= X= signal= status=`,
    abbreviates: true,
    wraps: {},
  }),
  program({
    names: "ltrace",
    options: "o|output= e= p= s= u= a|align= A= D|debug= F= l|library= n|indent= w|where= x=",
    abbreviates: true,
    wraps: {},
  }),
  program({
    names: "xvfb-run",
    options: "n|server-num= s|server-args= f|auth-file= e|error-file= p|xauth-protocol= w|wait=",
    abbreviates: true,
    wraps: {},
  }),
  program({
    names: "systemd-run",
    options: `working-directory= u|unit= p|property= uid= gid= E|setenv= M|machine= H|host= slice=
      description= nice= on-active= on-calendar=`,
    abbreviates: true,
    wraps: { folder: "working-directory", variable: "setenv" },
  }),
  program({
    names: "flock",
    options: "w|wait|timeout= E|conflict-exit-code= c|command=",
    abbreviates: true,
    wraps: { skips: 1, optionsAgain: true, script: "command" },
    examples: { "flock /tmp/lock -c 'rm -r src'": "delete-work" },
  }),
  program({
    names: "script",
    options: "c|command= I|log-in= O|log-out= B|log-io= T|log-timing= m= E|echo= o=",
    abbreviates: true,
    typesText: true,
    wraps: { skips: 1, optionsAgain: true, script: "command" },
    examples: { "script -qc 'rm -r src' /dev/null": "delete-work" },
  }),
  program({
    names: "watch",
    options: "n|interval= q|equexit= x|exec g|chgexit e|errexit",
    abbreviates: true,
    wraps: { joins: true, verbatim: ["exec"] },
    waits({ options }) {
      if (options.has("chgexit", "errexit", "equexit")) return undefined;
      const { operands } = options;
      const isScript = operands.length === 1 && operands[0]!.known;
      return { why: NEVER_ENDS, instead: isScript ? operands[0]!.text : commandOf(...operands) };
    },
    examples: { "watch -n 5 'rm -r src'": "delete-work", "watch ls": "interactive" },
  }),
  program({
    names: "nix-shell",
    options: "run|command= p|packages I= A|attr= arg== argstr== option== exclude= keep=",
    wraps: { skips: Infinity, optionsAgain: true, script: "command" },
    examples: { "nix-shell -p git --run 'rm -r src'": "delete-work" },
  }),
  program({
    names: "nix",
    subcommands: [program({
      names: "develop shell",
      rawArguments: true,
      launches({ args }) {
        const at = args.findIndex(({ text }) => text === "-c" || text === "--command");
        return at < 0 ? [] : [{ argv: args.slice(at + 1) }];
      },
    })],
    examples: { "nix develop .#ci -c rm -r src": "delete-work" },
  }),
  program({
    names: "direnv",
    subcommands: [
      program({ names: "exec", wraps: { skips: 1 } }),
      program({
        names: "export",
        printsSecret: ({ invocation }, flow) => flow.inFile(literal(".envrc"), invocation),
      }),
    ],
    examples: { "direnv exec . rm -r src": "delete-work", 'eval "$(direnv export bash)"': "pass" },
  }),
  program({
    names: "bundle bundler rbenv asdf",
    subcommands: [program({ names: "exec", options: "gemfile=", wraps: {} })],
    examples: { "bundle exec rake db:drop": "data-destroy" },
  }),
  program({
    names: "sail",
    rawArguments: true,
    launches: sailLaunches,
    examples: {
      "./vendor/bin/sail artisan migrate:fresh": "data-destroy",
      "sail down -v": "data-destroy",
      "sail up -d": "pass",
    },
  }),
  program({ names: "cross-env", npmTool: true, wraps: { assigns: true } }),
  program({
    names: "dotenv",
    options: "e= f= v= c=?",
    npmTool: true,
    wraps: {},
    subcommands: [program({
      names: "list",
      options: "f=",
      printsSecret: ({ invocation, options }, flow) =>
        flow.inFile(options.value("f") ?? literal(".env"), invocation),
    })],
    examples: {
      "dotenv -e .env -- prisma migrate reset": "data-destroy",
      "dotenv list": "secret-read",
    },
  }),
];
