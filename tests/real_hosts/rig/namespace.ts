/** The mock has a network to itself, so its port never clashes. */
export const MODEL_ADDRESS = { hostname: "127.0.0.1", port: 8787 };
export const MODEL_URL = `http://${MODEL_ADDRESS.hostname}:${MODEL_ADDRESS.port}`;

export interface Surroundings {
  cwd: string;
  /** The whole environment: nothing is inherited. */
  env: Record<string, string>;
  timeLimitMs: number;
}

/**
 * Starts a program with loopback as its only network. It gets its own process tree too, so
 * whatever it leaves running ends with it.
 */
export function startIsolated(argv: string[], { cwd, env, timeLimitMs }: Surroundings) {
  // Posing as root would have Codex claim the real root's folder in /tmp. So an ordinary user keeps
  // their id, and holds capabilities only until loopback is up.
  const isRoot = Deno.uid() === 0;
  const asUser = isRoot ? [] : ["--map-current-user", "--keep-caps"];
  const dropCapabilities = isRoot ? [] : ["setpriv", "--inh-caps=-all", "--ambient-caps=-all"];
  return new Deno.Command("timeout", {
    args: [
      ...["--foreground", "--signal=KILL", `${timeLimitMs / 1000}`],
      ...["unshare", ...asUser, "--net", "--pid", "--mount-proc", "--kill-child"],
      // The closing `exit` keeps the shell on as process 1, which has to reap orphans.
      ...["sh", "-c", 'ip link set lo up && "$@"; exit', "sh", ...dropCapabilities, ...argv],
    ],
    cwd,
    env,
    clearEnv: true,
    stdin: "piped",
    stdout: "piped",
    stderr: "piped",
  }).spawn();
}

/** Returns the program's stdout, and throws unless it succeeds. */
export async function runIsolated(argv: string[], surroundings: Surroundings, input = "") {
  const child = startIsolated(argv, surroundings);
  const [{ code, stdout, stderr }] = await Promise.all([
    child.output(),
    // A program that ends without reading is explained by its exit code, not by the broken pipe.
    new Blob([input]).stream().pipeTo(child.stdin).catch(() => {}),
  ]);
  const decoder = new TextDecoder();
  if (code === 0) return decoder.decode(stdout);
  throw new Error(
    `Exit ${code} from ${argv.join(" ")}\n${decoder.decode(stdout)}${decoder.decode(stderr)}`,
  );
}
