import picomatch from "picomatch";

export { basename, dirname, extname, isAbsolute, join, normalize, relative, resolve } from "pathe";

export function globToRegExp(glob: string, options: { caseInsensitive?: boolean } = {}): RegExp {
  return picomatch.makeRe(glob, { dot: true, nonegate: true, nocase: options.caseInsensitive });
}
