import { dirname } from "@std/path";
import { BUILD } from "../base/build.ts";
import { quote } from "../shell/quote.ts";

/** How to get magus onto PATH. */
export function pathFix(): string {
  const isCompiled = BUILD.flavour !== "source" && /magus(\.exe)?$/.test(Deno.execPath());
  return isCompiled
    ? `Add this to your shell's profile: export PATH=${quote([dirname(Deno.execPath())])}:"$PATH"`
    : "Run `make install` in magus's source folder.";
}
