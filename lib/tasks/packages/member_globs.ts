import { childOf } from "../../base/paths.ts";
import { isString, listOf } from "../../base/shape.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { fieldsOf, parseManifest, stringsOf } from "../data.ts";
import { cachedAnswer, ProjectFiles } from "../files.ts";
import { parseYaml } from "../yaml.ts";

/** The globs of a monorepo's packages, `!` before those left out; none if `top` is not its top. */
export function readMemberGlobs(files: ProjectFiles, top: string): string[] {
  const text = (name: string): string | undefined => files.text(childOf(top, name));
  const lists = [
    parseManifest(text("package.json")).workspaces,
    parseManifest(text("deno.json") ?? text("deno.jsonc")).workspace,
    parseYaml(text("pnpm-workspace.yaml")),
  ].map((list) => fieldsOf(list).packages ?? fieldsOf(list).members ?? list);
  return [...new Set(stringsOf(...lists))].map((glob) => glob.replace(/(?<=^!?)\.\/|\/$/g, ""));
}

/** The same, cached where that spares loading the YAML parser. */
export function memberGlobs(workspace: Workspace, top: string): string[] {
  const files = new ProjectFiles(workspace);
  const read = (): string[] => readMemberGlobs(files, top);
  return workspace.disk.exists(childOf(top, "pnpm-workspace.yaml"))
    ? cachedAnswer(files, ["members", top], listOf(isString), read)
    : workspace.memo(`members:${top}`, read);
}
