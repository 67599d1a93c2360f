import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { generatedPages } from "../tools/docs/pages.ts";
import { PROJECT, Sandbox } from "./support/sandbox.ts";

const PAGES = [
  "README.md",
  ...[...Deno.readDirSync(`${PROJECT}/docs`)].map(({ name }) => `docs/${name}`),
]
  .filter((path) => path.endsWith(".md"));

const read = (path: string) => Deno.readTextFileSync(resolve(PROJECT, path));

function blocks(page: string, language: string) {
  return [...read(page).matchAll(new RegExp(`^\`\`\`${language}\\n([^]*?)^\`\`\``, "gm"))].map((
    [, block],
  ) => block);
}

Deno.test("the generated pages are current; `make docs` writes them again", async () => {
  for (const [path, text] of Object.entries(await generatedPages())) {
    assert.equal(read(path), text, path);
  }
});

for (const page of PAGES.filter((page) => blocks(page, "(?:sh|console)").length > 0)) {
  Deno.test(`the commands in ${page} work as shown`, async () => {
    using box = await Sandbox.sample();
    for (const transcript of blocks(page, "console")) {
      for (const exchange of transcript.split(/^\$ /m).slice(1)) {
        const [command, ...shown] = exchange.split("\n");
        const { stdout } = await box.run("sh", ["-c", command]);
        assert.ok(stdout.startsWith(shown.join("\n")), `${command}\n${stdout}`);
      }
    }
    // Each line runs alone, since `set -e` would not notice a `! command` that succeeds.
    for (const line of blocks(page, "sh").flatMap((block) => block.trim().split("\n"))) {
      await box.sh(line);
    }
  });
}

Deno.test("every link between pages leads to a page, and to a heading on it", () => {
  for (const page of PAGES) {
    for (const [, file, anchor] of read(page).matchAll(/\]\((?!\w+:)([^)#]*)#?([^)]*)\)/g)) {
      const target = file ? resolve(PROJECT, dirname(page), file) : page;
      assert.ok(existsSync(resolve(PROJECT, target)), `${page} links to ${file}`);
      const anchors = [...read(target).matchAll(/^#+ (.*)/gm)].map(([, title]) =>
        title.toLowerCase().replace(/[^\w -]/g, "").replaceAll(" ", "-")
      );
      assert.ok(!anchor || anchors.includes(anchor), `${page} links to ${file}#${anchor}`);
    }
  }
});
