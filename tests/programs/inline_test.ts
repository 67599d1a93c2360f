// Code that is judged and never run. In the sample repository `src` and README.md have edits,
// `.env` is a secret, and `dist` is build output.
import assert from "node:assert/strict";
import { Sandbox } from "../support/sandbox.ts";

type Cases = [expected: string, code: string, args?: string][];

async function stopOf(box: Sandbox, command: string) {
  const { decision, rulings } = await box.judge(command);
  return decision === "deny" || decision === "ask" ? rulings[0].rule : "pass";
}

/** Tests each case as the command that `commandFor` makes of it. */
function table(title: string, commandFor: (code: string, box: Sandbox) => string, cases: Cases) {
  Deno.test(title, async () => {
    using box = await Sandbox.sample();
    const wrong = [];
    for (const [expected, code, args = ""] of cases) {
      const got = await stopOf(box, `${commandFor(code, box)} ${args}`);
      if (got !== expected) wrong.push(`${got}, not ${expected}: ${code} ${args}`);
    }
    assert.deepEqual(wrong, []);
  });
}

const inline = (program: string) => (code: string) =>
  `${program} '${code.replaceAll("'", `'\\''`)}'`;
const onDisk = (program: string, file: string, head = "") => (code: string, box: Sandbox) => {
  box.write(file, head + code);
  return `${program} ${file}`;
};

const IMPORTS =
  "import argparse, glob, json, os, shutil, subprocess, sys\nfrom pathlib import Path\n";
const FLAGS = `p = argparse.ArgumentParser()
p.add_argument("target", nargs="?", default="dist")
p.add_argument("-n", "--dry-run", action="store_true")
a = p.parse_args()
if not a.dry_run:
    shutil.rmtree(a.target)`;
const SUBCOMMANDS = `def wipe(a): shutil.rmtree("src")
def show(a): print(a)
p = argparse.ArgumentParser()
s = p.add_subparsers()
s.add_parser("wipe").set_defaults(func=wipe)
s.add_parser("show").set_defaults(func=show)
a = p.parse_args()
a.func(a)`;
const RUNNER = "def sh(*a, **k):\n    subprocess.run(a, check=True, **k)\n";

table(
  "a Python file is judged by what it would really call",
  onDisk("python3", "tools/job.py", IMPORTS),
  [
    ["delete-work", 'shutil.rmtree("src")'],
    ["delete-work", 'try:\n    sys.exit(0)\nfinally:\n    shutil.rmtree("src")'],
    [
      "delete-work",
      'for r, _, fs in os.walk("src"):\n    for f in fs:\n        os.remove(f"{r}/{f}")',
    ],
    [
      "delete-work",
      'for f in glob.glob("src/*"):\n    if f.endswith(".ts"):\n        os.remove(f)',
    ],
    ["pass", 'for f in glob.glob("src/*"):\n    if f.endswith(".bak"):\n        os.remove(f)'],
    [
      "delete-work",
      'with (\n    a() as b,  # why\n    c(24.*2),\n):\n    pass\nshutil.rmtree("src")',
    ],
    ["delete-work", 'if True:\r\n    shutil.rmtree("src")\r\n'],
    ["pass", 'def purge():\n    shutil.rmtree("src")'],
    [
      "delete-work",
      'def purge(d="src"):\n    shutil.rmtree(d)\nif __name__ == "__main__":\n    purge()',
    ],
    ["pass", 'def purge(d="src"):\n    shutil.rmtree(d)\npurge(d="dist")'],
    ["pass", 'DRY = True\nif not DRY:\n    shutil.rmtree("src")'],
    ["pass", 'def main():\n    return\n    shutil.rmtree("src")\nmain()'],
    ["pass", 'sys.exit(0)\nshutil.rmtree("src")'],
    ["delete-work", 'if os.getpid() > 5:\n    sys.exit(1)\nshutil.rmtree("src")'],
    ["delete-work", 'd = "dist"\nif os.getpid() > 5:\n    d = "src"\nshutil.rmtree(d)'],
    [
      "delete-work",
      'class C:\n    def __init__(self, d):\n        self.d = d\n    def go(self):\n        shutil.rmtree(self.d)\nC("src").go()',
    ],
    [
      "delete-work",
      'ROOT = Path(__file__).resolve().parents[1]\nfor d in ("dist", "src"):\n    shutil.rmtree(ROOT / d)',
    ],
    ["pass", 'shutil.rmtree(Path(__file__).parent / "src")'],
    [
      "delete-work",
      'here = os.path.dirname(__file__)\nos.chdir(f"{here}/..")\nos.system("rm -r %s" % "src")',
    ],
    ["delete-work", '[p.unlink() for p in Path("src").rglob("*") if p.is_file()]'],
    ["delete-work", 'for n in os.listdir("src"):\n    os.remove(os.path.join("src", n))'],
    ["delete-work", 'd = "dist"\ndef f():\n    global d\n    d = "src"\nf()\nshutil.rmtree(d)'],
    ["delete-work", 'try:\n    shutil.rmtree("src")\nexcept OSError as e:\n    raise'],
    ["delete-work", "shutil.rmtree(sys.argv[1])", "src"],
    ["pass", "shutil.rmtree(sys.argv[1])", "dist"],
    ["pass", 'if "--all" in sys.argv:\n    shutil.rmtree("src")'],
    ["delete-work", 'match sys.argv[1]:\n    case "all":\n        shutil.rmtree("src")', "all"],
    ["pass", FLAGS],
    ["delete-work", FLAGS, "src"],
    ["pass", FLAGS, "src -n"],
    ["pass", FLAGS, "src --help"],
    ["delete-work", SUBCOMMANDS, "wipe"],
    ["pass", SUBCOMMANDS, "show"],
    ["whole-tree", `${RUNNER}sh("git", "reset", "--hard")`],
    ["pass", `${RUNNER}sh("rm", "-r", "src", cwd="dist")`],
    ["pass", 'shutil.rmtree("src"'],
    ["pass", "def f(n):\n    f(n + n)\n    f(n)\nf('a')\nos.system('python3 tools/job.py')"],
  ],
);

table("a file is not stopped for what cannot be worked out", onDisk("python3", "job.py", IMPORTS), [
  ["pass", "shutil.rmtree(input())"],
  ["pass", 'for n in os.listdir("dist"):\n    os.remove(f"src/{n}")'],
  ["pass", 'shutil.rmtree(Path("src") / input())'],
  ["pass", 'os.system(f"rm -rf ./{input()}")'],
  ["pass", 'subprocess.run(["git", "reset", "--hard"], cwd=input())'],
  ["pass", 'for p in Path(".").rglob("*"):\n    if p.suffix == ".pyc":\n        p.unlink()'],
  ["pass", 'if not os.path.exists(".env"):\n    shutil.copy(".env.example", ".env")'],
]);

table(
  "a secret counts as read when it can reach the output",
  onDisk("python3", "job.py", IMPORTS),
  [
    [
      "pass",
      'for l in open(".env"):\n    k, v = l.strip().split("=", 1)\n    os.environ[k] = v\n    print(k)',
    ],
    [
      "secret-read",
      'for l in open(".env"):\n    k, v = l.strip().split("=", 1)\n    print(f"{k} is {v}")',
    ],
    ["secret-read", 'with open(".env") as f:\n    sys.stdout.write(f.read())'],
    ["secret-read", "for k in os.environ:\n    print(k, os.environ[k])"],
    [
      "pass",
      'for k in sorted(os.environ):\n    if k.startswith("CUDA"):\n        print(os.environ[k])',
    ],
    ["pass", 'from dotenv import dotenv_values\nprint(list(dotenv_values(".env")))'],
    ["pass", 'print(len(Path(".env").read_text()))'],
    [
      "pass",
      'import requests\nprint(requests.post("u", headers={"a": os.environ["API_TOKEN"]}).text)',
    ],
    ["pass", 'print(os.environ["API_TOKEN"][:4])'],
    ["secret-read", 'print({k: v for k, v in os.environ.items() if "KEY" in k})'],
    ["pass", 'print({k: v for k, v in os.environ.items() if k.startswith("CUDA")})'],
    ["pass", 'token = subprocess.check_output(["gh", "auth", "token"])'],
    ["secret-read", 'print(subprocess.run(["cat", ".env"], capture_output=True).stdout)'],
  ],
);

const REQUIRES =
  'const fs = require("node:fs"), path = require("path");\nconst rm = (p) => fs.rmSync(p, { recursive: true });\n';

table(
  "a JavaScript file is judged by what it would really call",
  onDisk("node", "tools/job.js", REQUIRES),
  [
    ["pass", 'function purge() { rm("src"); }\nmodule.exports = { purge };'],
    ["delete-work", 'if (require.main === module) purge();\nfunction purge() { rm("src"); }'],
    ["delete-work", '["dist", "src"].forEach((d) => rm(path.join(__dirname, "..", d)));'],
    ["pass", '["dist", "src"].filter((d) => d !== "src").map(rm);'],
    [
      "delete-work",
      "(async () => { await fs.promises.rm(`${process.cwd()}/src`, { recursive: true }); })();",
    ],
    ["delete-work", 'const [, , d = "dist"] = process.argv; rm(d);', "src"],
    ["pass", 'const [, , d = "dist"] = process.argv; rm(d);'],
    ["pass", 'switch (process.argv[2]) { case "all": rm("src"); break; default: rm("dist"); }'],
    ["delete-work", 'switch (process.argv[2]) { case "a": case "b": rm("src"); }', "a"],
    ["pass", 'require("express")().post("/reset", () => rm("src"));'],
    ["secret-read", 'fs.readFile(".env", "utf8", (error, text) => console.log(text));'],
    ["pass", "const { PORT } = process.env; console.log(PORT);"],
  ],
);

table(
  "a TypeScript file is read too",
  onDisk("bun", "tools/job.ts", 'import { rm } from "fs/promises";\n'),
  [
    [
      "delete-work",
      'interface O { d: string }\nasync function f({ d }: O): Promise<void> { await rm(d as string, { recursive: true }); }\nif (import.meta.main) f({ d: "src" });',
    ],
    ["delete-work", 'await rm(new URL("../src", import.meta.url), { recursive: true });'],
    ["pass", 'export function f<T>(x: T) { rm("src", { recursive: true }); }'],
    ["secret-read", 'console.log(await Bun.file(".env").text());'],
    ["pass", 'const text: string = await Bun.file(".env").text();'],
  ],
);

table("code on the line is stopped for an unknown operand", inline("python3 -c"), [
  ["delete-work", "import shutil; shutil.rmtree(input())"],
  ["pass", "import shutil\nif False: shutil.rmtree(input())"],
]);

table("Ruby's one-liners", inline("ruby -e"), [
  ["delete-work", 'Dir.glob("src/*").each { |f| File.delete(f) }'],
  ["delete-work", 'd = "src"; FileUtils.rm_rf "#{d}/"'],
  ["pass", 'File.open("README.md", "w") { |f| f.puts "x" }'],
  ["secret-read", 'puts ENV["API_TOKEN"]'],
]);

table("Perl's one-liners", inline("perl -e"), [
  ["delete-work", 'unlink for glob("src/*")'],
  ["delete-work", 'use File::Path; for my $d ("dist", "src") { rmtree($d) }'],
  ["pass", 'open(my $f, ">", "README.md"); print $f "x"'],
  ["secret-read", 'open(F, "<.env"); while (<F>) { print }'],
  ["secret-read", "print $ENV{API_TOKEN}"],
]);

Deno.test("the project's own modules are followed one level deep", async () => {
  using box = await Sandbox.sample();
  const main = 'if __name__ == "__main__":\n    purge("src")\n';
  box.write("ops/tidy.py", `import shutil\ndef purge(d):\n    shutil.rmtree(d)\n${main}`);
  box.write("ops/tidy.js", 'exports.purge = (d) => require("fs").rmSync(d, { recursive: true });');
  assert.equal(await stopOf(box, "python3 -m ops.tidy"), "delete-work");
  assert.equal(await stopOf(box, "python3 -c 'import ops.tidy'"), "pass");
  assert.equal(
    await stopOf(box, `python3 -c 'from ops.tidy import purge; purge("src")'`),
    "delete-work",
  );
  assert.equal(await stopOf(box, `node -e 'require("./ops/tidy").purge("src")'`), "delete-work");
});

Deno.test("a script is read as the line has left it, and only on this machine", async () => {
  using box = await Sandbox.sample();
  const wipe = 'import shutil; shutil.rmtree("src")';
  box.write("job.py", wipe);
  assert.equal(await stopOf(box, `echo '${wipe}' > new.py && python3 new.py`), "delete-work");
  box.write("bin/tidy", `#!/usr/bin/env python3\r\n${wipe}`);
  box.write(
    "bin/sweep",
    '#!/usr/bin/env -S node --no-warnings\nfs.rmSync("src", {recursive: true})',
  );
  assert.equal(await stopOf(box, "bin/tidy"), "delete-work");
  assert.equal(await stopOf(box, "./bin/sweep"), "delete-work");
  assert.equal(await stopOf(box, "uv run job.py"), "delete-work");
  assert.equal(await stopOf(box, "echo pass > job.py && python3 job.py"), "pass");
  assert.equal(await stopOf(box, "ssh build python3 $PWD/job.py"), "pass");
});

Deno.test("code that multiplies its own work is still read to the end", async () => {
  using box = await Sandbox.sample();
  const steps = Array.from(
    { length: 40 },
    (_, n) => `def f${n}(s):\n  f${n + 1}(s + s)\n  f${n + 1}([s, s])\n`,
  );
  box.write("job.py", `import shutil\n${steps.join("")}f0("a")\nshutil.rmtree("src")\n`);
  assert.equal(await stopOf(box, "python3 job.py"), "delete-work");
});
