// Prints the notices for what dist/magus holds. Usage: notices.ts [DENO FLAG...]
import { decode } from "../../lib/base/bytes.ts";

/** The part of `deno info --json` that is read here. */
interface Graph {
  modules: { specifier: string; npmPackage?: string }[];
  npmPackages: Record<string, { dependencies: string[]; localPath: string }>;
}

async function outputOf<T>(program: string, args: string[]): Promise<T> {
  const { success, stdout } = await new Deno.Command(program, { args, stderr: "inherit" }).output();
  if (!success) throw new Error(`${program} ${args.join(" ")} failed`);
  return JSON.parse(decode(stdout));
}

function notice(title: string, text: string): string {
  return `${title}\n${"-".repeat(title.length)}\n\n${text.trim()}`;
}

function licenceIn(folder: string): string {
  const file = [...Deno.readDirSync(folder)].find(({ name }) => /^licen[cs]e/i.test(name));
  if (!file) throw new Error(`${folder} has no licence file`);
  return Deno.readTextFileSync(`${folder}/${file.name}`);
}

/** Errs towards too many: a dependency is listed even if only the package's own command uses it. */
function npmNotices({ modules, npmPackages }: Graph): string[] {
  const bundled = new Set(modules.flatMap(({ npmPackage }) => npmPackage ?? []));
  for (const id of bundled) npmPackages[id]!.dependencies.forEach((needed) => bundled.add(needed));
  return [...bundled].filter((id) => !id.startsWith("@types/")).sort().map((id) =>
    notice(id, licenceIn(npmPackages[id]!.localPath))
  );
}

function standardPackages({ modules }: Graph): string[] {
  const ids = modules.flatMap(({ specifier }) => {
    const [, name, version] = /^https:\/\/[^/]+\/(@[^/]+\/[^/]+)\/([^/]+)\//.exec(specifier) ?? [];
    if (name && !name.startsWith("@std/")) throw new Error(`The licence of ${name} is not known`);
    return name ? [`${name}@${version}`] : [];
  });
  return [...new Set(ids)].sort();
}

const graph = await outputOf<Graph>(Deno.execPath(), ["info", "--json", ...Deno.args, "main.ts"]);
const { deno } = await outputOf<{ deno: string }>("dist/magus", ["version", "-o", "json"]);
const denoLicence = Deno.readTextFileSync(new URL("deno_license.txt", import.meta.url));
const standard = standardPackages(graph);

console.log([
  "The magus binary contains the following software.",
  notice(
    `Deno runtime ${deno}`,
    `${denoLicence}
The runtime in turn contains V8 (BSD 3-Clause), ICU (Unicode License) and Rust crates under their
own licences. Cargo.lock at https://github.com/denoland/deno/tree/v${deno} names each crate.`,
  ),
  ...standard.length > 0 ? [notice(standard.join(", "), denoLicence)] : [],
  ...npmNotices(graph),
].join("\n\n\n"));
