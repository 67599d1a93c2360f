import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import type { Driver } from "./driver.ts";

export const CHECKOUT = resolve(import.meta.dirname!, "../../..");

/** Installs the pinned host unless it is there already, and returns the path of its program. */
export async function install({ name, npm }: Pick<Driver, "name" | "npm">): Promise<string> {
  const folder = join(CHECKOUT, ".tools/hosts", name);
  await Deno.mkdir(folder, { recursive: true });
  using lock = await Deno.open(join(folder, "lock"), { create: true, write: true });
  await lock.lock(true);

  // Written last, so that an interrupted install is done again.
  const stamp = join(folder, "installed");
  const pinned = `${npm.name}@${npm.version}`;
  if (!existsSync(stamp) || await Deno.readTextFile(stamp) !== pinned) {
    const { success, stderr } = await new Deno.Command("npm", {
      args: ["install", "--prefix", folder, "--save-exact", "--no-audit", "--no-fund", pinned],
    }).output();
    if (!success) throw new Error(`Cannot install ${pinned}:\n${new TextDecoder().decode(stderr)}`);
    await Deno.writeTextFile(stamp, pinned);
  }
  return join(folder, "node_modules/.bin", npm.bin);
}
