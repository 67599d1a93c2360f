// Bundles main.ts into FOLDER/magus.js and FOLDER/chunks/. Usage: bundle.ts FOLDER FLAVOUR [DENO FLAG...]
// With no lock file, as under IMPORT_MAP, Deno finds a package's files only once it is imported.
import "@jitl/quickjs-wasmfile-release-sync";
import { WASM_FILE, wasmFromPackage } from "../lib/policy/quickjs/wasm.ts";
import { regroup } from "./regroup.ts";

const [folder = "", flavour = "", ...denoFlags] = Deno.args;

/** Deno resolves the imports, minifies, and splits the code at every `import()`. */
async function split(into: string): Promise<void> {
  const options = ["--quiet", "--minify", "--code-splitting", "--outdir", into];
  // The builds that packages make for browsers load no `node:` module.
  options.push("--platform=browser");
  const { success } = await new Deno.Command(Deno.execPath(), {
    args: ["bundle", ...options, ...denoFlags, "main.ts"],
  }).spawn().status;
  if (!success) throw new Error("`deno bundle` failed");
}

async function digest(text: string): Promise<string> {
  const bytes = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(text));
  return new Uint8Array(bytes).toHex().slice(0, 12);
}

const pieces = await Deno.makeTempDir({ dir: folder });
try {
  await split(pieces);
  const { hot, lazy } = await regroup(`${pieces}/main.js`);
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
