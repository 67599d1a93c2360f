import { resolve } from "@std/path";

export const ON_WINDOWS = Deno.build.os === "windows";

/** What stands between the folders of PATH. */
export const PATH_SEPARATOR = ON_WINDOWS ? ";" : ":";

/** Paths are kept with forward slashes on every platform, as git and the shell spell them. */
export function slashed(path: string): string {
  return ON_WINDOWS ? path.replaceAll("\\", "/").replace(/^\/(?=[a-z]:)/i, "") : path;
}

const NEEDS_RESOLVING = /^[^/]|\/\.{0,2}(\/|$)/;

export function absolute(base: string, path: string): string {
  if (ON_WINDOWS) return slashed(resolve(base, slashed(path)));
  const joined = path === "." ? base : path.startsWith("/") ? path : `${base}/${path}`;
  return NEEDS_RESOLVING.test(joined) ? resolve(joined) : joined;
}

/** Whether `path` is `folder` or lies beneath it. Both are absolute and normal. */
export function isWithin(path: string, folder: string): boolean {
  return path.startsWith(folder) &&
    (path.length === folder.length || path[folder.length] === "/" || folder.endsWith("/"));
}

export function isBeneath(path: string, folder: string): boolean {
  return path !== folder && isWithin(path, folder);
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
  const chain = [path];
  for (let end = path.lastIndexOf("/"); end > 0; end = path.lastIndexOf("/", end - 1)) {
    chain.push(path.slice(0, end));
  }
  if (path.startsWith("/") && path !== "/") chain.push("/");
  return chain;
}
