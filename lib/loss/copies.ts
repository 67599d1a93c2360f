import { childOf, seenFrom } from "../base/paths.ts";
import type { Change } from "../effects/effect.ts";
import { pathOf } from "../shell/output.ts";
import type { Assessment } from "./assessment.ts";
import type { LostFile } from "./loss.ts";

const MAX_COMPARED_BYTES = 1024 * 1024;

/** Whether a copy really puts different content where `path` is, and that content is no edit. */
export async function copyDestroys(
  { source, target, recursive, by }: Change,
  { path, kind }: LostFile,
  assessment: Assessment,
): Promise<boolean> {
  const { workspace, line, timeline, spared } = assessment;
  const { disk } = workspace;
  if (path !== target.path && (!recursive || !source?.path)) return false;
  if (!source?.path) return true;
  const from = path === target.path
    ? source.path
    : childOf(source.path, seenFrom(target.path!, path));
  const writers = line.written.get(pathOf(line.holes.word(source.shown), by?.cwd) ?? from)?.writers;
  const earlier = timeline.isFilled(from, by);
  if (earlier) return earlier.source?.path !== path;
  // New text is an edit to a source file, and the end of a secret, a database or a profile.
  const isEditable = kind !== "secret" && kind !== "data" && kind !== "profile";
  if (!isEditable && writers) {
    return !writers.some(({ args, cwd }) => args.some((arg) => pathOf(arg, cwd) === path));
  }
  if (writers || (isEditable && await spared.isOwnWork(from))) return false;
  // A source that is absent fails the copy, unless something earlier on the line makes it.
  if (!disk.exists(from)) return false;
  const text = disk.text(from, MAX_COMPARED_BYTES);
  return text === undefined || text.includes("\ufffd") ||
    text !== disk.text(path, MAX_COMPARED_BYTES);
}
