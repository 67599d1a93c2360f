// What to save before a call, from what it is known to do. It is on every call's path.

import { isWithin } from "../base/paths.ts";
import type { Change, Effect, Takes, VcsStep } from "../effects/effect.ts";
import { factsOf } from "../effects/facts.ts";
import { targetsOf } from "../effects/targets.ts";
import type { Loss } from "../loss/loss.ts";
import { zoneOf } from "../loss/zones.ts";
import { isUndo } from "../programs/magus.ts";
import { hasSecretName } from "../secrets/files.ts";
import { derived, type Invocation, type Line } from "../shell/invocation.ts";
import { pathOf, type Sources } from "../shell/output.ts";
import { runOf } from "../shell/run.ts";
import { HOLE_MARK, literal, shown, type Word } from "../shell/word.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { DEFAULT_CAPS } from "./caps.ts";

/** A file or a folder that a call is known to write. */
export interface KnownPath {
  /** Absolute, with the links among its folders resolved. A final link is saved as a link. */
  readonly path: string;
  /** Which paths at or beneath `path` are meant. A chosen folder is meant whole. */
  readonly select?: (path: string, isFolder: boolean) => boolean;
  /** Only a script or a task names it, so the caller may not know, and its loss is news. */
  readonly isImplied?: boolean;
}

/** What to save. Any of these may be given together. */
export interface Scope {
  /** These are saved first. */
  readonly paths?: readonly KnownPath[];
  /** Also the versions of `paths` that are only in git's index. It costs a `git status`. */
  readonly staged?: boolean;
  /** All that git could not give back in the workspace, and the refs. */
  readonly whole?: boolean;
  /** The ids of branches, tags and stashes: the workspace's, or those of the repositories here. */
  readonly refs?: boolean | readonly string[];
  /** The work that the call hands to git, whose going from the work tree is no news. */
  readonly shelved?: readonly { readonly path: string; readonly takes: Takes }[];
  /** The call brings back earlier work, so what it writes is not its own. */
  readonly restores?: boolean;
}

/** What is known of a call once it has been judged. */
export interface PlannedCall {
  readonly workspace: Workspace;
  readonly line: Line;
  readonly effects: readonly Effect[];
  readonly loss: Loss;
}

/** Whether an invocation may write files that neither its effects nor those it wraps show. */
function hasHiddenWrites(invocation: Invocation): boolean {
  const { place, via, code, wraps } = invocation;
  // A container may have the workspace mounted, and its paths say nothing of ours.
  if (place !== "here") return via?.place === "here";
  // A script may be read only in part, or have the name of a program that magus knows.
  if (code?.kind === "file") return true;
  const { isIdle, options, args } = runOf(invocation);
  if (wraps || isIdle) return false;
  const { noHiddenWrites } = factsOf(invocation);
  // Where the options decide it, as for `sed $FLAGS`, an unknown word may be the one that writes.
  const mayHideOption = noHiddenWrites !== true &&
    args.slice(0, -1).some(({ text }) => text.startsWith(HOLE_MARK));
  return mayHideOption || !options.holds(noHiddenWrites);
}

/**
 * The files beyond the workspace that a program with hidden writes is given, as in
 * `mogrify ~/Photos/*`. It may well only read them, so none that is large or secret is copied.
 */
function filesGivenTo(invocation: Invocation, sources: Sources): KnownPath[] {
  const { workspace } = sources;
  if (invocation.place !== "here") return [];
  const isWorthSaving = (path: string): boolean => {
    const file = workspace.disk.entry(path);
    return file?.isFile === true && file.size <= DEFAULT_CAPS.fileBytes &&
      zoneOf(path, workspace) === "outside" && !hasSecretName(path);
  };
  const leadsOutside = (word: Word): boolean =>
    word.known &&
    !isWithin(pathOf(literal(word.text), invocation.cwd) ?? workspace.root, workspace.root);
  return invocation.args.filter(leadsOutside)
    .flatMap((word) => targetsOf(word, invocation, sources, true))
    .flatMap(({ path }) => path && isWorthSaving(path) ? { path, isImplied: true } : []);
}

function isInScript(by: Invocation | undefined): boolean {
  return by?.script !== undefined;
}

function unknownWordsOf({ args, redirects }: Invocation): string[] {
  const words = [...args, ...redirects.map(({ target }) => target)];
  return [...new Set(words.filter(({ known }) => !known).map((word) => shown(word)))];
}

/** `out/$name` is judged as the one path that it looks like, and may really be any in `out`. */
function isGuessed({ by, target }: Change): boolean {
  if (!by || !target.named) return false;
  return derived(by, unknownWordsOf).some((word) => word.endsWith(target.shown));
}

/** Whether a change is saved by its path, by a snapshot of the whole workspace, or not at all. */
function needOf(change: Change, workspace: Workspace): "path" | "whole" | undefined {
  const { how, recursive, source, target: { path, select, remote } } = change;
  if (path === undefined) return remote ? undefined : "whole";
  const zone = zoneOf(path, workspace);
  if (zone === "temp" || /^\/(dev|proc|sys)\//.test(path)) return undefined;
  if (how === "git" || isGuessed(change)) return "whole";
  const entry = workspace.disk.entry(path);
  // A file that is about to be made is recorded as absent, which shows whose work it is.
  if (!entry) return /^(delete|move|mode|remove-empty)$/.test(how) ? undefined : "path";
  if (!entry.isDirectory) return "path";
  // Of a formatter's folder git has all but a few files, and finds those sooner than a walk.
  const isInGit = workspace.repository !== undefined && isWithin(path, workspace.root);
  if (how === "edit") return isInGit ? "whole" : "path";
  if (how === "mode") return isInGit && recursive ? "whole" : undefined;
  if (how === "create") return source?.select ? "path" : undefined;
  return how === "move" || recursive || select ? "path" : undefined;
}

/** A stash takes work out of the tree, and so does leaving a commit that the line has just made. */
function shelvedBy(steps: readonly VcsStep[]): Scope["shelved"] {
  const leavesCommit = steps.some(({ step }) => /^(switch|reset|rebase)$/.test(step));
  return steps.flatMap(({ step, targets, takes }) => {
    if (step !== "stash" && !(step === "commit" && leavesCommit)) return [];
    const taken = step === "commit" ? { staged: true, untracked: true } : takes;
    return targets.flatMap(({ path }) => path === undefined ? [] : { path, takes: taken });
  });
}

/** Nothing for a call that only reads. */
export function scopeOf({ workspace, line, effects, loss }: PlannedCall): Scope | undefined {
  const unread = line.invocations.filter(hasHiddenWrites);
  let whole = line.faults.length > 0 || unread.length > 0;
  const paths = unread.flatMap((invocation) => filesGivenTo(invocation, { line, workspace }));
  const refs = new Set<string>();
  for (const effect of effects) {
    workspace.checkDeadline();
    if (effect.kind === "discard") whole = true;
    if (effect.kind === "drop" && effect.repository) refs.add(effect.repository.root);
    if (effect.kind !== "change") continue;
    const { how, source, by, target: { path, select } } = effect;
    // What someone puts into a new folder later is not the work of the `mkdir`.
    if (how === "create" && !source && line.made.has(path ?? "")) continue;
    const need = needOf(effect, workspace);
    if (need === "whole") whole = true;
    if (need === "path") paths.push({ path: path!, select, isImplied: isInScript(by) });
  }
  for (const { discard: { by }, touched } of loss.discards) {
    for (const path of touched) paths.push({ path, isImplied: isInScript(by) });
  }
  for (const { drop: { by }, files = [] } of loss.history) {
    for (const { path } of files) paths.push({ path, isImplied: isInScript(by) });
  }
  // These go before the other files of their folder, whose own entry says who named them.
  for (const path of loss.spared ?? []) paths.push({ path, isImplied: true });
  if (!whole && paths.length === 0 && refs.size === 0) return undefined;

  const steps = effects.filter((effect) => effect.kind === "vcs");
  return {
    paths,
    whole,
    staged: loss.discards.length > 0,
    refs: refs.size > 0 && [...refs],
    shelved: shelvedBy(steps),
    restores: line.invocations.some(isUndo) ||
      steps.some(({ step }) => step === "pop" || step === "apply"),
  };
}
