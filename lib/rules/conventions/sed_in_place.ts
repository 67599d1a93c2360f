import { currentOs } from "../../base/platform.ts";
import { sedInPlace as inPlaceEdit } from "../../programs/text.ts";
import type { Invocation } from "../../shell/invocation.ts";
import { respell } from "../../shell/quote.ts";
import { runOf } from "../../shell/run.ts";
import { literal, type Word } from "../../shell/word.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import type { Rule } from "../rule.ts";
import { runIn, typedInvocations } from "./typed.ts";

type Dialect = "GNU" | "BSD";

const BARE_FLAG = /^(-[nErsuz]*i|--in-place)$/;
/** A longer command, said back, would drown the advice. */
const MAX_SUGGESTION = 300;

const MISREADS: Record<Dialect, string> = {
  GNU: "reads the word after `-i` as a script or a file. A backup suffix has to be attached.",
  BSD: "reads the word after `-i` as a backup suffix. Give it `''` for none.",
};

/** The one dialect that reads this `sed -i` as it is meant; nothing when both do. */
function dialectOf(sed: Invocation): Dialect | undefined {
  const run = runOf(sed);
  const edit = inPlaceEdit(run);
  if (!edit || run.options.value("in-place")) return undefined;
  return edit.suffix ? "BSD" : "GNU";
}

/** macOS has BSD's sed, unless its user has put GNU's before it. `gsed` is GNU's anywhere. */
function installedDialect({ name }: Invocation, workspace: Workspace): Dialect {
  if (currentOs() !== "darwin" || name.text.endsWith("gsed")) return "GNU";
  const path = name.text.includes("/") ? name.text : workspace.findProgram("sed");
  return path === undefined || path === "/usr/bin/sed" ? "BSD" : "GNU";
}

function argumentsFor(dialect: Dialect, { args }: Invocation): Word[] | undefined {
  const at = args.findIndex(({ text }) => BARE_FLAG.test(text));
  const [flag, next] = [args[at]?.text.replace("--in-place", "-i"), args[at + 1]];
  if (!flag || !next) return undefined;
  return dialect === "GNU"
    ? args.toSpliced(at, 2, literal(flag + next.text))
    : args.toSpliced(at, 1, literal(flag), literal(""));
}

export const sedInPlace: Rule = {
  name: "sed-in-place",
  decision: "advise",
  summary: "`sed -i` in a form that this machine's sed misreads.",
  why:
    "On macOS `sed -i` takes the script for a backup suffix, and on Linux `sed -i ''` takes the empty word for the script. A line that has both forms is taken to choose between them. Said once per session.",
  when: { programs: ["sed"] },
  check(call) {
    const { workspace } = call;
    const edits = typedInvocations(call).filter((each) =>
      each.program === "sed" && dialectOf(each)
    );
    const [sed] = edits;
    if (!sed || edits.some((each) => dialectOf(each) === installedDialect(each, workspace))) return;
    const installed = installedDialect(sed, workspace);
    const args = sed.via || sed.loop ? undefined : argumentsFor(installed, sed);
    const command = args && respell([sed.name, ...args]);
    const isShort = command !== undefined && command.length <= MAX_SUGGESTION;
    return {
      message: `This machine has ${installed} sed, which ${MISREADS[installed]}`,
      next: isShort ? [runIn(workspace, sed.cwd, command)] : undefined,
      once: "",
    };
  },
  examples: {
    catches: ["gsed -i '' -e 's/app/shop/' src/app.ts", "gsed -i .bak 's/app/shop/' src/app.ts"],
    passes: [
      "gsed -i 's/app/shop/' src/app.ts",
      "sed -i.bak 's/app/shop/' src/app.ts",
      "sed -i '' s/a/b/ README.md || sed -i s/a/b/ README.md",
    ],
  },
};
