import { isWithin } from "../../base/paths.ts";
import type { GitCommand } from "./command.ts";
import type { Invocation } from "../../shell/invocation.ts";
import type { Options } from "../../shell/options.ts";
import { inputNamed, type Sources } from "../../shell/output.ts";
import type { Word } from "../../shell/word.ts";
import { gitBoolean, gitConfig } from "../../git/config.ts";
import type { Repository } from "../../workspace/repository.ts";
import type { Change, Discard, Drop, Takes, Target, VcsStep } from "../../effects/effect.ts";
import { pathspecTargets, repositoryOf } from "./pathspecs.ts";

export const TRACKED: Takes = { staged: true, unstaged: true };

/** A git invocation under analysis, with builders for the effects that it may have. */
export class GitAnalysis {
  readonly repository: Repository | undefined;
  /** The whole work tree, as targets. */
  readonly tree: Target[];

  constructor(readonly by: Invocation, readonly command: GitCommand, readonly sources: Sources) {
    this.repository = repositoryOf(by, sources);
    this.tree = [{
      path: this.repository?.root,
      shown: "the work tree",
      named: false,
      wholeTree: true,
      remote: by.place === "remote",
    }];
  }

  /** Every value of a setting as this command will see it: git's own, and then the line's. */
  settings(key: string): string[] {
    const given = this.command.config.get(key.toLowerCase());
    const stored = gitConfig(this.sources.workspace, this.repository).all(key);
    return given === undefined ? [...stored] : [...stored, given];
  }

  /** The value that wins. */
  setting(key: string): string | undefined {
    return this.settings(key).at(-1);
  }

  /** A boolean setting; nothing when it is not set. */
  flag(key: string): boolean | undefined {
    const value = this.setting(key);
    return value === undefined ? undefined : gitBoolean(value);
  }

  /** What `operands` name, together with a `--pathspec-from-file`. */
  targets(operands: readonly Word[], options?: Options<"pathspec-from-file">): Target[] {
    const list = options?.value("pathspec-from-file");
    const { holes } = this.sources.line;
    const listed = list
      ? [holes.word(holes.mint({ kind: "output", input: inputNamed(list, this.by) }))]
      : [];
    return pathspecTargets([...operands, ...listed], this.by, this.sources);
  }

  #isWhole(targets: readonly Target[]): boolean {
    const root = this.repository?.root;
    return targets.some(({ path, select, wholeTree }) =>
      wholeTree || (root !== undefined && path !== undefined && !select && isWithin(root, path))
    );
  }

  /** What `submodule.recurse` makes a reset or a checkout take inside submodules. */
  recursiveTakes(): Takes | undefined {
    const { repository, sources: { workspace } } = this;
    const hasSubmodules = repository && workspace.disk.exists(`${repository.root}/.gitmodules`);
    return hasSubmodules && this.flag("submodule.recurse") ? TRACKED : undefined;
  }

  /** The loss, and the writes that go with it. */
  discard(
    targets: readonly Target[],
    takes: Takes,
    more: Partial<Discard> = {},
  ): [Discard, ...Change[]] {
    const { by, repository } = this;
    return [{
      kind: "discard",
      by,
      repository,
      targets,
      takes,
      whole: this.#isWhole(targets),
      label: `git ${this.command.subcommand}`,
      outsideRepository: !repository && this.command.cwd !== undefined,
      ...more,
    }, ...this.rewrites(targets)];
  }

  rewrites(targets: readonly Target[]): Change[] {
    return targets.map((target) => ({
      kind: "change",
      how: "git",
      by: this.by,
      recursive: true,
      target,
    }));
  }

  removals(targets: readonly Target[]): Change[] {
    return this.rewrites(targets).map((change) => ({ ...change, removes: true }));
  }

  step(
    step: VcsStep["step"],
    targets: readonly Target[] = this.tree,
    takes: Takes = {},
    names: string[] = [],
  ): VcsStep {
    const { by, repository } = this;
    return {
      kind: "vcs",
      step,
      by,
      repository,
      targets,
      takes,
      names,
      whole: this.#isWhole(targets),
    };
  }

  drop(what: Drop["what"], more: Pick<Drop, "name" | "movesTo" | "forced"> = {}): Drop {
    return { kind: "drop", by: this.by, repository: this.repository, what, ...more };
  }
}
