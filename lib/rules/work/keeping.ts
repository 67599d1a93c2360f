// The command that keeps what a call would lose, and then does all that the call meant to.
import { dirname } from "@std/path";
import { isBeneath, seenFrom } from "../../base/paths.ts";
import { type HistoryLoss, isLosing, type LostFile } from "../../loss/loss.ts";
import { isInWholeSave } from "../../loss/spared.ts";
import { zoneOf } from "../../loss/zones.ts";
import { quote } from "../../shell/quote.ts";
import { DEFAULT_CAPS } from "../../snapshots/caps.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import type { Call } from "../call.ts";
import { gitIn } from "./wording.ts";

const MAX_NAMED = 12;

/** A snapshot holds only a commit's id, which would not keep git from pruning it. A tag does. */
function tagFor({ drop, name, stashes, commits }: HistoryLoss): string[] | undefined {
  if (drop.what === "ref" && name !== undefined && commits && !name.includes("*")) {
    const short = name.replace(/^refs\/(heads|tags)\//, "");
    return ["tag", `kept/${short}`, short];
  }
  const [stash] = stashes ?? [];
  return stash && stashes?.length === 1
    ? ["tag", `kept/stash-${stash.commit}`, stash.name]
    : undefined;
}

/** `paths`, or the folders above them that are few enough to name. */
function fewPaths(paths: readonly string[], { root }: Workspace): string[] {
  let few = [...new Set(paths)];
  while (few.length > MAX_NAMED) {
    const depth = (path: string): number => path.split("/").length;
    const liftable = few.filter((path) => isBeneath(dirname(path), root));
    const deepest = liftable.reduce((most, path) => Math.max(most, depth(path)), 0);
    if (deepest === 0) break;
    const lifted = new Set(liftable.filter((path) => depth(path) === deepest));
    few = [...new Set(few.map((path) => lifted.has(path) ? dirname(path) : path))];
  }
  return few;
}

/** The `magus snapshot save` that holds `files`; nothing when none would make them safe to take. */
function saveOf(files: readonly LostFile[], workspace: Workspace): string | undefined {
  const { cwd, disk, root } = workspace;
  const isSavable = ({ path, kind }: LostFile): boolean =>
    kind !== "too large" && kind !== "unsaved" && zoneOf(path, workspace) === "workspace";
  const bytes = files.reduce((sum, { path }) => sum + (disk.entry(path)?.size ?? 0), 0);
  if (!files.every(isSavable) || bytes > DEFAULT_CAPS.totalBytes) return undefined;
  const isWhole = files.length > MAX_NAMED &&
    files.every((file) => isInWholeSave(file, root, workspace));
  const paths = isWhole ? [] : fewPaths(files.map(({ path }) => path), workspace);
  const operands = paths.map((path) => seenFrom(cwd, path).replace(/^[-~]/, "./$&"));
  return quote(["magus", "snapshot", "save", ...operands]);
}

/** A line as the last operand of `&&`, so that none of it runs unless what precedes succeeds. */
function guarded(line: string): string {
  const text = line.trim();
  if (/[\n#]|[;&\\]$/.test(text)) return `{\n${text}\n}`;
  return /;|\|\||(?<![&>|])&(?![&>])/.test(text) ? `{ ${text}; }` : text;
}

/** Nothing when the call would still be stopped for something that cannot be kept. */
export function keepingCommand(
  { line, loss, request: { action }, workspace }: Call,
): string[] | undefined {
  const losses = [...loss.changes, ...loss.discards].filter(isLosing);
  if (losses.some((each) => each.unseen || ("critical" in each && each.critical))) return undefined;
  const files = [...losses, ...loss.history].flatMap(({ files = [] }) => files);
  const steps = files.length > 0 ? [saveOf(files, workspace)] : [];
  for (const dropped of loss.history) {
    if (dropped.files?.length && !dropped.commits?.length) continue;
    const [tag, { repository }] = [tagFor(dropped), dropped.drop];
    steps.push(tag && repository && `${gitIn(repository, workspace)} ${quote(tag)}`);
  }
  if (steps.length === 0 || steps.includes(undefined)) return undefined;
  // Any other call passes when it is made again, since what it would lose is kept by then.
  const rest = action.kind === "command" && line.shell !== "powershell"
    ? [guarded(action.command)]
    : [];
  return [[...new Set(steps), ...rest].join(" && ")];
}
