// The subcommands that only print.
import { basename } from "@std/path";
import { asNewName, isOutputFile } from "../../effects/changes.ts";
import type { Change, Target } from "../../effects/effect.ts";
import { targetsOf } from "../../effects/targets.ts";
import { hasSecretName } from "../../secrets/files.ts";
import type { Search } from "../../effects/search.ts";
import type { SecretFlow } from "../../effects/secrets/flow.ts";
import { secretInWalk } from "../../effects/secrets/searches.ts";
import { first, type Secret } from "../../effects/secrets/stored.ts";
import type { Options } from "../../shell/options.ts";
import { pathOf, type Sources } from "../../shell/output.ts";
import type { Run } from "../../shell/program.ts";
import { runOf } from "../../shell/run.ts";
import { literal, textsOf, type Word } from "../../shell/word.ts";
import { currentBranch } from "../../workspace/repository.ts";
import { isGitIgnored } from "../../workspace/ignore_files.ts";
import { trackingOf } from "../../git/tracking.ts";
import type { Declaration } from "../declaration.ts";
import { SHARED_OPTIONS, sharedSearch } from "../search.ts";
import type { GitAnalysis } from "./analysis.ts";
import { gitCommand } from "./command.ts";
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

/** The file that `--output` names, which git opens after its `-C`. */
function outputFile({ by, command, sources }: GitAnalysis, options: Options<"output">): Change[] {
  const where = { cwd: command.cwd, place: by.place };
  return options.values("output").filter(isOutputFile)
    .flatMap((file) => targetsOf(asNewName(file), where, sources, true))
    .map((target) => ({ kind: "change", how: "replace", target, by, recursive: false }));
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
  noHiddenWrites: true,
  analyse: outputFile,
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

export const log = gitSubcommand({
  names: "log shortlog rev-list diff-tree diff-index diff-files range-diff",
  options: "output=",
  abbreviates: false,
  noHiddenWrites: true,
  analyse: outputFile,
});

export const show = gitSubcommand({
  names: "show cat-file",
  options: "output=",
  abbreviates: false,
  analyse: outputFile,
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

export const credential: Declaration = gitSubcommand({
  names: "credential credential-store credential-cache credential-osxkeychain credential-manager",
  printsSecret({ invocation, options: { operands } }, { sources }) {
    // An empty helper switches off all that were set before it.
    const hasHelper = gitCommand(invocation).config.get("credential.helper") !== "";
    const asks = operands.some(({ text }) => text === "fill" || text === "get");
    // Whoever tries a helper out stores a credential of their own first.
    const hasStored = (): boolean =>
      sources.line.invocations.slice(0, invocation.index).map(runOf)
        .some(({ declaration, args }) => declaration === credential && args[0]?.text === "approve");
    return asks && hasHelper && !hasStored() ? { what: "a credential from `git`" } : undefined;
  },
  examples: {
    "git credential fill < notes.txt": "secret-read",
    "git -c credential.helper= credential fill < notes.txt": "pass",
  },
});

export const grep = gitSubcommand({
  names: "grep",
  options: `${SHARED_OPTIONS} name-only|files-with-matches L|files-without-match E|extended-regexp
    P|perl-regexp h|no-filename untracked no-index exclude-standard no-exclude-standard max-depth= threads=`,
  noHiddenWrites: true,
  printsSecret({ invocation, options }, flow) {
    const { sources } = flow;
    const shared = sharedSearch(options);
    const { cwd } = gitCommand(invocation);
    // What stands before `--`, and is no path, is a revision.
    const isPath = (word: Word): boolean =>
      options.operands.indexOf(word) >= (options.dashes ?? Infinity) || /^:|\*/.test(word.text) ||
      sources.workspace.disk.exists(pathOf(word, cwd) ?? "");
    const given = shared.paths.filter(isPath);
    const paths = given.length > 0 ? given : [literal(".")];
    const seesIgnored = options.has("no-exclude-standard") ||
      (options.has("no-index") && !options.has("exclude-standard"));
    const posix = options.has("extended-regexp") ? "extended" : "basic";
    const search: Search = {
      ...shared,
      posix: options.has("perl-regexp") ? undefined : posix,
      recursive: true,
      covers: (path) => !path.includes("/.git/"),
      skips: (path, _, workspace) =>
        options.has("untracked", "no-index")
          ? !seesIgnored && isGitIgnored(path, workspace)
          : trackingOf(path, workspace) === "untracked",
      without: (files) => [
        ...invocation.args,
        ...options.dashes === undefined && given.length === 0 ? [literal("--")] : [],
        ...files.map((file) => literal(`:!${file}`)),
      ],
    };
    return secretInWalk(search, pathspecTargets(paths, invocation, sources), invocation, flow);
  },
  examples: {
    "git grep DATABASE_URL": "pass",
    "git grep --no-index DATABASE_URL": "secret-read",
  },
});

/** The credential in those lines of a repository's own settings whose key is `wanted`. */
function inSettings(
  { invocation }: Run<never>,
  flow: SecretFlow,
  wanted: (key: string) => boolean,
): Secret | undefined {
  const repository = repositoryOf(invocation, flow.sources);
  const lines = repository && flow.stored.at(`${repository.commonDir}/config`)?.lines?.();
  const key = lines?.filter(({ isSecret }) => isSecret)
    .map(({ text }) => text.split("=")[0]!.trim().toLowerCase()).find(wanted);
  return key === undefined
    ? undefined
    : { what: "a credential in git's settings", lines: () => lines! };
}

/** What `git config` prints of a credential, when it lists settings or gets one. */
export function printedSetting(run: Run<never>, flow: SecretFlow): Secret | undefined {
  const given = textsOf(run.args);
  if (given.some((text) => /^--(global|system|name-only|unset.*)$/.test(text))) return undefined;
  const lists = given.some((text) => /^(-l|(--)?list)$/.test(text));
  if (lists) return inSettings(run, flow, () => true);
  const [name, value] = textsOf(run.options.operands).filter((text) => text !== "get");
  if (name === undefined || value !== undefined) return undefined;
  const isAboutRemotes = given.includes("--get-regexp") && name.includes("remote");
  return inSettings(run, flow, (key) => isAboutRemotes || name.toLowerCase().endsWith(key));
}

export const remote = gitSubcommand({
  names: "remote",
  options: "v|verbose",
  noHiddenWrites: true,
  printsSecret(run, flow) {
    const [verb, name] = textsOf(run.options.operands);
    const printsUrls = verb === undefined
      ? run.options.has("verbose")
      : verb === "get-url" || (verb === "show" && name !== undefined);
    return printsUrls ? inSettings(run, flow, (key) => key.endsWith("url")) : undefined;
  },
});

export const otherQueries = gitSubcommand({
  names: `status blame describe merge-base ls-tree ls-remote for-each-ref show-ref check-ignore
    check-attr cherry count-objects name-rev fsck var help version fetch update-index`,
  noHiddenWrites: true,
});
