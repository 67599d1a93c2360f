import assert from "node:assert/strict";
import { Sandbox } from "../support/sandbox.ts";

/** Each command, with the paths that are saved before it runs. */
const SAVED: Record<string, string[]> = {
  "tree -L 2 -o out.txt src": ["out.txt"],
  "git log --output=out.txt": ["out.txt"],
  "git show --output out.txt HEAD": ["out.txt"],
  "git -C src diff --output=out.txt": ["src/out.txt"],
  "find src -fprint out.txt -fprintf sizes.txt %s": ["out.txt", "sizes.txt"],
  "eslint -o out.txt src": ["out.txt"],
  "curl -c jar.txt -D out.txt https://example.com": ["jar.txt", "out.txt"],
  "wget -O - -o out.txt https://example.com": ["out.txt"],
  "wget -O - -a out.txt https://example.com": ["out.txt"],
  "ls | less -o out.txt | cat": ["out.txt"],
  "sort -o out.txt README.md": ["out.txt"],
  "sed -i.bak s/a/b/ *.md": ["README.md", "README.md.bak"],
  "sed -i .bak s/a/b/ README.md": ["README.md", "README.md.bak"],
  "sed -i'src/old_*' s/a/b/ README.md": ["README.md", "src/old_README.md"],
  "sed -i '' s/a/b/ README.md": ["README.md"],
  "yq -s .name all.yml": ["the workspace"],
  "jq -s . all.json; yq .name all.yml": [],
  "curl -D - -c /dev/null https://example.com": [],
  "git log --output-indicator-new=x; tree src": [],
};

Deno.test("a file that a program writes beside its main work is saved first", async () => {
  using box = await Sandbox.withCommit({ "README.md": "# shop\n", "src/app.ts": "a\n" });
  for (const [command, expected] of Object.entries(SAVED)) {
    const { stdout } = await box.magus(["explain", "-o", "json", "--", command]);
    const { saved } = JSON.parse(stdout);
    assert.deepEqual(saved.workspace ? ["the workspace"] : saved.paths, expected, command);
  }
});
