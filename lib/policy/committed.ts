import { decode } from "../base/bytes.ts";
import { absolute } from "../base/paths.ts";
import { gitBytes } from "../workspace/git.ts";
import type { Repository } from "../workspace/repository.ts";
import type { Workspace } from "../workspace/workspace.ts";
import type { PolicyTexts } from "./parse.ts";
import { BUZZ_FILE, POLICY_FILE } from "./policy.ts";

const NEWLINE = 10;

/** The policy files as `commit` has them, or nothing when git cannot say. */
export async function committedTexts(
  workspace: Workspace,
  repository: Repository,
  commit: string,
): Promise<PolicyTexts | undefined> {
  const stdin = `${commit}:${POLICY_FILE}\n${commit}:${BUZZ_FILE}\n`;
  const output = await gitBytes(
    workspace,
    repository,
    ["cat-file", "--batch", "--follow-symlinks"],
    { stdin },
  );
  if (!output) return undefined;
  let position = 0;
  const next = (): string | undefined => {
    const headerEnd = output.indexOf(NEWLINE, position);
    const header = decode(output.subarray(position, headerEnd));
    const size = Number(/ (\d+)$/.exec(header)?.[1] ?? -1);
    position = headerEnd + 1 + size + 1;
    const body = size < 0 ? undefined : decode(output.subarray(headerEnd + 1, position - 1));
    // A committed link out of the repository delegates to a file that no commit holds.
    if (body && header.startsWith("symlink ")) {
      return workspace.disk.text(absolute(repository.root, body));
    }
    return header.includes(" blob ") ? body : undefined;
  };
  return { jsonc: next(), buzz: next() };
}
