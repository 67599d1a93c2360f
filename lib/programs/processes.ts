// Programs that list or end processes, or stop the machine.
import type { Processes } from "../effects/effect.ts";
import { ENVIRONMENT } from "../effects/secrets/outputs.ts";
import { listedProcesses } from "../effects/processes.ts";
import { patternMatcher } from "../effects/search.ts";
import type { OptionName } from "../shell/options.ts";
import type { Sources } from "../shell/output.ts";
import type { Run } from "../shell/program.ts";
import { literal, textsOf, type Word } from "../shell/word.ts";
import { type Declaration, program } from "./declaration.ts";

const EVERY_PROCESS: Processes = { kind: "all" };
const MACHINE = { verb: "shut down or restart", what: "the machine" };

const PGREP_OPTIONS = `f|full x|exact i|ignore-case v|inverse n|newest o|oldest c|count signal=
  u|euid= U|uid= G|group= P|parent= g|pgroup= s|session= t|terminal= F|pidfile= d|delimiter=
  O|older= r|runstates= cgroup= ns= nslist= q|queue h|help V|version`;

/** `-9` and `-KILL` as the long option, so that a signal's letters are not read as switches. */
function withNamedSignal(args: readonly Word[]): Word[] {
  return args.map((word) =>
    /^-(\d+|(SIG)?[A-Z]{3,}\d?|kill|term)$/.test(word.text)
      ? literal(`--signal=${word.text.slice(1)}`)
      : word
  );
}

function named(names: readonly Word[]): Processes {
  return { kind: "named", matches: (name) => textsOf(names).includes(name) };
}

function matching(patterns: readonly Word[], ignoresCase: boolean): Processes | undefined {
  const matches = patternMatcher({ patterns, ignoresCase });
  return matches && { kind: "named", matches };
}

function pickedByPgrep({ options }: Run<OptionName<typeof PGREP_OPTIONS>>): Processes | undefined {
  const picksOneJob = options.has("newest", "oldest", "pidfile", "cgroup", "ns") ||
    options.has("parent", "pgroup", "session", "terminal");
  if (picksOneJob || options.value("signal")?.text === "0") return undefined;
  const [pattern] = options.operands;
  if (!pattern) return options.has("euid", "uid", "group") ? EVERY_PROCESS : undefined;
  if (options.has("inverse")) return EVERY_PROCESS;
  if (!pattern.known) return undefined;
  // A whole command line has the program's folder before its name, and a space after it.
  const name = pattern.text.replace(/^(\/usr(\/local)?)?\/bin\/| $/g, "");
  return matching([literal(options.has("exact") ? `^(${name})$` : name)], options.has("i"));
}

function killed(run: Run<never>, sources: Sources): Processes[] {
  const { args, invocation: { span } } = run;
  const texts = textsOf(args);
  if (/^(-0|-[sn] 0|-[lL]|--list)( |$)/.test(texts.slice(0, 2).join(" "))) return [];
  // In first place, `-1` is the hang-up signal.
  if (texts.includes("-1", 1)) return [EVERY_PROCESS];
  // The shell's reader knows only that `$PPID` is some number.
  const spelled = span ? sources.line.source.slice(span.pos, span.end) : "";
  if (/\s"?\$\{?PPID\}?"?(\s|$)/.test(spelled)) return [{ kind: "parent" }];
  return listedProcesses(run, sources);
}

/** BSD's form has its letters first, with no dash. */
function withDash(args: readonly Word[]): readonly Word[] {
  const [first, ...rest] = args;
  return first && /^[a-z]+$/i.test(first.text) ? [literal(`-${first.text}`), ...rest] : args;
}

export const PROCESSES: readonly Declaration[] = [
  program({
    names: "ps",
    options: "A|e a x u U|User= user= C= p|q|pid= ppid= g|s|sid= t|tty= o|O|format= sort=",
    normalize: withDash,
    noHiddenWrites: true,
    // BSD's `e`, with no dash, adds each process's variables. So does macOS's `-E`.
    printsSecret: ({ invocation: { args: [letters], place } }) =>
      place === "here" && /^([a-z]*e|-[a-zA]*E)[a-z]*$/.test(letters?.text ?? "")
        ? ENVIRONMENT
        : undefined,
    listsProcesses({ options }) {
      if (options.has("C")) return named(options.values("C"));
      const isWide = options.has("A", "a", "x", "u", "User", "user");
      return isWide && !options.has("pid", "ppid", "sid", "tty") ? EVERY_PROCESS : undefined;
    },
    examples: {
      "ps aux | grep node | grep -v grep | awk '{print $2}' | xargs kill -9": "process-kill",
      "ps -ef | awk '/[p]ython/ {print $2}' | xargs -r kill": "process-kill",
      "ps auxeww": "secret-read",
      "ps -ef": "pass",
      "kill $(ps -u dev -o pid=)": "process-kill",
      "kill $(ps -C node -o pid=)": "process-kill",
      "ps aux | grep node | grep vite | awk '{print $2}' | xargs kill": "pass",
      "ps aux | awk '$3 > 90 {print $2}' | xargs kill": "pass",
      "kill $(ps -o pid= --ppid 4242)": "pass",
    },
  }),
  program({
    names: "pgrep",
    options: PGREP_OPTIONS,
    noHiddenWrites: true,
    listsProcesses: pickedByPgrep,
    examples: {
      "pgrep node | xargs kill": "process-kill",
      "kill -9 $(pgrep -f node)": "process-kill",
      "for p in $(pgrep python); do kill $p; done": "process-kill",
      "pgrep node | while read -r p; do kill $p; done": "process-kill",
      "kill $(pgrep -f 'node server.js')": "pass",
      "kill $(pgrep node | head -1)": "pass",
      "pgrep node": "pass",
    },
  }),
  program({
    names: "pidof",
    options: "s o= S|d=",
    noHiddenWrites: true,
    listsProcesses: ({ options }) => options.has("s") ? undefined : named(options.operands),
    examples: { "kill $(pidof java)": "process-kill", "kill $(pidof shop-api)": "pass" },
  }),
  program({
    names: "kill",
    rawArguments: true,
    noHiddenWrites: true,
    kills: killed,
    examples: {
      "kill -s KILL -- -1": "process-kill",
      "kill -9 $PPID": "process-kill",
      "kill -1 4242": "pass",
      "kill -0 $PPID": "pass",
      "kill -- -4242": "pass",
      "lsof -ti :3000 | xargs kill -9": "pass",
    },
  }),
  program({
    names: "pkill",
    options: PGREP_OPTIONS,
    normalize: withNamedSignal,
    noHiddenWrites: true,
    kills: (run) => [pickedByPgrep(run) ?? []].flat(),
    examples: {
      "pkill -9 -f python": "process-kill",
      "pkill -KILL -u dev": "process-kill",
      "pkill -f 'vite|node'": "process-kill",
      "pkill -f /usr/bin/python3": "process-kill",
      "pkill -f .": "process-kill",
      "pkill -f claude": "process-kill",
      "pkill -TERM -P 4242 node": "pass",
      "pkill -f 'python manage.py runserver'": "pass",
      "pkill -f 'node.*vite'": "pass",
      "pkill nodemon": "pass",
      "pkill -0 node": "pass",
      "docker run --rm node pkill node": "pass",
    },
  }),
  program({
    names: "killall",
    // On BSD and macOS, `-m` is for a pattern, and `-d` and a lone `-s` only show.
    options:
      `s|signal= u|user= m|r|regexp I|ignore-case o|older-than= y|younger-than= j= t= c= d l|list
      V|version`,
    normalize: withNamedSignal,
    idleWith: ["list", "d"],
    noHiddenWrites: true,
    kills({ options }) {
      if (options.value("signal")?.text === "0" || options.has("t")) return [];
      const names = [...options.operands, ...options.values("c")];
      if (names.length === 0) return options.has("user") ? [EVERY_PROCESS] : [];
      if (!options.has("regexp")) return [named(names)];
      return [matching(names, options.has("ignore-case")) ?? []].flat();
    },
    examples: {
      "killall -9 node": "process-kill",
      "killall 'Google Chrome'": "process-kill",
      "killall -u dev": "process-kill",
      "killall -r '^pyth'": "process-kill",
      "killall Dock": "pass",
    },
  }),
  program({
    names: "killall5",
    kills: () => [EVERY_PROCESS],
    examples: { "killall5 -9": "process-kill" },
  }),
  program({
    names: "shutdown",
    // To the others `-h` asks for help, and to this one for a halt.
    options: "h|halt c k show",
    idleWith: ["c", "k", "show"],
    halts: [{ ...MACHINE, except: /^\/+[a?]/ }],
    examples: { "sudo shutdown -h now": "process-kill", "shutdown -c": "pass" },
  }),
  program({
    names: "reboot halt poweroff",
    options: "w|wtmp-only",
    halts: [{ ...MACHINE, unless: ["wtmp-only"] }],
    examples: { "ssh web sudo reboot": "process-kill", "reboot --help": "pass" },
  }),
  program({
    names: "init telinit",
    halts: [{ ...MACHINE, operands: /^[016]$/ }],
    examples: { "sudo init 0": "process-kill" },
  }),
  program({
    names: "systemctl loginctl launchctl",
    options: "H|host= M|machine= s|signal=",
    halts: [
      { ...MACHINE, operands: /^(poweroff|(soft-)?reboot|halt|kexec|rescue|emergency)( |$)/ },
      {
        verb: "end",
        what: "every process of a login session",
        operands: /^(terminate|kill)-(user|session|seat) |^bootout (gui|user)\/[^/ ]+$/,
      },
    ],
    examples: {
      "systemctl reboot": "process-kill",
      "loginctl terminate-user dev": "process-kill",
      "launchctl bootout gui/501": "process-kill",
      "launchctl bootout gui/501/com.example.shop": "pass",
      "systemctl restart shop": "pass",
    },
  }),
];
