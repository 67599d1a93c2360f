import type { Ignore } from "ignore";
import { Deferred } from "./deferred.ts";

const library = new Deferred(async () => (await import("ignore")).default);

/** Patterns in gitignore's syntax, as lines or as a file's text. Call it under `whenReady`. */
export function ignoreRules(patterns: string | readonly string[]): Ignore {
  return library.get()({ ignorecase: false, allowRelativePaths: true }).add(patterns);
}
