import { childOf, seenFrom } from "../base/paths.ts";
import type { Change } from "../effects/effect.ts";
import { pathOf } from "../shell/output.ts";
import { isScratch } from "./scratch.ts";
import { type LostFile, Setting } from "./setting.ts";

const MAX_COMPARED_BYTES = 1024 * 1024;

/** Whether a copy really puts different content where `path` is, and that content is no edit. */
export function copyDestroys(
  { source, target, recursive, by }: Change,
  { path, as }: LostFile,
  setting: Setting,
): boolean {
  const { workspace, line, timeline } = setting;
  const { disk } = workspace;
  if (path !== target.path && (!recursive || !source?.path)) return false;
  if (!source?.path) return true;
  const from = path === target.path
    ? source.path
    : childOf(source.path, seenFrom(target.path!, path));
  const writers = line.written.get(pathOf(line.holes.word(source.shown), by?.cwd) ?? from)?.writers;
  const earlier = timeline.isFilled(from, by);
  if (earlier) return earlier.source?.path !== path;
  if (as === "secret" && writers) {
    return !writers.some(({ args, cwd }) => args.some((arg) => pathOf(arg, cwd) === path));
  }
  if (writers || (as !== "secret" && isScratch(from, workspace))) return false;
  // A source that is absent fails the copy, unless something earlier on the line makes it.
  if (!disk.exists(from)) return false;
  const text = disk.text(from, MAX_COMPARED_BYTES);
  return text === undefined || text.includes("\ufffd") ||
    text !== disk.text(path, MAX_COMPARED_BYTES);
}
