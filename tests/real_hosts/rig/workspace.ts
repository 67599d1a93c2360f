import { existsSync } from "node:fs";
import { delimiter, dirname, join, resolve } from "node:path";
import { CHECKOUT } from "./install.ts";
import { runIsolated, type Surroundings } from "./namespace.ts";

const SYSTEM_PATH = ["/usr/bin", "/bin", "/usr/sbin", "/sbin"];
const GIT_CONFIG = "[user]\nname = Test\nemail = test@example.com\n[init]\ndefaultBranch = main\n";

/** A temporary HOME and a git repository with one empty commit, for one run of one host. */
export class Workspace {
  readonly root = Deno.realPathSync(Deno.makeTempDirSync({ prefix: "magus-host-" }));
  readonly home = join(this.root, "home");
  readonly repo = join(this.root, "repo");
  readonly env = {
    HOME: this.home,
    TMPDIR: join(this.root, "tmp"),
    PATH: [...new Set([join(CHECKOUT, "dist"), ...foldersWithNode(), ...SYSTEM_PATH])].join(
      delimiter,
    ),
    SHELL: "/bin/bash",
  };

  /** `program` is the path of the installed host. */
  constructor(readonly program: string) {}

  async initialise(): Promise<void> {
    for (const folder of [this.repo, this.env.TMPDIR]) Deno.mkdirSync(folder);
    this.write(join(this.home, ".gitconfig"), GIT_CONFIG);
    // Some hosts use a login shell, and /etc/profile may reset PATH.
    this.write(join(this.home, ".profile"), `export PATH='${this.env.PATH}'\n`);
    await this.sh("git init --quiet && git commit --quiet --allow-empty --message Start");
  }

  get surroundings(): Surroundings {
    return { cwd: this.repo, env: this.env, timeLimitMs: 30_000 };
  }

  /** Runs a command as the user would, in the repository. Returns stdout, or throws if it fails. */
  sh(command: string): Promise<string> {
    return runIsolated(["bash", "-c", command], this.surroundings);
  }

  /** Paths are relative to the repository, or absolute. */
  write(path: string, content: string): void {
    const file = resolve(this.repo, path);
    Deno.mkdirSync(dirname(file), { recursive: true });
    Deno.writeTextFileSync(file, content);
  }

  /** Returns `undefined` when there is no such file. */
  read(path: string): string | undefined {
    return this.has(path) ? Deno.readTextFileSync(resolve(this.repo, path)) : undefined;
  }

  has(path: string): boolean {
    return existsSync(resolve(this.repo, path));
  }

  remove(): Promise<void> {
    return Deno.remove(this.root, { recursive: true });
  }
}

/** Several hosts start through Node, which may be installed outside the system's folders. */
function foldersWithNode(): string[] {
  const folders = Deno.env.get("PATH")?.split(delimiter) ?? [];
  return folders.filter((folder) => existsSync(join(folder, "node"))).slice(0, 1);
}
