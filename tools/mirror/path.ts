// Node's POSIX paths, which `@std/path` descends from: a backslash is a character like any other.
// @ts-types="npm:@types/path-browserify@1.0.3"
import posix from "path-browserify";

export const { extname, isAbsolute, join, normalize, relative } = posix;

export function basename(path: string, suffix = ""): string {
  const name = posix.basename(path) || path.slice(0, 1);
  return name !== suffix && name.endsWith(suffix)
    ? name.slice(0, name.length - suffix.length)
    : name;
}

export function dirname(path: string): string {
  return posix.dirname(path).replace(/(?<=^\/|[^/])\/+$/, "");
}

/** Left alone, the library would ask Node's `process` for the working folder. */
export function resolve(...paths: string[]): string {
  return posix.resolve(...paths.some(isAbsolute) ? paths : [Deno.cwd(), ...paths]);
}
