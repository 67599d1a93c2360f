// The subcommands that only print.
import { basename } from "@std/path";
import type { Target } from "../../effects/effect.ts";
import { hasSecretName } from "../../secrets/files.ts";
import { first } from "../../effects/secrets/stored.ts";
import type { Sources } from "../../shell/output.ts";
import type { Run } from "../../shell/program.ts";
import { literal, textsOf, type Word } from "../../shell/word.ts";
import { currentBranch } from "../../workspace/repository.ts";
import { pathspecTargets, repositoryOf } from "./pathspecs.ts";
import { gitSubcommand } from "./subcommand.ts";

/** `REVISION:PATH`, or `:PATH` for the index. */
const FILE_IN_COMMIT = /^[^-].*:.|^:./;

export function printedBranch({ invocation }: Run<never>, sources: Sources): string | undefined {
  const repository = repositoryOf(invocation, sources);
  return repository && currentBranch(sources.workspace.disk, repository);
}

/** The files that `pathspecs` reach, of which only those in `state` are meant. */
function filesIn(
  pathspecs: readonly Word[],
  state: Target["state"],
  { invocation }: Run<never>,
  sources: Sources,
): Target[] {
  const given = pathspecs.length > 0 ? pathspecs : [literal(".")];
  return pathspecTargets(given, invocation, sources).map((target) => ({
    ...target,
    named: false,
    state,
    select: (path, isFolder) =>
      !isFolder && !path.includes("/.git/") && (target.select?.(path, isFolder) ?? true),
  }));
}

export const listFiles = gitSubcommand({
  names: "ls-files",
  options: "o|others m|modified d|deleted i|ignored x|exclude= X|exclude-from= exclude-standard",
  noHiddenWrites: true,
  lists(run, sources) {
    const { options } = run;
    const others = options.has("others");
    const isListed: Target["state"] = ({ ignored, untracked, unstaged }) => {
      if (ignored) return others && (options.has("ignored") || !options.has("exclude-standard"));
      if (untracked) return others && !options.has("ignored");
      return options.has("modified") ? unstaged : !options.has("others", "deleted", "ignored");
    };
    return filesIn(options.operands, isListed, run, sources);
  },
  examples: {
    "git ls-files -m | xargs rm": "delete-work",
    "git ls-files -d | xargs git restore": "pass",
  },
});

export const diff = gitSubcommand({
  names: "diff",
  options: "R cached|staged name-only diff-filter= no-index output=",
  abbreviates: false,
  noHiddenWrites: (options) => !options.has("output"),
  lists(run, sources) {
    const { options } = run;
    if (!options.has("name-only")) return undefined;
    const filter = options.value("diff-filter")?.text;
    const isListed: Target["state"] = ({ untracked, ignored, conflicted }) =>
      !untracked && !ignored && filter !== "D" && (filter !== "U" || conflicted);
    return filesIn(options.operands.slice(options.dashes ?? Infinity), isListed, run, sources);
  },
  printsSecret: ({ invocation, options }, flow) =>
    options.has("no-index")
      ? first(options.operands, (word) => flow.inFile(word, invocation))
      : undefined,
  examples: { "git diff --no-index .env.example .env": "secret-read" },
});

export const show = gitSubcommand({
  names: "show cat-file",
  noHiddenWrites: true,
  printsOldVersion: ({ operands }) => operands.some(({ text }) => FILE_IN_COMMIT.test(text)),
  printsSecret({ options: { operands } }) {
    const blob = textsOf(operands).filter((text) => text.includes(":"))
      .find((text) => hasSecretName(text.replace(/^.*:/, "")));
    return blob === undefined ? undefined : { what: `the secrets in ${basename(blob)}` };
  },
  examples: {
    "git show main:.env": "secret-read",
    "git show HEAD:README.md > README.md": "discard-changes",
  },
});

export const revParse = gitSubcommand({
  names: "rev-parse symbolic-ref",
  noHiddenWrites: true,
  prints(run, sources) {
    const repository = repositoryOf(run.invocation, sources);
    switch (textsOf(run.args).join(" ")) {
      case "--show-toplevel":
        return repository?.root;
      case "--git-dir":
      case "--absolute-git-dir":
        return repository?.gitDir;
      case "--git-common-dir":
        return repository?.commonDir;
      case "--abbrev-ref HEAD":
      case "--short HEAD":
        return run.subcommand === "symbolic-ref" || run.args[0]!.text === "--abbrev-ref"
          ? printedBranch(run, sources)
          : undefined;
    }
  },
  examples: { 'rm -r "$(git rev-parse --show-toplevel)/build"': "pass" },
});

export const credential = gitSubcommand({
  names: "credential credential-store credential-cache credential-osxkeychain credential-manager",
  printsCredential: [/(^| )(fill|get)$/],
  examples: { "git credential fill < notes.txt": "secret-read" },
});

export const otherQueries = gitSubcommand({
  names: `status log blame grep shortlog describe rev-list merge-base ls-tree ls-remote for-each-ref
    show-ref check-ignore check-attr cherry count-objects diff-tree diff-index diff-files name-rev
    range-diff fsck var help version fetch remote update-index`,
  noHiddenWrites: true,
});
