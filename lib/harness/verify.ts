import { decode, encode } from "../base/bytes.ts";
import { attempt, messageOf } from "../base/errors.ts";
import { excerpt } from "../base/text.ts";
import { asFields, type Fields } from "../hosts/fields.ts";
import { stateWrite } from "../rules/protection/state_write.ts";
import { quote } from "../shell/quote.ts";
import type { Fault } from "./fault.ts";
import { isResident } from "./handlers.ts";
import { hookLaunch, type Launch } from "./hook_shell.ts";
import { TIMEOUT_SECONDS, wiringFlags } from "./hooks.ts";
import { applyCommand, type Inspection } from "./inspect.ts";
import { pathFix } from "./path.ts";
import { serverArguments } from "./server.ts";

interface HookOutput {
  readonly code: number;
  readonly reply: string;
  readonly stderr: string;
}

/** Runs a command as a host would, but with its state in `scratch`, so that it leaves no trace. */
async function run(
  { program, args, stdin }: Launch,
  cwd: string,
  scratch: string,
): Promise<HookOutput> {
  const child = new Deno.Command(program, {
    args: [...args],
    cwd,
    env: { MAGUS_STATE_DIR: `${scratch}/state`, MAGUS_SNAPSHOT_DIR: `${scratch}/store` },
    stdin: "piped",
    stdout: "piped",
    stderr: "piped",
  }).spawn();
  const writer = child.stdin.getWriter();
  writer.write(encode(stdin)).then(() => writer.close()).catch(() => {});
  let timer: ReturnType<typeof setTimeout> | undefined;
  const result = await Promise.race([
    child.output(),
    new Promise<undefined>((expire) =>
      timer = setTimeout(() => expire(undefined), TIMEOUT_SECONDS * 1000)
    ),
  ]);
  clearTimeout(timer);
  if (result) {
    return {
      code: result.code,
      reply: decode(result.stdout).trim(),
      stderr: decode(result.stderr).trim(),
    };
  }
  attempt(() => child.kill("SIGKILL"));
  return { code: -1, reply: "", stderr: `no reply within ${TIMEOUT_SECONDS} seconds` };
}

/** The call that a host makes of a resident handler's templates. */
function toolCall(handler: Fields, event: Fields): Fields {
  const filled = Object.entries(asFields(handler.input) ?? {}).map(([name, template]) => [
    name,
    event[String(template).slice("${".length, -"}".length)] ?? "",
  ]);
  const params = { name: handler.tool, arguments: Object.fromEntries(filled) };
  return { jsonrpc: "2.0", id: 1, method: "tools/call", params };
}

async function send(
  { location, guard }: Inspection,
  command: string,
  scratch: string,
): Promise<HookOutput> {
  const event = location.wiring.sampleEvent(command, scratch);
  const { workspace, wiring } = location;
  const runMagus = (args: readonly string[], input: Fields): Promise<HookOutput> =>
    run({ program: "magus", args, stdin: `${JSON.stringify(input)}\n` }, workspace.root, scratch);
  if (!guard) return runMagus(["hook", ...wiringFlags(location)], event);
  if (!isResident(guard)) {
    const launch = hookLaunch(
      wiring.settings?.shell ?? {},
      guard,
      JSON.stringify(event),
      workspace,
    );
    return run(launch, workspace.root, scratch);
  }
  const output = await runMagus(serverArguments(location), toolCall(guard, event));
  return {
    ...output,
    reply: attempt(() => JSON.parse(output.reply).result.content[0].text) ?? output.reply,
  };
}

function described({ code, reply, stderr }: HookOutput): string {
  return `exit ${code} and ${excerpt(reply || stderr || "no output", 200)}`;
}

async function wrongReply(inspection: Inspection, scratch: string): Promise<string | undefined> {
  const { dialect } = inspection.location.host;
  const harmless = await send(inspection, "true", scratch);
  if (harmless.code !== 0 || harmless.reply !== (JSON.stringify(dialect.reply({})) ?? "")) {
    return `A harmless command got ${described(harmless)}`;
  }
  // Denied under any project's policy, since it is judged outside the project, and safe even if run.
  const harmful = await send(inspection, quote(["rm", "-r", `${scratch}/state`]), scratch);
  const shape = attempt(() =>
    JSON.stringify(
      JSON.parse(harmful.reply),
      (_, value) =>
        typeof value === "string" && value.includes(`[${stateWrite.name}]`) ? "why" : value,
    )
  );
  const isDenied = shape === JSON.stringify(dialect.reply({ decision: "deny", reason: "why" }));
  return isDenied && [0, 2].includes(harmful.code)
    ? undefined
    : `A harmful command got ${described(harmful)}`;
}

/** Sends the wired command a harmless event and a harmful one. Gives what is wrong, if anything. */
export async function verify(inspection: Inspection): Promise<readonly Fault[]> {
  const { location, isWired, faults } = inspection;
  const fix = applyCommand(location);
  if (faults.length > 0) return faults;
  if (!isWired) return [{ problem: "Not wired", fix }];
  let scratch: string;
  try {
    scratch = location.workspace.disk.real(Deno.makeTempDirSync({ prefix: "magus-verify-" }));
  } catch (error) {
    const problem = `No temporary folder could be made for the test: ${messageOf(error)}`;
    return [{ problem, fix: "Make room there, or set TMPDIR." }];
  }
  try {
    const problem = await wrongReply(inspection, scratch).catch(messageOf);
    if (!problem) return [];
    return [
      location.workspace.findProgram("magus")
        ? { problem, fix }
        : { problem: "magus is not on PATH", fix: pathFix() },
    ];
  } finally {
    Deno.removeSync(scratch, { recursive: true });
  }
}
