import { isWithin } from "../../base/paths.ts";
import type { GitCommand } from "../../shell/git_command.ts";
import type { Invocation } from "../../shell/invocation.ts";
import { Options, type OptionSpec } from "../../shell/options.ts";
import { inputNamed, type Sources } from "../../shell/output.ts";
import type { Word } from "../../shell/word.ts";
import type { Repository } from "../../workspace/repository.ts";
import type { Change, Discard, Effect, Forget, Takes, Target, VcsStep } from "../effect.ts";
import { pathspecTargets, repositoryOf } from "./pathspecs.ts";

export const TRACKED: Takes = { staged: true, unstaged: true };

export type GitAnalyser = (git: GitSubject) => Effect[];

/** A git invocation under analysis, with builders for the effects that it may have. */
export class GitSubject {
  readonly repository: Repository | undefined;

  constructor(readonly by: Invocation, readonly command: GitCommand, readonly sources: Sources) {
    this.repository = repositoryOf(by, sources);
  }

  options(spec: OptionSpec, args = this.command.args): Options {
    return new Options(args, `${spec} pathspec-from-file=`);
  }

  /** What `operands` name, together with a `--pathspec-from-file`. */
  targets(operands: readonly Word[], options?: Options): Target[] {
    const list = options?.value("pathspec-from-file");
    const { holes } = this.sources.line;
    const listed = list
      ? [holes.word(holes.mint({ kind: "output", input: inputNamed(list, this.by) }))]
      : [];
    return pathspecTargets([...operands, ...listed], this.by, this.sources);
  }

  get tree(): Target[] {
    return [{
      path: this.repository?.root,
      shown: "the work tree",
      named: false,
      remote: this.by.place === "remote",
    }];
  }

  #isWhole(targets: readonly Target[]): boolean {
    const root = this.repository?.root;
    return targets.some(({ path, shown, select }) =>
      root === undefined ? /^(\.\/?|\*|:\/|the work tree)$/.test(shown) : path !== undefined &&
        (isWithin(root, path) && !select || shown === "*" && this.command.cwd === root)
    );
  }

  /** The loss, and the writes that go with it. */
  discard(targets: readonly Target[], takes: Takes, more: Partial<Discard> = {}): Effect[] {
    const { by, repository } = this;
    return [{
      kind: "discard",
      by,
      repository,
      targets,
      takes,
      whole: this.#isWhole(targets),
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

  forget(what: Forget["what"], name?: string, forced?: boolean): Forget {
    return { kind: "forget", by: this.by, repository: this.repository, what, name, forced };
  }
}
