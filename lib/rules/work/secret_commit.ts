import { firstNames } from "../../base/text.ts";
import type { VcsStep } from "../../effects/effect.ts";
import { pathOf } from "../../shell/output.ts";
import { quote, respell } from "../../shell/quote.ts";
import { runOf } from "../../shell/run.ts";
import { literal } from "../../shell/word.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import type { Call } from "../call.ts";
import { gitOn } from "../conventions/git_paths.ts";
import { operandFor } from "../conventions/typed.ts";
import type { Finding, Rule } from "../rule.ts";
import type { StagedFile } from "./staging.ts";
import { whereText } from "./wording.ts";

/** The quoted pathspec that leaves a file out. */
function exclusionOf(name: string): string {
  return /^[\w.][\w./-]*$/.test(name) ? `':!${name}'` : quote([`:(exclude,literal)${name}`]);
}

/** A `git add` of all that `step` takes from the disk, but for `paths`. */
function addWithout(step: VcsStep, paths: string[], workspace: Workspace): string | undefined {
  const { by } = step;
  const { options, args, globals } = runOf(by);
  if (by.cwd !== workspace.cwd || globals?.has("C")) return undefined;
  const left = options.operands.filter((word) => paths.includes(pathOf(word, by.cwd) ?? ""));
  if (left.length > 0 && left.length === options.operands.length) return undefined;
  const exclusions = paths.filter((path) => !left.some((word) => pathOf(word, by.cwd) === path))
    .map((path) => exclusionOf(operandFor(workspace, path)));
  const given = step.step === "stage" ? args : [literal("-u"), ...options.operands];
  const everything = options.operands.length === 0 ? [":/"] : [];
  const add = respell([
    ...["git", "add"].map(literal),
    ...given.filter((word) => !left.includes(word)),
    ...everything.map(literal),
  ]);
  return add && [add, ...exclusions].join(" ");
}

/** The command that leaves these files out: it unstages them, and stages the rest. */
function leavingOut(files: readonly StagedFile[], last: VcsStep, workspace: Workspace): string[] {
  const staged = files.filter((file) => file.staged).map(({ path }) => path);
  const unstage = last.repository && staged.length > 0 &&
    quote(gitOn(workspace, last.repository, ["reset", "-q"], staged));
  const taken = files.filter(({ takenBy }) => takenBy);
  const add = taken[0] && addWithout(taken[0].takenBy!, taken.map(({ path }) => path), workspace);
  const commands = [unstage, add].filter(Boolean);
  return commands.length > 0 ? [commands.join(" && ")] : [];
}

async function findingOn(last: VcsStep, call: Call): Promise<Finding | undefined> {
  const { stagedSecrets } = await import("./staged_secrets.ts");
  const secrets = await stagedSecrets(last, call);
  if (secrets.length === 0) return undefined;
  const files = secrets.map(({ file }) => file);
  const verb = files.some(({ commit }) => commit) ? "commit" : "stage";
  const what = firstNames(secrets.map(({ what }) => what));
  return {
    message: `${whereText(last.by, call.workspace)} would ${verb} ${what}. ` +
      "Leave that out. A secret belongs in a file that git ignores, or in the environment.",
    next: leavingOut(files, last, call.workspace),
  };
}

export const secretCommit: Rule = {
  name: "secret-commit",
  decision: "deny",
  summary: "Staging or committing a secrets file, a copy of one, or a new credential.",
  why:
    "Once it is pushed, a secret can only be revoked. Placeholders, tests and their fixtures, and what is already in the last commit pass.",
  when: { effects: ["vcs"] },
  async check(call) {
    const steps = call.effectsOf("vcs").filter(({ step, by }) =>
      (step === "stage" || step === "commit") && by.place === "here"
    );
    const lastByRepository = new Map(steps.map((step) => [step.repository?.root, step]));
    const findings = [...lastByRepository.values()].map((last) => findingOn(last, call));
    return (await Promise.all(findings)).find(Boolean);
  },
  examples: {
    catches: [
      "git add -f .env",
      "cp .env settings.txt && git add settings.txt",
      "echo API_KEY=k3y >> .env.production && git add -A && git commit -m wip",
    ],
    passes: ["git add .env.example", "git commit -am wip"],
  },
};
