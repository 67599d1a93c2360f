import { excerpt } from "../../base/text.ts";
import type { Line } from "../../shell/invocation.ts";
import type { Rule } from "../rule.ts";
import { edited } from "./typed.ts";

type Backticks = Line["backticks"][number];

/** How far back an option that introduces a message is looked for. */
const LOOK_BACK = 24;
const MESSAGE_OPTIONS = [
  /\s-([a-z]*m|[bt])[\s=]+$/i,
  /--(description|notes|comment|subject|text)[\s=]+$/i,
  /\b(body|title|message|msg)[\s=]+$/i,
];

/** What people really put in a message. */
const STAMPS = [
  /^(date|hostname|whoami|uname)( [-+]|$)/,
  /^git (rev-parse|describe|branch --show-current|log .*(format|pretty))/,
  /^(cat|basename) \S/,
];

/** What is run for its output: a usual printer, a version, a pipeline, or a call with a variable. */
const PRINTERS = [
  /^(pwd|id|which|command -v|dirname|realpath|readlink|mktemp|nproc|tty|arch|uuidgen)( |$)/,
  /^(expr|seq|wc|ls|find|echo|printf|head|tail|grep|sed|awk|jq|pgrep|pidof|tput)( |$)/,
  /^(go env|git (config|log|merge-base|ls-files))( |$)/,
  /\s(--version|-[vV]|--prefix)$/,
  /\s\|\s/,
  /\s"?\$[\w{]/,
];

function matchesAny(patterns: readonly RegExp[], text: string): boolean {
  return patterns.some((pattern) => pattern.test(text));
}

/** Whether backticks are Markdown, are meant to run, or could be either. */
function intent(source: string, { substitution, quoted }: Backticks): "prose" | "run" | "unsure" {
  const code = source.slice(substitution.pos + 1, substitution.end - 1).trim();
  const before = source.slice(Math.max(0, quoted.pos - LOOK_BACK), quoted.pos);
  if (matchesAny(STAMPS, code)) return "run";
  const isWhole = quoted.end - quoted.pos === substitution.end - substitution.pos + 2;
  if (matchesAny(MESSAGE_OPTIONS, before)) {
    return isWhole && matchesAny(PRINTERS, code) ? "run" : "prose";
  }
  if (matchesAny(PRINTERS, code)) return "run";
  // A value stands alone, in a path, or after a label; Markdown stands among words.
  const left = source.slice(Math.max(quoted.pos + 1, substitution.pos - 2), substitution.pos);
  const right = source.slice(substitution.end, Math.min(quoted.end - 1, substitution.end + 2));
  const isAmongWords = /[^:=]\s$/.test(left) || /^[.,]?\s\S?/.test(right) && !/[:=]/.test(left);
  return isAmongWords || code === "" ? "prose" : "unsure";
}

function escaped(text: string): string {
  // One that is never closed has run on past the end of its string.
  if (text.length < 2 || !text.endsWith("`")) return `\\${text}`;
  return text.replace(/\\[^]|[`$"]/g, (found) => found.length > 1 ? found : `\\${found}`);
}

export const backtickSubstitution: Rule = {
  name: "backtick-substitution",
  decision: "deny",
  summary: "Markdown backticks inside double quotes, which the shell runs as a command.",
  why:
    "The shell runs what stands between them and puts its output in their place, so the message loses its words and the command may do harm. A plain use for a value, such as `date`, is let through, and one that could be either is only advised on.",
  when: { actions: ["command"] },
  check({ line: { source, backticks }, request: { action } }) {
    // In PowerShell a backtick is the escape character.
    if (backticks.length === 0 || action.kind !== "command" || action.powershell) return;
    const judged = backticks.map((found) => ({ ...found, intent: intent(source, found) }));
    const prose = judged.filter(({ intent }) => intent === "prose");
    // One piece of Markdown shows what the rest of its string is.
    const strings = new Set(prose.map(({ quoted }) => quoted.pos));
    const spans = judged.filter(({ intent, quoted }) =>
      strings.size > 0 ? strings.has(quoted.pos) : intent === "unsure"
    ).map(({ substitution: { pos, end } }) => ({ pos, end, text: source.slice(pos, end) }));
    if (!spans[0]) return;
    return {
      message: `Inside double quotes the shell runs ${
        excerpt(spans[0].text, 60)
      } as a command. Escape backticks that are text, and write $(...) for one that should run.`,
      next: [edited(source, spans.map((span) => ({ ...span, text: escaped(span.text) })))],
      ...strings.size > 0 ? {} : { weight: "notice", once: "" },
    };
  },
  examples: {
    catches: [
      'git commit -m "Rename `parse` to `read`"',
      'gh pr create --title Cart --body "Run `make check` first"',
      'echo "Call `setup` once" >> notes.txt',
    ],
    passes: [
      "git commit -m 'Rename `parse` to `read`'",
      'git commit -m "Rename \\`parse\\`"',
      'echo "Built on `date`"',
      'cd "`git rev-parse --show-toplevel`"',
    ],
  },
};
