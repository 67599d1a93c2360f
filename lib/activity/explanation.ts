// How a verdict came about, as data. The field names are those of `magus explain -o json`.
import { remember } from "../base/memo.ts";
import type { Effect, Target } from "../effects/effect.ts";
import type { Judgement } from "../judge.ts";
import { isLosing, type Loss } from "../loss/loss.ts";
import type { Call } from "../rules/call.ts";
import type { Invocation } from "../shell/invocation.ts";
import { quote } from "../shell/quote.ts";
import { shown, type Word } from "../shell/word.ts";
import type { Scope } from "../snapshots/scope.ts";
import type { Decision } from "../verdict.ts";
import type { Workspace } from "../workspace/workspace.ts";

/** A program that the line runs, with those that it runs in turn. */
export interface ProgramNode {
  readonly program: string;
  /** With `$NAME` or `$(…)` for what cannot be known. */
  readonly command: string;
  /** Where it runs, and the task or script that it stands in, when those are not the line's own. */
  readonly where: readonly string[];
  readonly effects: readonly string[];
  readonly runs: ProgramNode[];
}

export interface LostItem {
  readonly what: string;
  readonly why: string;
}

export interface Explanation {
  readonly schema_version: 1;
  readonly decision: Decision;
  readonly programs: readonly ProgramNode[];
  /** The effects of a tool, which is no program. */
  readonly effects: readonly string[];
  readonly lost: readonly LostItem[];
  /** What a hooked call would save first. */
  readonly saved: {
    readonly workspace: boolean;
    readonly refs: boolean;
    readonly paths: readonly string[];
  };
  readonly findings: readonly {
    readonly rule: string;
    readonly decision: Decision;
    readonly layer: string;
    readonly message: string;
    readonly next: readonly string[];
  }[];
}

function wordText(word: Word): string {
  return word.known && !word.glob ? quote([word.text]) : shown(word);
}

function targetText({ path, shown, select }: Target, workspace: Workspace): string {
  if (path === undefined) return shown;
  return select ? `some of ${workspace.shown(path)}` : workspace.shown(path);
}

function effectText(effect: Effect, workspace: Workspace): string {
  const listed = (targets: readonly Target[]): string =>
    targets.map((target) => targetText(target, workspace)).join(", ");
  switch (effect.kind) {
    case "change":
      return `${effect.how === "git" ? "rewrite" : effect.how} ${listed([effect.target])}`;
    case "discard":
      return `discard uncommitted work in ${
        effect.whole ? "the whole tree" : listed(effect.targets)
      }`;
    case "vcs":
      return `${effect.step} ${effect.names.join(" ") || listed(effect.targets)}`;
    case "drop":
      return `drop ${effect.name ?? effect.what}`;
    case "push":
      return `push to ${effect.branch ?? "an unknown branch"} (${effect.how})`;
    case "kill":
      return "kill processes";
    case "run-fetched":
      return `run unread code from ${effect.source.program}`;
    case "disclose":
      return `${effect.how} ${effect.what}`;
    default:
      return effect.what;
  }
}

function whereItRuns(
  { via, cwd, place, script, task }: Invocation,
  workspace: Workspace,
): string[] {
  const where: string[] = [];
  if (task && task !== via?.task) where.push(`task ${task.name}`);
  if (script && script !== via?.script) where.push(`from ${workspace.shown(script)}`);
  if (place !== (via?.place ?? "here")) {
    where.push(place === "remote" ? "on another machine" : "in a throwaway container");
  } else if (place === "here" && cwd !== (via ? via.cwd : workspace.cwd)) {
    where.push(cwd === undefined ? "in an unknown folder" : `in ${workspace.shown(cwd)}`);
  }
  return where;
}

function programTree({ line, effects, workspace }: Call): ProgramNode[] {
  const effectsBy = new Map<number | undefined, string[]>();
  for (const effect of effects) {
    remember(effectsBy, effect.by?.index, () => []).push(effectText(effect, workspace));
  }
  const nodes = line.invocations.map((invocation): ProgramNode => ({
    program: invocation.program,
    command: [invocation.name, ...invocation.args].map(wordText).join(" "),
    where: whereItRuns(invocation, workspace),
    effects: [...new Set(effectsBy.get(invocation.index))],
    runs: [],
  }));
  for (const { via, index } of line.invocations) {
    if (via) nodes[via.index]!.runs.push(nodes[index]!);
  }
  return nodes.filter((_, index) => !line.invocations[index]!.via);
}

function lostItems({ changes, discards, history }: Loss, workspace: Workspace): LostItem[] {
  const items = [
    ...[...changes, ...discards, ...history].flatMap(({ files = [] }) => files)
      .map(({ path, kind }) => ({ what: workspace.shown(path), why: kind })),
    ...changes.filter(isLosing).flatMap(({ critical, unseen, change }) => [
      ...critical ? [{ what: critical.path, why: critical.kind }] : [],
      ...unseen ? [{ what: change.target.shown, why: `cannot look: ${unseen}` }] : [],
    ]),
    ...discards.flatMap(({ unseen }) =>
      unseen ? [{ what: "uncommitted work", why: `cannot look: ${unseen}` }] : []
    ),
    ...history.flatMap(({ drop, name, commits = [], stashes = [], files }) => [
      ...commits.map((subject) => ({ what: subject, why: `commit only on ${name}` })),
      ...stashes.map(({ name, message }) => ({ what: `${name}: ${message}`, why: "stash" })),
      ...commits.length + stashes.length > 0 || files
        ? []
        : [{ what: name ?? drop.what, why: "git's records" }],
    ]),
  ];
  return [...new Map(items.map((item) => [item.what, item])).values()];
}

/** `scope` is what would be saved before the call. */
export function explanationOf(
  { decision, rulings, call, loss }: Judgement,
  scope: Scope | undefined,
): Explanation {
  const { workspace, effects } = call;
  const findings = rulings.map(({ rule, decision, layer, message, next = [] }) => (
    { rule, decision, layer, message, next }
  ));
  return {
    schema_version: 1,
    decision,
    programs: programTree(call),
    effects: effects.filter(({ by }) => !by).map((effect) => effectText(effect, workspace)),
    lost: lostItems(loss, workspace),
    saved: {
      workspace: scope?.whole === true,
      refs: Boolean(scope?.whole || scope?.refs),
      paths: [...new Set(scope?.paths?.map(({ path }) => workspace.shown(path)))],
    },
    // The committed and the working policy often say the same thing.
    findings: [...new Map(findings.map((finding) => [JSON.stringify(finding), finding])).values()],
  };
}
