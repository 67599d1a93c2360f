import { tableOf } from "../../../base/text.ts";
import type { Invocation } from "../../../shell/invocation.ts";
import { Options } from "../../../shell/options.ts";
import { textsOf } from "../../../shell/word.ts";
import { commandOf, isUnfed, type Wait, without } from "./wait.ts";

/** `text` is the arguments, each with a space on both sides. */
type Check = (invocation: Invocation, text: string) => Wait | undefined;

const NEVER_ENDS = "keeps running until someone stops it.";
const OPENS_EDITOR = "opens an editor and waits for a person.";

/** A program that never ends when given `flag`, and does its work once without it. */
function watches(flag: RegExp, when = /^/): Check {
  return (invocation, text) =>
    when.test(text) && textsOf(invocation.args).some((arg) => flag.test(arg))
      ? { why: NEVER_ENDS, instead: without(invocation, flag) }
      : undefined;
}

/** A program that asks before it does what `when` matches, unless it is given `-y`. */
function confirms(when: RegExp): Check {
  return (invocation, text) =>
    when.test(text) && isUnfed(invocation) &&
      !/ (-[a-z]{0,4}[ys][a-z]{0,4}|-qq|--(yes|assume-yes|assumeyes|dry-run|simulate)) /.test(text)
      ? {
        why: "stops to ask a question.",
        instead: commandOf(invocation.name, ...invocation.args, "-y"),
      }
      : undefined;
}

function either(...checks: Check[]): Check {
  return (invocation, text) => checks.map((check) => check(invocation, text)).find(Boolean);
}

const logsIn: Check = (invocation, text) =>
  /^ (auth )?(login|adduser) $/.test(text) && isUnfed(invocation)
    ? { why: "waits for a person to sign in. Ask the user to run it." }
    : undefined;

const edits = (when: RegExp): Check => (invocation, text) =>
  when.test(text) && !/EDITOR$/.test(invocation.env?.name ?? "")
    ? { why: OPENS_EDITOR }
    : undefined;

const watchesScript = watches(/^--watch(All)?$/, /^ (run|test) /);

const checkOf = tableOf<Check>(() => ({
  "vi vim nvim view nano pico emacs micro hx": (invocation, text) =>
    / (-[eE]s?|--headless|--?batch|--script) |(\+|-c |[|:])(wq|qa?|x)!? /.test(text) ||
      !isUnfed(invocation)
      ? undefined
      : { why: `${OPENS_EDITOR} Use an edit tool.` },
  "less more most": (invocation) => {
    if (invocation.stdout.destination !== "terminal") return undefined;
    const files = invocation.args.filter(({ text }) => !/^[-+]/.test(text));
    return {
      why: "waits for a key when it has a terminal. Leave the pager out.",
      instead: files.length > 0 ? commandOf("cat", ...files) : undefined,
    };
  },
  "top htop btop": (_, text) =>
    / -\w*[nl]/.test(text) ? undefined : { why: NEVER_ENDS, instead: "ps aux" },
  watch: ({ args }, text) => {
    const { operands } = new Options(args, "n|interval=", { leading: true });
    if (/ (-[geq]|--(chgexit|errexit|equexit)) /.test(text)) return undefined;
    const isScript = operands.length === 1 && operands[0]!.known;
    return { why: NEVER_ENDS, instead: isScript ? operands[0]!.text : commandOf(...operands) };
  },
  tail: (invocation, text) => {
    const options = new Options(invocation.args, "f|F|follow=? n|lines= c|bytes=");
    if (!options.has("follow") || text.includes(" --pid") || options.operands.length === 0) return;
    const lines = options.value("lines") ?? "50";
    return { why: NEVER_ENDS, instead: commandOf("tail", "-n", lines, ...options.operands) };
  },
  journalctl: watches(/^(-f|--follow)$/),
  "docker podman docker-compose": (invocation, text) => {
    const at = invocation.args.findIndex(({ text }) => text === "logs");
    const args = invocation.args.filter(({ text }, index) =>
      at < 0 || index < at || !/^(-f|--follow)$/.test(text)
    );
    return args.length < invocation.args.length && !/ (exec|run) /.test(text)
      ? { why: NEVER_ENDS, instead: commandOf(invocation.name, ...args) }
      : logsIn(invocation, text);
  },
  kubectl: either(
    watches(/^(-f|--follow)$/, / logs /),
    watches(/^(-w|--watch)$/, / get /),
    edits(/^ edit /),
  ),
  "tsc rollup webpack mocha": watches(/^(-w|--watch)$/),
  jest: watches(/^--watch(All)?$/),
  "deno bun": watches(/^--watch$/, /^ (test|check|lint|fmt) /),
  vitest: ({ args }, text) => {
    if (!/^ (watch|dev) | (-w|--watch) /.test(text)) return undefined;
    const rest = args.filter(({ text }) => !/^(watch|dev|run|-w|--watch)$/.test(text));
    return { why: NEVER_ENDS, instead: commandOf("vitest", "run", ...rest) };
  },
  cargo: (_, text) => text.startsWith(" watch ") ? { why: NEVER_ENDS } : undefined,
  crontab: edits(/ -e /),
  "visudo sudoedit": edits(/^(?!.* -c)/),
  "npm yarn": either(watchesScript, logsIn, confirms(/^ init $/)),
  pnpm: either(watchesScript, logsIn),
  gh: logsIn,
  "apt apt-get dnf yum conda mamba": confirms(/^ (\S+ )?(install|upgrade|create) /),
  "pip pip3": confirms(/^ uninstall /),
}));

export function programWait(invocation: Invocation): Wait | undefined {
  const check = checkOf(invocation.program);
  if (!check) return undefined;
  const text = ["", ...textsOf(invocation.args), ""].join(" ");
  return / --(help|version) /.test(text) ? undefined : check(invocation, text);
}
