import { dirname } from "@std/path";
import { BUILD } from "../base/build.ts";
import { absolute, ON_WINDOWS } from "../base/paths.ts";
import { quote } from "../shell/quote.ts";
import type { Workspace } from "../workspace/workspace.ts";

/** The `magus` that a hook would run. */
export function magusOnPath(workspace: Workspace): string | undefined {
  const folders = workspace.env("PATH")?.split(ON_WINDOWS ? ";" : ":").filter(Boolean) ?? [];
  return folders
    .map((folder) => absolute(absolute(workspace.cwd, folder), ON_WINDOWS ? "magus.exe" : "magus"))
    .find((path) => {
      const file = workspace.disk.stat(path);
      return file?.isFile && (ON_WINDOWS || (file.mode! & 0o111) !== 0);
    });
}

/** How to get magus onto PATH. */
export function pathFix(): string {
  const isCompiled = BUILD.flavour !== "source" && /magus(\.exe)?$/.test(Deno.execPath());
  return isCompiled
    ? `Add this to your shell's profile: export PATH=${quote([dirname(Deno.execPath())])}:"$PATH"`
    : "Run `make install` in magus's source folder.";
}
