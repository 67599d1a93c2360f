import assert from "node:assert/strict";
import { dirname, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { type Os, setOs } from "../../lib/base/platform.ts";
import { judge } from "../../lib/judge.ts";
import { Workspace } from "../../lib/workspace/workspace.ts";

export const PROJECT = resolve(dirname(fileURLToPath(import.meta.url)), "../..");
export const BINARY = `${PROJECT}/dist/magus`;

export const hasProgram = (name: string) => new Workspace(PROJECT).findProgram(name) !== undefined;

/** What a `pwsh` that is not installed system-wide needs in order to start. */
export const POWERSHELL_ENV = {
  ...Object.fromEntries(
    ["DOTNET_ROOT", "DOTNET_SYSTEM_GLOBALIZATION_INVARIANT"]
      .flatMap((name) => Deno.env.has(name) ? [[name, Deno.env.get(name)!]] : []),
  ),
  POWERSHELL_TELEMETRY_OPTOUT: "1",
  POWERSHELL_UPDATECHECK: "Off",
};

export interface RunOptions {
  stdin?: string | Uint8Array;
  /** From the repository. */
  cwd?: string;
  env?: Record<string, string>;
}

/** With `using`, code in this process judges as on another system. The disk stays what it is. */
export function asOn(os: Os) {
  const real = setOs(os);
  return { [Symbol.dispose]: () => void setOs(real) };
}

/** A throwaway home folder with a repository in it, and the compiled binary on its PATH. */
export class Sandbox {
  readonly top = Deno.realPathSync(Deno.makeTempDirSync({ prefix: "magus-test-" }));
  readonly home = `${this.top}/home`;
  readonly repo = `${this.home}/code/shop`;
  readonly env: Record<string, string> = {
    HOME: this.home,
    PATH: `${PROJECT}/dist:${Deno.env.get("PATH")}`,
    GIT_CONFIG_NOSYSTEM: "1",
  };

  /** A plain folder, with no git. */
  static bare() {
    const box = new Sandbox();
    box.write("../../.gitconfig", "[user]\nname = Dev\nemail = dev@example.com\n");
    Deno.mkdirSync(box.repo, { recursive: true });
    return box;
  }

  /** A clean repository on `main`, with `files` in its one commit. */
  static async withCommit(files: Record<string, string> = { "README.md": "# shop\n" }) {
    const box = Sandbox.bare();
    for (const [path, text] of Object.entries(files)) box.write(path, text);
    await box.sh("git init -q -b main && git add -A && git commit -qm Start");
    return box;
  }

  /** The repository of `fixtures/sample_repository.sh`: edits, a stash, secrets, build output. */
  static async sample() {
    const box = Sandbox.bare();
    await box.sh(`sh '${PROJECT}/tests/fixtures/sample_repository.sh' "$HOME"`);
    return box;
  }

  write(path: string, text: string) {
    Deno.mkdirSync(dirname(resolve(this.repo, path)), { recursive: true });
    Deno.writeTextFileSync(resolve(this.repo, path), text);
  }

  read(path: string) {
    return Deno.readTextFileSync(resolve(this.repo, path));
  }

  async run(program: string, args: string[], { stdin, cwd = ".", env }: RunOptions = {}) {
    const child = new Deno.Command(program, {
      args,
      cwd: resolve(this.repo, cwd),
      clearEnv: true,
      env: { ...this.env, ...env },
      stdin: stdin === undefined ? "null" : "piped",
      stdout: "piped",
      stderr: "piped",
    }).spawn();
    const fed = stdin === undefined
      ? undefined
      // A program that refuses its input stops reading it.
      : new Blob([stdin as BlobPart]).stream().pipeTo(child.stdin).catch(() => {});
    const [{ code, stdout, stderr }] = await Promise.all([child.output(), fed]);
    const decoder = new TextDecoder();
    return { code, stdout: decoder.decode(stdout), stderr: decoder.decode(stderr) };
  }

  /** Runs set-up commands, which must succeed. */
  async sh(script: string, options?: RunOptions) {
    const { code, stdout, stderr } = await this.run("/bin/sh", ["-ec", script], options);
    assert.equal(code, 0, `${script}\n${stdout}${stderr}`);
    return stdout;
  }

  magus(args: string[], options?: RunOptions) {
    return this.run(BINARY, args, options);
  }

  /** The compiled binary's verdict, with asks shown as asks. */
  async verdict(input: string, flags: readonly string[] = [], options?: RunOptions) {
    const args = ["shell", "-o", "json", "--renders-ask", ...flags, "--", input];
    return JSON.parse((await this.magus(args, options)).stdout);
  }

  /** A `lasting` one asks git once for many verdicts, and never sees a later change. */
  workspace(cwd = ".", lasting = false) {
    return new Workspace(resolve(this.repo, cwd), { env: this.env, lasting });
  }

  /** Judges a command in this process, which is quicker than the binary and records nothing. */
  judge(command: string, where: string | Workspace = ".") {
    const workspace = typeof where === "string" ? this.workspace(where) : where;
    const action = { kind: "command", command } as const;
    const request = { action, cwd: workspace.cwd, caller: {}, abilities: {}, hooked: false };
    return judge({ ...request, phase: "before" }, workspace);
  }

  [Symbol.dispose]() {
    Deno.removeSync(this.top, { recursive: true });
  }
}

/** A captured host event, moved from `/repo` to the sandbox's repository. */
export function envelope(box: Sandbox, name: string) {
  const text = Deno.readTextFileSync(`${PROJECT}/tests/fixtures/envelopes/${name}.json`);
  return JSON.parse(text.replace(/(?<![\w-])\/repo\b/g, box.repo));
}
