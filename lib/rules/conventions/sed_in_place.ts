import { readingOf } from "../../effects/readers.ts";
import type { Invocation } from "../../shell/invocation.ts";
import { pathOf } from "../../shell/output.ts";
import { quote } from "../../shell/quote.ts";
import { textsOf } from "../../shell/word.ts";
import type { Call } from "../call.ts";
import type { Rule } from "../rule.ts";
import { runIn, typedInvocations } from "./typed.ts";

const SUFFIX = ".bak";

/** A longer command, said back, would drown the advice. */
const MAX_SUGGESTION = 300;

function lacksSuffix(invocation: Invocation): boolean {
  // `gsed` is GNU's wherever it runs.
  if (invocation.program !== "sed" || invocation.name.text.endsWith("gsed")) return false;
  const options = readingOf(invocation)?.options;
  return options?.has("in-place") === true && !options.value("in-place");
}

function portable({ workspace }: Call, sed: Invocation): string | undefined {
  if (sed.via || sed.loop || sed.args.some(({ known, glob }) => !known || glob)) return undefined;
  const at = sed.args.findIndex(({ text }) => /^(-[nErsuz]*i|--in-place)$/.test(text));
  if (at < 0) return undefined;
  // BSD's way to ask for no backup is an empty word of its own.
  const args = sed.args.filter(({ text }, index) => index !== at + 1 || text !== "");
  const files = readingOf({ ...sed, args })?.files ?? [];
  const isTaken = files.some((file) => workspace.disk.exists(pathOf(file, sed.cwd) + SUFFIX));
  if (files.length === 0 || isTaken || sed.cwd === undefined) return undefined;
  const texts = textsOf(args).with(at, args[at]!.text.replace("--in-place", "-i") + SUFFIX);
  const backups = textsOf(files).map((file) => file + SUFFIX);
  const command = `${quote(["sed", ...texts])} && ${quote(["rm", "--", ...backups])}`;
  return command.length <= MAX_SUGGESTION ? runIn(workspace, sed.cwd, command) : undefined;
}

export const sedInPlace: Rule = {
  name: "sed-in-place",
  decision: "advise",
  summary: "`sed -i` in a form that only GNU or only BSD accepts.",
  why:
    "On macOS `sed -i` takes the script for a backup suffix, and on Linux `sed -i ''` takes the empty word for the script. Only an attached suffix works on both. Said once per session.",
  when: { programs: "sed" },
  check(call) {
    const sed = typedInvocations(call).find(lacksSuffix);
    const command = sed && portable(call, sed);
    return sed && {
      message:
        "`sed -i` differs between GNU and BSD, and says nothing when no line matches. Use an edit tool, or `-i.bak`, which both accept.",
      next: command ? [command] : undefined,
      once: "",
    };
  },
  examples: {
    catches: ["sed -i 's/app/shop/' src/app.ts", "sed -i '' -e 's/app/shop/' src/app.ts"],
    passes: ["sed -i.bak 's/app/shop/' src/app.ts", "sed -n 1,20p src/app.ts"],
  },
};
