// These tests run on Windows itself, or under Wine, which has no git, sh or PowerShell. They drive
// the magus that MAGUS_COMMAND spells as a JSON list, or else the one on PATH.

import assert from "node:assert/strict";

const [PROGRAM, ...PREFIX]: string[] = JSON.parse(Deno.env.get("MAGUS_COMMAND") ?? '["magus"]');

/** Hooks can find this magus on PATH. */
export const IS_INSTALLED = !Deno.env.has("MAGUS_COMMAND");

export const DRIVE = Deno.env.get("SystemDrive") ?? "C:";

function output(program: string, args: string[], cwd: string) {
  try {
    return new Deno.Command(program, { args, cwd }).outputSync();
  } catch {
    return undefined;
  }
}

export const HAS_GIT = output("git", ["--version"], `${DRIVE}/`)?.success === true;

/** `C:/a/b` as each of Windows's shells and tools can spell it. */
export function spellings(path: string) {
  const [letter, rest] = [path[0]!.toLowerCase(), path.slice(2)];
  const backslashed = path.replaceAll("/", "\\");
  return [
    path,
    backslashed,
    `\\\\?\\${backslashed}`,
    `/${letter}${rest}`,
    `/cygdrive/${letter}${rest}`,
    `/mnt/${letter}${rest}`,
    path.toUpperCase(),
    path.toLowerCase(),
  ];
}

/** A home folder, a repository with unsaved work, and other data, all outside the real temp. */
export class WindowsBox {
  readonly top = Deno.makeTempDirSync({ dir: `${DRIVE}\\`, prefix: "magus-test-" })
    .replaceAll("\\", "/");
  readonly home = `${this.top}/Zoë Smith`;
  readonly temp = `${this.home}/AppData/Local/Temp`;
  readonly repo = `${this.top}/Shop`;
  readonly env: Record<string, string> = {
    HOME: "",
    USERPROFILE: this.home.replaceAll("/", "\\"),
    TEMP: this.temp.replaceAll("/", "\\"),
    TMP: this.temp.replaceAll("/", "\\"),
    APPDATA: `${this.home}/AppData/Roaming`.replaceAll("/", "\\"),
    LOCALAPPDATA: `${this.home}/AppData/Local`.replaceAll("/", "\\"),
    ProgramData: `${this.top}/ProgramData`.replaceAll("/", "\\"),
  };

  constructor(files: Record<string, string> = {}) {
    for (const path of ["Docs/tax.pdf", ".ssh/id_rsa", "AppData/Local/Temp/old/a.txt"]) {
      this.write(`${this.home}/${path}`, "text\n");
    }
    this.write(`${this.top}/data/orders.csv`, "1,2\n");
    const committed = { ".gitignore": "node_modules\n.env\n", "src/App.ts": "one\n", ...files };
    for (const [path, text] of Object.entries(committed)) this.write(path, text);
    this.#commit();
    this.write("src/App.ts", "edited\n");
    this.write(".env", "KEY=value\n");
    this.write("node_modules/x/index.js", "built\n");
  }

  #commit() {
    if (!HAS_GIT) {
      this.write(".git/HEAD", "ref: refs/heads/main\n");
      for (const name of ["objects", "refs"]) Deno.mkdirSync(`${this.repo}/.git/${name}`);
      return;
    }
    const author = ["-c", "user.name=Dev", "-c", "user.email=dev@example.com"];
    for (const args of [["init", "-b", "main"], ["add", "-A"], [...author, "commit", "-m", "A"]]) {
      assert.ok(output("git", args, this.repo)?.success, args.join(" "));
    }
  }

  #resolved(path: string) {
    return path.startsWith(this.top) ? path : `${this.repo}/${path}`;
  }

  write(path: string, text: string) {
    Deno.mkdirSync(this.#resolved(path).replace(/\/[^/]+$/, ""), { recursive: true });
    Deno.writeTextFileSync(this.#resolved(path), text);
  }

  read(path: string) {
    return Deno.readTextFileSync(this.#resolved(path));
  }

  async magus(args: string[], stdin = "") {
    const child = new Deno.Command(PROGRAM!, {
      args: [...PREFIX, ...args],
      cwd: this.repo,
      env: this.env,
      stdin: "piped",
      stdout: "piped",
      stderr: "piped",
    }).spawn();
    const fed = new Blob([stdin]).stream().pipeTo(child.stdin).catch(() => {});
    const [{ code, stdout, stderr }] = await Promise.all([child.output(), fed]);
    const decoder = new TextDecoder();
    return { code, stdout: decoder.decode(stdout), stderr: decoder.decode(stderr) };
  }

  /** Runs a command that must succeed, and gives what it printed. */
  async ok(...args: string[]) {
    const { code, stdout, stderr } = await this.magus(args);
    assert.equal(code, 0, `magus ${args.join(" ")}\n${stdout}${stderr}`);
    return stdout;
  }

  /** Claude Code's event before a tool call. */
  event(tool_name: string, tool_input: object) {
    const cwd = this.repo.replaceAll("/", "\\");
    return { hook_event_name: "PreToolUse", session_id: "s", cwd, tool_name, tool_input };
  }

  bash(command: string) {
    return this.event("Bash", { command });
  }

  /** Asserts, with one process, which rule stops each event or Bash command. None is a pass. */
  async expect(rule: string | undefined, calls: (string | object)[]) {
    const events = calls.map((call) => typeof call === "string" ? this.bash(call) : call);
    const lines = events.map((event) => JSON.stringify(event));
    const { stdout, stderr } = await this.magus(["replay", "-o", "json", "-"], lines.join("\n"));
    const verdicts = stdout.trim().split("\n").map((line) => JSON.parse(line));
    assert.equal(verdicts.length, calls.length, stderr);
    const wrong = verdicts.flatMap((verdict, index) => {
      const stoppedBy = ["deny", "ask"].includes(verdict.decision) ? verdict.rule : undefined;
      return stoppedBy === rule
        ? []
        : [`${JSON.stringify(calls[index])}: ${stoppedBy ?? "passed"}`];
    });
    assert.deepEqual(wrong, []);
  }

  [Symbol.dispose]() {
    Deno.removeSync(this.top, { recursive: true });
  }
}
