import { childOf } from "../../base/paths.ts";
import { entriesOf, type Fields, fieldsOf, parseManifest, stringsOf, textOf } from "../data.ts";
import type { ReaderInput } from "../reader.ts";

/** A script of package.json, or a task of deno.json. */
export interface Script {
  readonly file: string;
  readonly command: string;
  /** The tasks that Deno runs first. */
  readonly dependencies: readonly string[];
  /** Whether `pre<name>` and `post<name>` run around it. */
  readonly hasHooks: boolean;
}

export interface Package {
  readonly folder: string;
  readonly name: string | undefined;
  /** Its package.json. */
  readonly manifest: Fields;
  readonly scripts: ReadonlyMap<string, Script>;
}

export function readPackage(input: ReaderInput, folder: string): Package {
  const { request, files, budget } = input;
  const read = (path: string): Fields => parseManifest(budget.paid(files.text(path) ?? ""));
  const file = childOf(folder, "package.json");
  const manifest = read(file);
  const scripts = new Map<string, Script>();
  for (const [name, command] of entriesOf(manifest.scripts)) {
    if (typeof command !== "string") continue;
    scripts.set(name, { file, command, dependencies: [], hasHooks: true });
  }
  const usual = ["deno.json", "deno.jsonc"].map((name) => childOf(folder, name));
  const named = request.file !== undefined && !request.members ? [input.file] : [];
  const denoFile = request.runner === "deno" && [...named, ...usual].find((at) => files.isFile(at));
  if (!denoFile) return { folder, name: textOf(manifest.name), manifest, scripts };

  const config = read(denoFile);
  for (const [name, task] of entriesOf(config.tasks)) {
    const [command = ""] = stringsOf(task, fieldsOf(task).command);
    const dependencies = stringsOf(fieldsOf(task).dependencies);
    scripts.set(name, { file: denoFile, command, dependencies, hasHooks: false });
  }
  return { folder, name: textOf(config.name ?? manifest.name), manifest, scripts };
}
