import { decode } from "../base/bytes.ts";
import { digest } from "../base/digest.ts";
import { absolute } from "../base/paths.ts";
import { isString, objectWith, optional } from "../base/shape.ts";
import { readCached, writeCache } from "../state/cache.ts";
import { gitBytes } from "../git/git.ts";
import type { Repository } from "../workspace/repository.ts";
import type { Workspace } from "../workspace/workspace.ts";
import type { PolicyTexts } from "./parse.ts";
import { BUZZ_FILE, FUNCTIONS_FILE, POLICY_FILE } from "./policy.ts";

const NEWLINE = 10;

/** One answer of `git cat-file --batch --follow-symlinks`. */
interface Answer {
  /** An object's type, `missing`, or what became of a link, such as `symlink` or `dangling`. */
  readonly type: string;
  readonly body: string;
}

function* answersIn(output: Uint8Array): Generator<Answer> {
  for (let start = 0, end; (end = output.indexOf(NEWLINE, start)) >= 0;) {
    const header = decode(output.subarray(start, end));
    const [, type = "missing", size] = /(\w+) (\d+)$/.exec(header) ?? [];
    const bodyEnd = size === undefined ? end : end + 1 + Number(size);
    yield { type, body: decode(output.subarray(end + 1, bodyEnd)) };
    start = bodyEnd + 1;
  }
}

function cacheName({ root }: Repository): string {
  return `committed-policy-${digest(root)}`;
}

/** The policy files as `commit` has them, or nothing when git cannot say. */
export async function committedTexts(
  workspace: Workspace,
  repository: Repository,
  commit: string,
): Promise<PolicyTexts | undefined> {
  const names = [POLICY_FILE, BUZZ_FILE, FUNCTIONS_FILE];
  const stdin = `${commit}^{tree}\n${names.map((name) => `${commit}:${name}\n`).join("")}`;
  const args = ["cat-file", "--batch", "--follow-symlinks"];
  const output = await gitBytes(workspace, repository, args, { stdin });
  const [tree, jsonc, buzz, functions] = output ? answersIn(output) : [];
  if (tree?.type !== "tree" || !jsonc || !buzz || !functions) return undefined;

  // Git says `missing` both of a file that the commit lacks and of one that a partial clone has not
  // fetched. The tree tells them apart: each of its entries begins with a mode, a name and a NUL.
  const isUnfetched = (name: string, { type }: Answer): boolean =>
    type === "missing" &&
    ["100644", "100755", "120000"].some((mode) => tree.body.includes(`${mode} ${name}\0`));
  if ([jsonc, buzz, functions].some((answer, at) => isUnfetched(names[at]!, answer))) {
    return undefined;
  }

  const textOf = ({ type, body }: Answer): string | undefined => {
    // A committed link out of the repository delegates to a file that no commit holds.
    if (type === "symlink") return workspace.disk.text(absolute(repository.root, body));
    return type === "blob" ? body : undefined;
  };
  const texts = { jsonc: textOf(jsonc), buzz: textOf(buzz), functions: textOf(functions) };
  if (JSON.stringify(texts) !== JSON.stringify(lastCommittedTexts(workspace, repository))) {
    writeCache(workspace, cacheName(repository), repository.root, texts);
  }
  return texts;
}

/** What `committedTexts` last gave in this checkout, to stand in while git cannot say. */
export function lastCommittedTexts(workspace: Workspace, repository: Repository): PolicyTexts {
  const isTexts = objectWith<Omit<PolicyTexts, "unreadable">>({
    jsonc: optional(isString),
    buzz: optional(isString),
    functions: optional(isString),
  });
  return readCached(workspace, cacheName(repository), repository.root, isTexts) ?? {};
}
