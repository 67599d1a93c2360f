// Deno throws on a variable that is not UTF-8, and `Deno.env.toObject()` ends the process on one.
// Here such bytes become U+FFFD, and the rest of the value is kept.

import { decode } from "../base/bytes.ts";
import { attempt } from "../base/errors.ts";
import { onWindows } from "../base/platform.ts";

/** Every variable of this process. */
export function readEnvironment(): Record<string, string> {
  // Windows keeps its environment as text.
  if (onWindows()) return Deno.env.toObject();
  // macOS has no /proc, and Deno 2 opens it only to a program that has every permission.
  const bytes = attempt(() => Deno.readFileSync("/proc/self/environ")) ??
    attempt(() => new Deno.Command("/usr/bin/env", { args: ["-0"] }).outputSync().stdout);
  const assignments = bytes ? decode(bytes).split("\0") : [];
  return Object.fromEntries(assignments.flatMap((assignment) => {
    const equals = assignment.indexOf("=");
    return equals > 0 ? [[assignment.slice(0, equals), assignment.slice(equals + 1)]] : [];
  }));
}

export function readVariable(name: string): string | undefined {
  try {
    return Deno.env.get(name);
  } catch {
    return readEnvironment()[name];
  }
}
