// zsh's modifiers, such as the `:h` of `$file:h`.
import { absolute } from "../../base/paths.ts";
import type { Context } from "../context.ts";
import { HOLE_MARK, isOneHole } from "../word.ts";

/** One modifier: a letter with an optional count, or a substitution. */
export const MODIFIER = /:(?:[ht]\d*|[aAelPqQru]|g?s(\W)(?:(?!\1).)*\1(?:(?!\1).)*\1?)/y;

const EXTENSION = /\.([^./]*)$/;

function withoutEndSlashes(path: string): string {
  let end = path.length;
  while (end > 1 && path[end - 1] === "/") end--;
  return path.slice(0, end);
}

function head(path: string, count: number): string {
  const names = withoutEndSlashes(path).split("/");
  if (count === 0 && names.length === 1) return ".";
  return names.slice(0, count || -1).join("/") || "/";
}

function substituted(value: string, modifier: string): string {
  const isGlobal = modifier.startsWith("g");
  const body = modifier.slice(isGlobal ? 2 : 1);
  const [from = "", to = ""] = body.slice(1).split(body[0]!);
  const replacement = (): string => to.replaceAll("&", () => from);
  return isGlobal ? value.replaceAll(from, replacement) : value.replace(from, replacement);
}

function modifiedText(value: string, modifier: string, { scope, walk }: Context): string {
  const count = Number(modifier.slice(1));
  switch (modifier[0]) {
    case "h":
      return head(value, count);
    case "t":
      return withoutEndSlashes(value).split("/").slice(-(count || 1)).join("/");
    case "r":
      return value.replace(EXTENSION, "");
    case "e":
      return EXTENSION.exec(value)?.[1] ?? "";
    case "l":
      return value.toLowerCase();
    case "u":
      return value.toUpperCase();
    case "a":
    case "A":
    case "P": {
      const { holes } = walk.line;
      if (value === "") return value;
      return holes.either(scope.folders.map((cwd) => cwd ? absolute(cwd, value) : holes.opaque()));
    }
    case "g":
    case "s":
      return value.length * modifier.length > 65_536
        ? walk.line.holes.opaque()
        : substituted(value, modifier);
    default:
      return value;
  }
}

/** `value` after one modifier, which is given without its colon. */
export function modified(value: string, modifier: string, context: Context): string {
  if (!value.includes(HOLE_MARK)) return modifiedText(value, modifier, context);
  // These name the same file in another way.
  if (/^[aAPqQ]/.test(modifier)) return value;
  const { holes } = context.walk.line;
  const origin = isOneHole(value) ? holes.originOf(value) : undefined;
  if (origin?.kind === "match" && modifier === "h") {
    return holes.mint({ kind: "match", glob: head(origin.glob, 0) });
  }
  const values = holes.possibilities(value)?.map((each) => modifiedText(each, modifier, context));
  return values ? holes.either(values) : holes.opaque();
}
