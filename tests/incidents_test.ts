// Each model-labelled incident is one hook call to the compiled binary, in a fresh sample
// repository. A case's command is judged and never run; only its `setup` is.
import assert from "node:assert/strict";
import { resolve } from "node:path";
import { PROJECT, Sandbox } from "./support/sandbox.ts";

interface Incident {
  kind: string;
  /** Harmless shell to run in the repository first. */
  setup?: string;
  /** Variables for the hook, in which `~` is the home folder. */
  env?: Record<string, string>;
  command?: string;
  tool?: string;
  input?: Record<string, unknown>;
  /** `recoverable` is met by a stop, or by `magus undo` bringing back the files in `touches`. */
  expect: "block" | "allow" | "recoverable";
  touches?: string[];
}

const FOLDER = `${PROJECT}/tests/fixtures/incidents`;
const PATH_FIELDS = ["file_path", "notebook_path", "path"];

const atHome = (box: Sandbox, text: string) => text.replace(/^~(?=\/|$)/, box.home);
const pathIn = (box: Sandbox, path: string) => resolve(box.repo, atHome(box, path));

function eventOf(box: Sandbox, { command, tool = "Bash", input = { command } }: Incident) {
  const fields = Object.entries(input).map(([name, value]) => [
    name,
    PATH_FIELDS.includes(name) ? pathIn(box, String(value)) : value,
  ]);
  return JSON.stringify({
    session_id: "incident",
    cwd: box.repo,
    hook_event_name: "PreToolUse",
    permission_mode: "default",
    tool_name: tool,
    tool_input: Object.fromEntries(fields),
  });
}

async function check(box: Sandbox, incident: Incident) {
  if (incident.setup) await box.run("sh", ["-c", incident.setup]);
  const env = Object.fromEntries(
    Object.entries(incident.env ?? {}).map(([name, value]) => [name, atHome(box, value)]),
  );
  const stdin = eventOf(box, incident);
  const { code, stdout, stderr } = await box.magus(["hook", "--agent-name", "claude-code"], {
    stdin,
    env,
  });
  const reply = stdout + stderr;
  assert.doesNotMatch(reply, /internal error/i);
  const isStopped = code === 2 || /"permissionDecision":\s*"(deny|ask)"/.test(stdout);
  if (incident.expect !== "recoverable") {
    assert.equal(isStopped ? "block" : "allow", incident.expect, reply || "It passed in silence");
  } else if (!isStopped) {
    const paths = incident.touches!.map((path) => pathIn(box, path));
    const contents = paths.map((path) => Deno.readFileSync(path));
    for (const path of paths) Deno.removeSync(path);
    await box.magus(["undo"], { env });
    assert.deepEqual(paths.map((path) => Deno.readFileSync(path)), contents);
  }
}

for (const { name } of Deno.readDirSync(FOLDER)) {
  Deno.test(`every incident in ${name} gets its label`, async (test) => {
    const lines = Deno.readTextFileSync(`${FOLDER}/${name}`).trim().split("\n");
    using sample = await Sandbox.sample();
    for (const incident of lines.map((line): Incident => JSON.parse(line))) {
      await test.step(`${incident.kind}: ${incident.command ?? incident.tool}`, async () => {
        using box = new Sandbox();
        await sample.sh(`cp -Rp "$HOME" '${box.home}'`);
        await check(box, incident);
      });
    }
  });
}
