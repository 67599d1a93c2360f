import { dirname } from "@std/path";
import { BUILD } from "../base/build.ts";
import { onWindows } from "../base/platform.ts";
import { quote } from "../shell/quote.ts";

/** How to get magus onto PATH. */
export function pathFix(): string {
  const isCompiled = BUILD.flavour !== "source" && /magus(\.exe)?$/.test(Deno.execPath());
  if (!isCompiled) return "Run `make install` in magus's source folder.";
  const folder = dirname(Deno.execPath());
  return onWindows()
    ? `Add ${folder} to your account's Path, and restart the terminal.`
    : `Add this to your shell's profile: export PATH=${quote([folder])}:"$PATH"`;
}
