import { basename, dirname } from "@std/path";
import { ancestry, isBeneath } from "../../base/paths.ts";
import { counted, firstNames } from "../../base/text.ts";
import type { VcsStep } from "../../effects/effect.ts";
import { isSecretFile } from "../../effects/secrets/files.ts";
import { reaches } from "../../effects/targets.ts";
import { generatedFile } from "../../project/generated.ts";
import { lockFileNamed } from "../../project/lock_files.ts";
import { quote } from "../../shell/quote.ts";
import type { Repository } from "../../workspace/repository.ts";
import { status } from "../../workspace/status.ts";
import type { Call } from "../call.ts";
import type { Finding, Rule } from "../rule.ts";
import { gitOn } from "./git_paths.ts";
import { isTyped } from "./typed.ts";

const MAX_OPERANDS = 30;

/** Past this many, files are not opened to look for a header. */
const MAX_EXAMINED = 2000;

const ADVICE = "Name the paths that belong in the commit.";

function isSweeping({ step, whole, targets, by }: VcsStep): boolean {
  return step === "stage" && isTyped(by) &&
    (whole || targets.some(({ shown, select }) => !select && /^(\.\/?|\*)$/.test(shown)));
}

/** Why a changed path has no place in an ordinary commit. `changed` has every changed file's name. */
function objection(call: Call, path: string, changed: ReadonlySet<string>): string | undefined {
  if (isSecretFile(call.workspace.disk, path)) return "secret";
  // A lock file belongs with the change to its manifest.
  if (changed.has(lockFileNamed(basename(path))?.manifest ?? "")) return undefined;
  return generatedFile(call.workspace, call.policy, path) && "generated";
}

/** A short enough list, by naming folders that hold nothing which is left out. */
function shortened(paths: string[], omitted: readonly string[], top: string): string[] | undefined {
  const mixed = new Set(omitted.flatMap(ancestry));
  const depth = (path: string): number => path.split("/").length;
  let level = paths.reduce((deepest, path) => Math.max(deepest, depth(path)), 0);
  for (; paths.length > MAX_OPERANDS && level > depth(top); level--) {
    const lifted = paths.map((path) => {
      const folder = dirname(path);
      return depth(path) === level && isBeneath(folder, top) && !mixed.has(folder) ? folder : path;
    });
    paths = [...new Set(lifted)];
  }
  return paths.length <= MAX_OPERANDS ? paths : undefined;
}

async function listed(call: Call, step: VcsStep, repository: Repository): Promise<Finding> {
  const { workspace } = call;
  const entries = await status(workspace, repository) ?? [];
  const swept = entries.filter(({ path, unstaged, untracked }) =>
    (unstaged || untracked && step.takes.untracked) &&
    step.targets.some((target) => reaches(target, true, path))
  ).map(({ path }) => path);
  if (swept.length === 0) return { message: `This stages every change. ${ADVICE}`, once: "" };

  const changed = new Set(entries.map(({ path }) => basename(path)));
  const objections = new Map(swept.flatMap((path, index) => {
    const isSkipped = index >= MAX_EXAMINED && !isSecretFile(workspace.disk, path);
    const why = isSkipped ? undefined : objection(call, path, changed);
    return why ? [[path, why] as const] : [];
  }));
  const kept = swept.filter((path) => !objections.has(path));
  const omitted = [...objections].sort(([, a], [, b]) => b.localeCompare(a))
    .map(([path, why]) => `${workspace.shown(path)} (${why})`);
  const operands = shortened(kept, [...objections.keys()], repository.root);
  const add = step.takes.untracked ? ["add"] : ["add", "-u"];
  const command = operands?.length
    ? gitOn(workspace, repository, operands === kept ? ["add"] : add, operands)
    : gitOn(workspace, repository, ["status", "--short"], []).slice(0, -1);
  const names = omitted.length > 0
    ? `, including ${firstNames(omitted)}`
    : ` (${firstNames(kept.map((path) => workspace.shown(path)))})`;
  return {
    message: `This stages ${counted(swept.length, "path")}${names}. ${ADVICE}`,
    next: [quote(command)],
    once: omitted.join("\0"),
  };
}

export const stageAll: Rule = {
  name: "stage-all",
  decision: "advise",
  summary: "Staging the whole tree at once.",
  why:
    "`git add -A` sweeps whatever else is lying in the tree into a commit about one thing. The `git add` that is suggested leaves out secrets and generated files. Said once per session, and again when what it leaves out changes.",
  when: { effects: ["vcs"] },
  check(call) {
    const step = call.effectsOf("vcs").find(isSweeping);
    if (step?.repository) return listed(call, step, step.repository);
    return step && { message: `This stages every change. ${ADVICE}`, once: "" };
  },
  examples: {
    catches: ["git add -A", "git add .", "git add -u", "git add --all && git commit -m wip"],
    passes: ["git add src/app.ts", "git add -A src", "git add --dry-run -A"],
  },
};
