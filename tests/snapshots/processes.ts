import { attempt } from "../../lib/base/errors.ts";
import type { Sandbox } from "../support/sandbox.ts";
import { PROJECT } from "../support/sandbox.ts";

/** Whether a test may mount file systems, in a namespace of its own. */
export function canMount() {
  const script = "unshare -rm mount -t tmpfs none /mnt";
  return new Deno.Command("sh", { args: ["-c", script] }).outputSync().success;
}

/** The command of a hook that does nothing but snapshots: see hook_process.ts. */
export async function buildHook(box: Sandbox) {
  const [map, bundle] = [`${PROJECT}/.tools/import_map.json`, `${box.top}/hook.js`];
  const isMirror = Deno.readTextFileSync(`${PROJECT}/dist/.route`).startsWith("mirror");
  const imports = isMirror ? ["--import-map", map, "--no-lock"] : [];
  const { success, stderr } = await new Deno.Command(Deno.execPath(), {
    args: ["bundle", ...imports, "-o", bundle, `${PROJECT}/tests/snapshots/hook_process.ts`],
    cwd: PROJECT,
  }).output();
  if (!success) throw new Error(new TextDecoder().decode(stderr));
  return [Deno.execPath(), "run", "--no-config", "--allow-all", bundle];
}

/** Starts a program, and kills it once `isTime` holds. Says whether it was still running then. */
export async function killWhen(box: Sandbox, [program, ...args]: string[], isTime: () => boolean) {
  const options = { args, cwd: box.repo, env: box.env, clearEnv: true, stdout: "null" } as const;
  const child = new Deno.Command(program!, options).spawn();
  let hasEnded = false;
  const status = child.status.finally(() => hasEnded = true);
  while (!hasEnded && !isTime()) await new Promise((done) => setTimeout(done, 1));
  // It may end by itself between the look and the kill.
  attempt(() => child.kill("SIGKILL"));
  return (await status).signal === "SIGKILL";
}
