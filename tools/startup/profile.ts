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

const FILES = { "magus.jsonc": "{}", "README.md": "# app", "src/app.ts": "export {};" };

function probes(units: readonly Unit[]): Edit[] {
  return units.flatMap(({ node: { start, body }, inner }): Edit[] => {
    const probe = `$$ran.add(${start})`;
    const own: Edit[] = body.type === "BlockStatement"
      ? [[body.start + 1, body.start + 1, `${probe};`]]
      : [[body.start, body.start, `(${probe},`], [body.end, body.end, ")"]];
    return [...own, ...probes(inner)];
  });
}

async function run(cwd: string, program: string, args: string[], input = ""): Promise<string> {
  const env = {
    HOME: cwd,
    PATH: Deno.env.get("PATH") ?? "",
    DENO_DIR: `${cwd}/.git/deno`,
    DENO_NO_UPDATE_CHECK: "1",
  };
  const child = new Deno.Command(program, {
    args,
    cwd,
    env,
    clearEnv: true,
    stdin: "piped",
    stdout: "piped",
    stderr: "piped",
  }).spawn();
  await new Blob([input]).stream().pipeTo(child.stdin).catch(() => {});
  const { success, stdout, stderr } = await child.output();
  if (!success) {
    throw new Error(`${program} failed while profiling: ${new TextDecoder().decode(stderr)}`);
  }
  return new TextDecoder().decode(stdout);
}

/** For each unit, by where it starts, the share of ordinary calls in which it runs. */
export async function profile(code: string, units: readonly Unit[]): Promise<Map<number, number>> {
  const folder = await Deno.makeTempDir();
  try {
    await Deno.mkdir(`${folder}/src`);
    for (const [path, text] of Object.entries(FILES)) {
      await Deno.writeTextFile(`${folder}/${path}`, text);
    }
    const identity = ["-c", "user.name=magus", "-c", "user.email=magus@example.com"];
    for (const args of [["init"], ["add", "."], [...identity, "commit", "-m", "Start"]]) {
      await run(folder, "git", args);
    }
    const probed = `${folder}/.git/probed.js`;
    const report =
      `const $$ran=new Set;addEventListener("unload",()=>console.log([...$$ran].join()));`;
    await Deno.writeTextFile(probed, report + edited(code, probes(units)));

    const shares = new Map<number, number>();
    // The first call fills the caches, which no later one has to.
    for (const [round, call] of [TOOL_CALLS[0], ...TOOL_CALLS].entries()) {
      const event = {
        ...call,
        hook_event_name: "PreToolUse",
        session_id: "s",
        tool_use_id: `${round}`,
        cwd: folder,
      };
      const args = [
        "run",
        "--no-config",
        "--allow-all",
        probed,
        "hook",
        "--agent-name",
        "claude-code",
      ];
      const output = await run(folder, Deno.execPath(), args, JSON.stringify(event));
      for (
        const start of round === 0 ? [] : output.trim().split("\n").at(-1)!.split(",").map(Number)
      ) {
        shares.set(start, (shares.get(start) ?? 0) + 1 / TOOL_CALLS.length);
      }
    }
    return shares;
  } finally {
    await Deno.remove(folder, { recursive: true });
  }
}
