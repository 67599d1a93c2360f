import { words } from "../base/text.ts";
import type { When } from "../shell/options.ts";
import type { Sources } from "../shell/output.ts";
import type { Run } from "../shell/program.ts";
import { literal } from "../shell/word.ts";
import { changes } from "./changes.ts";
import type { Change } from "./effect.ts";

/** A tool that rewrites source files. None of them writes when it is given `--check`. */
export interface Formatter<Name extends string = string> {
  /** The endings of the files that it picks out of a folder, space-separated. */
  readonly endings: string;
  /** It writes only then. */
  readonly needs?: When<Name>;
  /** It only looks then. */
  readonly unless?: When<Name>;
}

/** Go's `./...`, or a glob that the tool expands by itself, with all that follows. */
const OWN_PATTERN = /(^|\/)(\.\.\.$|[^/]*\*.*)/;

export function formatterChanges(
  { endings, needs = true, unless }: Formatter,
  { invocation, options, args }: Run,
  sources: Sources,
): Change[] {
  const onlyLooks = options.holds(unless) || args.some(({ text }) => text === "--check");
  if (onlyLooks || !options.holds(needs)) return [];

  const { line: { holes }, workspace: { disk } } = sources;
  const given = options.operands.length > 0 ? options.operands : [literal(".")];
  const operands = given.filter(({ text }) => text !== "-")
    .map((word) => word.glob ? word : holes.word(word.text.replace(OWN_PATTERN, "") || "."));
  const known = words(endings);
  const select = (path: string, isFolder: boolean): boolean =>
    !isFolder && known.some((ending) => path.endsWith(ending));
  return changes("edit", operands, invocation, sources).map((change) => {
    const { target } = change;
    const needsSelecting = !target.select && target.path !== undefined &&
      disk.isFolder(target.path);
    return needsSelecting ? { ...change, target: { ...target, select } } : change;
  });
}
