import type { Sandbox } from "./sandbox.ts";

/** What a shell line shows on a terminal. */
export async function onTerminal(box: Sandbox, line: string) {
  const args = Deno.build.os === "linux"
    ? ["-qc", line, "/dev/null"]
    : ["-q", "/dev/null", "sh", "-c", line];
  return (await box.run("script", args, { env: { TERM: "xterm" } })).stdout;
}

export function isInstalled(program: string) {
  return new Deno.Command("sh", { args: ["-c", `command -v ${program}`] }).outputSync().success;
}
