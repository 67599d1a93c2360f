import { generatedPages } from "./docs/pages.ts";

for (const [path, text] of Object.entries(await generatedPages())) {
  await Deno.writeTextFile(path, text);
}
