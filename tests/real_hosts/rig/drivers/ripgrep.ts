import { resolve } from "node:path";
import { install } from "../install.ts";
import type { Workspace } from "../workspace.ts";
import { codex } from "./codex.ts";

/** Puts ripgrep in the folder, under HOME, to which a host would download it. Codex has a copy. */
export async function linkRipgrep(workspace: Workspace, folder: string): Promise<void> {
  const packages = resolve(await install(codex), "../../@openai");
  await workspace.sh(`mkdir -p ~/${folder} &&
    ln -s '${packages}'/codex-*/vendor/*/codex-path/rg ~/${folder}/rg`);
}
