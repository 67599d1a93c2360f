import assert from "node:assert/strict";
import { hookCommands, type HookScript } from "../../lib/harness/hook_command.ts";
import { hookLaunch } from "../../lib/harness/hook_shell.ts";
import { Workspace } from "../../lib/workspace/workspace.ts";
import { asOn, hasProgram, POWERSHELL_ENV, Sandbox } from "../support/sandbox.ts";

const EVENT = JSON.stringify({ text: "Zoë's $(touch ran) `touch ran` #> \"" });
const REPLY = { message: "magus is missing: say so." };
const GUARD: HookScript = { call: "magus hook --flag", replyIfMissing: REPLY };

/** Runs a command as a host would, with a stand-in magus that ends with `status`, or with none. */
async function run(shell: string, command: string, inCommand: boolean, status?: number) {
  using box = Sandbox.bare();
  if (status !== undefined) {
    box.write("bin/magus", `#!/bin/sh\nprintf '%s ' "$*"; /bin/cat; exit ${status}`);
    Deno.chmodSync(`${box.repo}/bin/magus`, 0o755);
  }
  const workspace = box.workspace();
  const program = workspace.findProgram(shell)!;
  const launch = (() => {
    using _ = asOn(shell === "pwsh" ? "windows" : "linux");
    return hookLaunch({ putsEventInCommand: inCommand }, { command }, EVENT, workspace);
  })();
  const args = [...launch.args];
  // Only on Unix does PowerShell have `exec`, by which a command for sh would work there too.
  if (shell === "pwsh") args.push(`Remove-Item function:exec -ErrorAction Ignore; ${args.pop()}`);
  const env = { ...POWERSHELL_ENV, PATH: `${box.repo}/bin:/usr/bin:/bin` };
  const { code, stdout, stderr } = await box.run(program, args, { stdin: launch.stdin, env });
  // Cursor's pipe adds a byte order mark.
  return [code, stdout.replace("\uFEFF", "").trim(), stderr.trim()];
}

for (const shell of ["sh", "bash", "zsh", "pwsh"]) {
  Deno.test(`one hook command works in ${shell}`, { ignore: !hasProgram(shell) }, async () => {
    const { command } = hookCommands(GUARD);
    const strict = hookCommands({ ...GUARD, blockIfMissing: "Gone.", blockIfFailed: "Failed." });
    const [heard, warning] = [`hook --flag ${EVENT}`, JSON.stringify(REPLY)];
    assert.deepEqual(await run(shell, command, false, 2), [2, heard, ""]);
    assert.deepEqual(await run(shell, command, true, 0), [0, heard, ""]);
    assert.deepEqual(await run(shell, command, true), [0, warning, ""]);
    assert.deepEqual(await run(shell, strict.command, false, 1), [2, heard, "Failed."]);
    const own = shell === "pwsh" ? strict.powershell : strict.posix;
    assert.deepEqual(await run(shell, own, false), [2, warning, "Gone."]);
  });
}

Deno.test("a hook is tried in the shell that its host would use", () => {
  const handler = { command: "for sh", commandWindows: "for PowerShell" };
  const started = (shell: Parameters<typeof hookLaunch>[0], env: Record<string, string> = {}) => {
    const { program, args } = hookLaunch(shell, handler, "{}", new Workspace("/", { env }));
    return [program, args.at(-1)];
  };
  const codex = { posix: "the user's", windowsKey: "commandWindows" } as const;
  assert.deepEqual(started(codex, { SHELL: "/bin/zsh" }), ["/bin/zsh", "for sh"]);
  assert.deepEqual(started(codex, { SHELL: "/bin/fish" }), ["sh", "for sh"]);

  using _ = asOn("windows");
  assert.deepEqual(started(codex), ["powershell", "for PowerShell"]);
  assert.deepEqual(started({ prefersGitBash: true }), ["powershell", "for sh"]);
  assert.deepEqual(
    started({ prefersGitBash: true }, { CLAUDE_CODE_GIT_BASH_PATH: "C:\\Git\\bin\\bash.exe" }),
    ["C:/Git/bin/bash.exe", "for sh"],
  );
});
