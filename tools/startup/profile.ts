import { decode } from "../../lib/base/bytes.ts";
import { type Edit, edited, type Unit } from "./functions.ts";

/** Ordinary calls, which are the ones that must start fast. */
const COMMANDS = [
  "git status --short",
  "git log --oneline -5 2>&1 | head -20",
  "git diff main...HEAD -- src/app.ts",
  'git add src/app.ts && git commit -m "Fix the parser"',
  "grep -n 'def parse' src/app.ts",
  'grep -rn "class Parser" src | head',
  "cat src/app.ts",
  "nl -ba src/app.ts | sed -n '10,40p'",
  "sed -n '1,80p' README.md",
  "ls -la src/ 2>/dev/null",
  "cd src && ls *.ts",
  "npm run build 2>&1 | tail -5",
  "python3 check.py",
  "gh pr view 12 --json title --jq '.title'",
  "cat <<'EOF' > check.py\nprint(1)\nEOF\npython3 check.py",
  'echo "branch: $(git branch --show-current)"; test -f "$HOME/x" || echo no',
];

const TOOL_CALLS = [
  ...COMMANDS.map((command) => ({ tool_name: "Bash", tool_input: { command } })),
  { tool_name: "Edit", tool_input: { file_path: "src/app.ts" } },
  { tool_name: "Read", tool_input: { file_path: "src/app.ts" } },
];

/** Enough of a repository, and of git, for the first call to find and cache the policy. */
const FILES = {
  ".git/HEAD": "ref: refs/heads/main\n",
  ".git/refs/heads/main": `${"1".repeat(40)}\n`,
  "bin/git": "#!/bin/sh\necho policy missing; echo magusfile missing\n",
  "magus.jsonc": "{}",
  "README.md": "# app",
  "src/app.ts": "export {};",
};

function probes(units: readonly Unit[]): Edit[] {
  return units.flatMap(({ node: { start, body }, inner }): Edit[] => {
    const probe = `$$ran.add(${start})`;
    const own: Edit[] = body.type === "BlockStatement"
      ? [[body.start + 1, body.start + 1, `${probe};`]]
      : [[body.start, body.start, `(${probe},`], [body.end, body.end, ")"]];
    return [...own, ...probes(inner)];
  });
}

/** Where each unit that ran for `event` starts. */
async function unitsRun(folder: string, event: object): Promise<number[]> {
  await Deno.writeTextFile(
    `${folder}/event.json`,
    JSON.stringify({ ...event, hook_event_name: "PreToolUse", session_id: "s" }),
  );
  const { success, stdout, stderr } = await new Deno.Command("/bin/sh", {
    args: [
      "-c",
      '"$0" run --no-config --allow-all probed.js hook --agent-name claude-code <event.json',
      Deno.execPath(),
    ],
    cwd: folder,
    clearEnv: true,
    env: { HOME: folder, PATH: `${folder}/bin`, DENO_NO_UPDATE_CHECK: "1" },
  }).output();
  if (!success) throw new Error(`A call failed while profiling: ${decode(stderr)}`);
  return decode(stdout).trim().split("\n").at(-1)!.split(",").map(Number);
}

/** For each unit, by where it starts, the share of ordinary calls in which it runs. */
export async function profile(code: string, units: readonly Unit[]): Promise<Map<number, number>> {
  const folder = await Deno.realPath(await Deno.makeTempDir({ dir: "dist" }));
  try {
    const report =
      `const $$ran=new Set;addEventListener("unload",()=>console.log([...$$ran].join()));`;
    for (
      const [path, text] of Object.entries({
        ...FILES,
        "probed.js": report + edited(code, probes(units)),
      })
    ) {
      await Deno.mkdir(`${folder}/${path}`.replace(/[^/]*$/, ""), { recursive: true });
      await Deno.writeTextFile(`${folder}/${path}`, text, { mode: 0o755 });
    }
    // The first call fills the caches, which no later one has to.
    await unitsRun(folder, TOOL_CALLS[0]!);
    const shares = new Map<number, number>();
    for (const [round, call] of TOOL_CALLS.entries()) {
      for (
        const start of await unitsRun(folder, { ...call, cwd: folder, tool_use_id: `call${round}` })
      ) {
        shares.set(start, (shares.get(start) ?? 0) + 1 / TOOL_CALLS.length);
      }
    }
    return shares;
  } finally {
    await Deno.remove(folder, { recursive: true });
  }
}
