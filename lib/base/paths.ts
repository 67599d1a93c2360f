// Paths have one normal form on every system: absolute, with forward slashes, and with no `.` or
// `..`. Only a root ends in a slash: `/`, and on Windows also `C:/` and `//server/share/`.
// `absolute` makes that form from any spelling, and the functions after it expect it.

import { resolve } from "@std/path";
import { escapeGlob } from "./glob.ts";
import { comparable, namesIgnoreCase, onWindows } from "./platform.ts";
import {
  asSeenFromWsl,
  type Route,
  windowsPathOf,
  windowsRootOf,
  windowsRoute,
} from "./windows_paths.ts";

const NEEDS_RESOLVING = /^[^/]|\/\.{0,2}(\/|$)/;

/** A path with forward slashes, as git and the shell spell it. */
export function slashed(path: string): string {
  return onWindows() ? path.replaceAll("\\", "/") : path;
}

/** In a glob a backslash escapes, so only an escaped one stands between two names. */
function globSlashed(glob: string): string {
  return glob
    .replace(/\\./gs, (escape) => escape === "\\\\" ? "/" : escape)
    // The question mark of `\\?\` is no part of any name.
    .replace(/^\/\/\\\?\//, "//?/");
}

/** Whether a path, however it is spelled, does not start from the working folder. */
export function isRooted(path: string): boolean {
  return path.startsWith("/") || (onWindows() && /^(\\|[a-z]:([\\/]|$))/i.test(path));
}

function posixRoute(base: string, path: string): Route {
  return path.startsWith("/") ? ["/", path.slice(1)] : [base, path];
}

/** The folder that a glob starts from when it is typed in `base`, and the glob from there. */
export function globRoute(base: string, glob: string): Route {
  return onWindows() ? windowsRoute(base, globSlashed(glob)) : posixRoute(base, glob);
}

/** `path` from the folder `base`, keeping any `..` and final slash, which matter beside a link. */
export function anchored(base: string, path: string): string {
  return childOf(...onWindows() ? windowsRoute(base, slashed(path)) : posixRoute(base, path));
}

/** The normal form of `path`, when it is typed in the folder `base`. */
export function absolute(base: string, path: string): string {
  if (onWindows()) {
    const folder = isRooted(base) ? base : `${Deno.cwd()}/${base}`;
    const start = windowsPathOf(windowsRoute("/", slashed(folder)));
    return windowsPathOf(windowsRoute(start, slashed(path)));
  }
  const joined = path === "." ? base : path.startsWith("/") ? path : `${base}/${path}`;
  return NEEDS_RESOLVING.test(joined) ? resolve(joined) : joined;
}

/** As `absolute`, for a folder that may be unknown. Then only a rooted path is known. */
export function absoluteFrom(base: string | undefined, path: string): string | undefined {
  return base || isRooted(path) ? absolute(base || "/", path) : undefined;
}

/** A glob for the normal forms of what `glob` matches when it is typed in `base`. */
export function absoluteGlob(base: string, glob: string): string {
  const [start, rest] = globRoute(base, glob);
  const folder = escapeGlob(start);
  return onWindows() ? windowsPathOf([folder, rest]) : absolute(folder, `./${rest}`);
}

/**
 * Off Windows, what a path or a glob such as `C:\Users` means to a Windows program that WSL starts.
 * Nothing for any other.
 */
export function mountedPath(path: string, isGlob = false): string | undefined {
  const mayBeWindows = path[1] === ":" || path.startsWith("//") || path.startsWith("\\\\");
  if (!mayBeWindows || onWindows()) return undefined;
  return asSeenFromWsl(isGlob ? globSlashed(path) : path.replaceAll("\\", "/"));
}

/** None for a relative path. */
export function rootOf(path: string): string {
  if (onWindows()) return windowsRootOf(path);
  return path.startsWith("/") ? "/" : "";
}

/** The folder that holds `path`. A root is its own. */
export function parentOf(path: string): string {
  return path.slice(0, Math.max(path.lastIndexOf("/"), rootOf(path).length));
}

export function isSamePath(one: string, other: string): boolean {
  return one.length === other.length && comparable(one) === comparable(other);
}

/** Whether `path` is `folder` or lies beneath it. */
export function isWithin(path: string, folder: string): boolean {
  const { length } = folder;
  return (path.length === length || path[length] === "/" || folder.endsWith("/")) &&
    (namesIgnoreCase() ? isSamePath(path.slice(0, length), folder) : path.startsWith(folder));
}

export function isBeneath(path: string, folder: string): boolean {
  return path.length !== folder.length && isWithin(path, folder);
}

/** `path` as seen from `folder` when it lies within it, and unchanged when not. */
export function seenFrom(folder: string, path: string): string {
  if (!isWithin(path, folder)) return path;
  return path.slice(folder.endsWith("/") ? folder.length : folder.length + 1) || ".";
}

export function childOf(folder: string, name: string): string {
  return folder.endsWith("/") ? folder + name : `${folder}/${name}`;
}

/** `path` and each folder above it, nearest first. */
export function ancestry(path: string): string[] {
  const root = rootOf(path);
  const chain = [path];
  let end = path.lastIndexOf("/");
  while (end > 0 && end >= root.length) {
    chain.push(path.slice(0, end));
    end = path.lastIndexOf("/", end - 1);
  }
  if (root !== "" && path !== root) chain.push(root);
  return chain;
}
