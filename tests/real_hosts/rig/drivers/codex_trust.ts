import { join } from "node:path";
import { toml } from "../config_file.ts";
import type { Config } from "../driver.ts";
import { startIsolated } from "../namespace.ts";
import type { Workspace } from "../workspace.ts";

export const CODEX_CONFIG_FILE = ".codex/config.toml";

interface ListedHook {
  key: string;
  currentHash: string;
}

export async function trustProjectAndHooks(workspace: Workspace): Promise<void> {
  const file = join(workspace.home, CODEX_CONFIG_FILE);
  const append = (config: Config) => workspace.write(file, workspace.read(file) + toml(config));

  // This comes first: an untrusted project's hooks are not even listed.
  append({ projects: { [workspace.repo]: { trust_level: "trusted" } } });
  for (const { key, currentHash } of await listHooks(workspace)) {
    append({ hooks: { state: { [key]: { trusted_hash: currentHash } } } });
  }
}

/**
 * A hook's hash is `sha256:` and the digest of compact JSON with sorted keys: `event_name` in snake
 * case, `hooks` holding that one handler with its defaults filled in, and the group's `matcher`.
 * The defaults are Codex's to change, so we ask it for the hash.
 */
async function listHooks({ program, repo, surroundings }: Workspace): Promise<ListedHook[]> {
  const server = startIsolated([program, "app-server"], surroundings);
  const stderr = new Response(server.stderr).text();
  const requests = [
    { id: 1, method: "initialize", params: { clientInfo: { name: "magus-tests", version: "0" } } },
    { method: "initialized" },
    { id: 2, method: "hooks/list", params: { cwds: [repo] } },
  ];
  const stdin = server.stdin.getWriter();
  await stdin.write(
    new TextEncoder().encode(requests.map((request) => JSON.stringify(request) + "\n").join("")),
  );

  // The server quits at the end of its input, answered or not, so stdin stays open until then.
  let output = "";
  let answer;
  for await (const chunk of server.stdout.pipeThrough(new TextDecoderStream())) {
    output += chunk;
    if (answer) continue;
    answer = output.split("\n").slice(0, -1).map((line) => JSON.parse(line)).find(({ id }) =>
      id === 2
    );
    if (answer) await stdin.close();
  }
  const [complaints] = await Promise.all([stderr, server.status]);
  if (!answer?.result) throw new Error(`Codex did not list its hooks:\n${output}${complaints}`);
  return answer.result.data[0].hooks;
}
