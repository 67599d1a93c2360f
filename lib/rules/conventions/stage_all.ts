import { basename, dirname } from "@std/path";
import { ancestry, isBeneath } from "../../base/paths.ts";
import { counted, firstNames } from "../../base/text.ts";
import type { VcsStep } from "../../effects/effect.ts";
import { isSecretFile } from "../../secrets/files.ts";
import { anyReaches } from "../../effects/targets.ts";
import { generatedFile } from "../../project/generated.ts";
import { lockFileNamed } from "../../project/lock_files.ts";
import { quote } from "../../shell/quote.ts";
import type { Repository } from "../../workspace/repository.ts";
import { status, type StatusEntry } from "../../git/status.ts";
import type { Call } from "../call.ts";
import type { Finding, Rule } from "../rule.ts";
import { gitOn } from "./git_paths.ts";
import { isTyped } from "./typed.ts";

const MAX_OPERANDS = 30;

/** Past this many, files are not opened to look for a header. */
const MAX_EXAMINED = 2000;

const IN_GENERAL: Finding = {
  message: "This stages every change. Name the paths that belong in the commit.",
  once: "",
};

function isSweeping({ step, whole, targets, by }: VcsStep): boolean {
  return step === "stage" && isTyped(by) &&
    (whole || targets.some(({ shown, select }) => !select && /^(\.\/?|\*)$/.test(shown)));
}

/** Why each of some changed paths has no place in an ordinary commit. */
function objectionsTo(
  { workspace, policy }: Call,
  swept: readonly StatusEntry[],
  all: readonly StatusEntry[],
): Map<string, string> {
  const changed = new Set(all.map(({ path }) => basename(path)));
  const objections = new Map<string, string>();
  for (const [index, { path, folder, untracked, conflicted }] of swept.entries()) {
    // A merge needs all its conflicts staged, and a lock file goes with its manifest.
    const belongs = conflicted || changed.has(lockFileNamed(basename(path))?.manifest ?? "");
    if (isSecretFile(workspace.disk, path)) objections.set(path, "secret");
    else if (folder && untracked) objections.set(path, "nested repository");
    else if (!belongs && index < MAX_EXAMINED && generatedFile(workspace, policy, path)) {
      objections.set(path, "generated");
    }
  }
  return objections;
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
    anyReaches(step.targets, path)
  );
  if (swept.length === 0) return IN_GENERAL;

  const objections = objectionsTo(call, swept, entries);
  const kept = swept.map(({ path }) => path).filter((path) => !objections.has(path));
  // Sorted so that a secret is among the first few names.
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
    message: `This stages ${
      counted(swept.length, "path")
    }${names}. Name those that belong in the commit.`,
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
    return step && IN_GENERAL;
  },
  examples: {
    catches: ["git add -A", "git add .", "git add -u", "git add --all && git commit -m wip"],
    passes: ["git add src/app.ts", "git add -A src", "git add --dry-run -A"],
  },
};
