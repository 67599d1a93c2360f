import { ancestry, childOf, isWithin, seenFrom } from "../base/paths.ts";
import type { Change, Discard, Effect, Takes, Target, VcsStep } from "../effects/effect.ts";
import { reaches, targetsAround } from "../effects/targets.ts";
import { certainlyPrecedes, type Invocation } from "../shell/invocation.ts";
import type { Repository } from "../workspace/repository.ts";
import type { StatusEntry } from "../git/status.ts";

/** How many of the line's earlier steps are followed; the work is judged unsaved beyond that. */
const MAX_STEPS = 64;

export function isTaken(entry: StatusEntry, takes: Takes): boolean {
  return Boolean(
    takes.staged && entry.staged || takes.unstaged && entry.unstaged ||
      takes.untracked && entry.untracked || takes.ignored && entry.ignored,
  );
}

export function covers(target: Target, recursive: boolean, entry: StatusEntry): boolean {
  return reaches(target, recursive, entry.path, entry.folder) && (target.state?.(entry) ?? true);
}

export function anyCovers(targets: readonly Target[], entry: StatusEntry): boolean {
  return targetsAround(targets, entry.path).some((target) => covers(target, true, entry));
}

/** Whether a deletion takes `path`, which may not be there yet. */
function removes({ target, recursive }: Change, path: string): boolean {
  return reaches(target, recursive, path) || ancestry(path).some((up) => target.pattern?.(up));
}

/** What earlier commands on a line have done to uncommitted work by the time a later one runs. */
export class Timeline {
  readonly #steps: VcsStep[];
  readonly #changes: Change[];
  readonly #discards: Discard[];
  readonly #copies: Change[];
  readonly #moves: Change[];
  readonly #deletions: Change[];

  constructor(effects: readonly Effect[]) {
    const changes = effects.filter((effect) => effect.kind === "change");
    this.#changes = changes;
    this.#discards = effects.filter((effect) => effect.kind === "discard");
    this.#steps = effects.filter((effect) => effect.kind === "vcs");
    this.#copies = changes.filter(({ source }) => source?.path !== undefined);
    this.#moves = this.#copies.filter(({ moved }) => moved);
    this.#deletions = changes.filter(({ how }) => how === "delete" || how === "empty");
  }

  #earlier<T extends Effect>(effects: readonly T[], by: Invocation | undefined): T[] {
    if (!by) return [];
    let [low, high] = [0, effects.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (effects[middle]!.by!.index < by.index) low = middle + 1;
      else high = middle;
    }
    return effects.slice(Math.max(0, low - MAX_STEPS), low);
  }

  stepsBefore(by: Invocation | undefined, repository: Repository | undefined): VcsStep[] {
    return this.#earlier(this.#steps, by).filter((step) =>
      step.repository?.root === repository?.root
    );
  }

  changesBefore(by: Invocation): Change[] {
    return this.#earlier(this.#changes, by);
  }

  discardsBefore(by: Invocation): Discard[] {
    return this.#earlier(this.#discards, by);
  }

  /** Whether a stash from before this line may have been popped into the tree, out of our sight. */
  hasPoppedStash(by: Invocation, repository: Repository): boolean {
    let pushed = 0;
    for (const { step } of this.stepsBefore(by, repository)) {
      if (step === "stash") pushed++;
      if (step === "pop" && --pushed < 0) return true;
    }
    return false;
  }

  /** The entry as `by` will find it, or nothing when it is certainly saved by then. */
  entryBefore(
    by: Invocation | undefined,
    repository: Repository,
    entry: StatusEntry,
  ): StatusEntry | undefined {
    // No step saves an edit that git overlooks.
    if (entry.hiddenBy) return entry;
    let now: StatusEntry | undefined = entry;
    let stashed: StatusEntry | undefined;
    for (const earlier of this.stepsBefore(by, repository)) {
      const { step, takes, targets, untracks = false } = earlier;
      if (step === "pop") {
        now ??= stashed && { ...stashed, unstaged: stashed.staged || stashed.unstaged };
      }
      const current: StatusEntry | undefined = now;
      if (!current || current.folder || !anyCovers(targets, current)) {
        continue;
      }
      const isCertain = certainlyPrecedes(earlier.by, by!);
      if (step === "stage" && isTaken(current, takes)) {
        const isNew = current.added || current.untracked || current.ignored;
        now = {
          ...current,
          staged: true,
          added: isNew,
          ...isCertain && { unstaged: false, untracked: false, ignored: false },
        };
      } else if (step === "unstage" && (current.staged || untracks)) {
        const isUntracked = current.added || untracks;
        now = {
          ...current,
          unstaged: !current.added && (current.unstaged || current.staged),
          untracked: isUntracked,
          staged: current.staged && !isCertain,
        };
      } else if ((step === "commit" || step === "stash") && isCertain && isTaken(current, takes)) {
        if (step === "stash") stashed = current;
        now = current.unstaged && !takes.unstaged
          ? { ...current, staged: false, added: false }
          : undefined;
      }
    }
    return now;
  }

  /** Whether an earlier `cp` or `mv` has certainly put `path` somewhere that the line leaves alone. */
  isCopiedAway(path: string, by: Invocation | undefined): boolean {
    if (this.#deletions.length > MAX_STEPS) return false;
    return this.#earlier(this.#copies, by).some(
      ({ by: copier, how, source, target, recursive, moved = false }) => {
        const isWhole = how === "copy" && !target.select &&
          reaches(source!, recursive || moved, path);
        if (!isWhole || !target.path || !certainlyPrecedes(copier!, by!)) return false;
        const copy = path === source!.path
          ? target.path
          : childOf(target.path, seenFrom(source!.path!, path));
        return !this.#deletions.some((deletion) =>
          deletion.by!.index > copier!.index && removes(deletion, copy)
        );
      },
    );
  }

  /** What a deletion also takes, because an earlier `mv` has put it in the way. */
  movedInto(deletion: Change): Change[] {
    if (deletion.how !== "delete") return [];
    const moves = new Map(
      this.#earlier(this.#moves, deletion.by).map((
        move,
      ) => [`${move.source!.path}\0${move.target.path}`, move]),
    );
    return [...moves.values()].flatMap(({ source, target }): Change[] => {
      const { path } = deletion.target;
      if (!target.path || !path) return [];
      if (removes(deletion, target.path)) {
        return [{ ...deletion, target: source!, recursive: true }];
      }
      return isWithin(path, target.path)
        ? [{
          ...deletion,
          target: { ...deletion.target, path: childOf(source!.path!, seenFrom(target.path, path)) },
        }]
        : [];
    });
  }

  /** Whether the line has copied or moved something to `path` by the time `by` runs. */
  isFilled(path: string, by: Invocation | undefined): Change | undefined {
    return this.#earlier(this.#copies, by).findLast(({ target }) => target.path === path);
  }
}
