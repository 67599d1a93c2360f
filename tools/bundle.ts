// Bundles main.ts into FOLDER/magus.js and FOLDER/chunks/. Usage: bundle.ts FOLDER FLAVOUR [DENO FLAG...]
// With no lock file, as under IMPORT_MAP, Deno finds a package's files only once it is imported.
import "@jitl/quickjs-wasmfile-release-sync";
import { WASM_FILE, wasmFromPackage } from "../lib/policy/quickjs/wasm.ts";
import { CHUNKS } from "./chunks.ts";
import { type Groups, regroup } from "./regroup.ts";

const [folder = "", flavour = "", ...denoFlags] = Deno.args;

/** Deno resolves the imports, minifies, and splits the code at every `import()`. */
async function split(into: string): Promise<void> {
  const options = [
    "--quiet",
    "--minify",
    "--code-splitting",
    "--sourcemap=external",
    "--outdir",
    into,
  ];
  // The builds that packages make for browsers load no `node:` module.
  options.push("--platform=browser");
  const { success } = await new Deno.Command(Deno.execPath(), {
    args: ["bundle", ...options, ...denoFlags, "main.ts"],
  }).spawn().status;
  if (!success) throw new Error("`deno bundle` failed");
}

/** `CHUNKS`, with each source file replaced by the piece in `folder` that holds it. */
function groupsIn(folder: string): Groups {
  const pieces = [...Deno.readDirSync(folder)].filter(({ name }) => name.endsWith(".js"))
    .map(({ name }) => {
      const map: { sources: string[] } = JSON.parse(Deno.readTextFileSync(`${folder}/${name}.map`));
      return { path: `${folder}/${name}`, sources: map.sources };
    });
  const pieceWith = (file: string): string => {
    const piece = pieces.find(({ sources }) => sources.some((path) => path.endsWith(`/${file}`)));
    if (!piece) throw new Error(`tools/chunks.ts names ${file}, which is not in the bundle`);
    return piece.path;
  };
  return Object.fromEntries(
    Object.entries(CHUNKS).map(([name, files]) => [name, files.map(pieceWith)]),
  );
}

async function digest(text: string): Promise<string> {
  const bytes = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(text));
  return new Uint8Array(bytes).toHex().slice(0, 12);
}

const pieces = await Deno.realPath(await Deno.makeTempDir({ dir: folder }));
try {
  await split(pieces);
  const { hot, lazy } = await regroup(`${pieces}/main.js`, groupsIn(pieces));
  const id = await digest([hot, ...lazy].map(({ code }) => code).join(""));

  await Deno.mkdir(`${folder}/chunks`);
  await Deno.writeFile(`${folder}/chunks/${WASM_FILE}`, await wasmFromPackage());
  for (const { fileName, code } of lazy) await Deno.writeTextFile(`${folder}/${fileName}`, code);
  await Deno.writeTextFile(
    `${folder}/${hot.fileName}`,
    `globalThis.magusBuild=${JSON.stringify({ flavour, id })};${hot.code}`,
  );
} finally {
  await Deno.remove(pieces, { recursive: true });
}
