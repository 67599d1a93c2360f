// The part of every plugin that talks to magus. It is JavaScript for Node and Bun, kept as text.

/** The settings at the top of a plugin. */
export interface PluginOptions {
  readonly args: readonly string[];
  readonly judgedTools: readonly string[];
  readonly observedTools: readonly string[];
  readonly spawnTools: readonly string[];
  /** A missing magus blocks the call, where otherwise it only warns. */
  readonly require: boolean;
  readonly whenMissing: string;
  readonly whenFailed: string;
  readonly timeoutMs: number;
}

/** Defines `askMagus(event)`, which never rejects, and denies whatever magus did not answer. */
const CLIENT = `
function findMagus() {
  const name = process.platform === "win32" ? "magus.exe" : "magus";
  for (const folder of (process.env.PATH ?? "").split(delimiter).filter(isAbsolute)) {
    const path = join(folder, name);
    try {
      const file = statSync(path, { throwIfNoEntry: false });
      if (file?.isFile()) return { path, stamp: [path, file.ino, file.size, file.mtimeMs].join() };
    } catch {
      // A folder that cannot be read holds nothing that could be run.
    }
  }
}

function replyIn({ result }) {
  if (!result || result.isError) return WHEN_FAILED;
  return JSON.parse(result.content[0].text || "{}");
}

// Its "send" gives nothing when the process ends without an answer.
function startServer({ path, stamp }) {
  // Detached, because a host may end its process group on the heels of the last event. The server
  // ends when its stdin does.
  const child = spawn(path, ARGS, { stdio: ["pipe", "pipe", "ignore"], detached: true, windowsHide: true });
  const waiting = new Map();
  let lastId = 0;
  const server = {
    stamp,
    isRunning: true,
    send: (event) =>
      new Promise((resolve) => {
        const id = ++lastId;
        const params = { name: "hook", arguments: event };
        waiting.set(id, resolve);
        child.stdin.write(JSON.stringify({ jsonrpc: "2.0", id, method: "tools/call", params }) + "\\n");
      }),
    retire: () => child.stdin.end(),
    kill() {
      server.isRunning = false;
      child.kill("SIGKILL");
      for (const resolve of waiting.values()) resolve();
    },
  };
  child.on("error", server.kill).on("close", server.kill);
  child.stdin.on("error", server.kill);
  createInterface({ input: child.stdout }).on("line", (line) => {
    try {
      const response = JSON.parse(line);
      waiting.get(response.id)(replyIn(response));
      waiting.delete(response.id);
    } catch {
      server.kill();
    }
  });
  // An idle server must not keep the host from exiting.
  for (const handle of [child, child.stdin, child.stdout]) handle.unref?.();
  return server;
}

let server;

function serverFor(binary) {
  if (server?.isRunning && server.stamp === binary.stamp) return server;
  server?.retire();
  return server = startServer(binary);
}

async function askMagus(event) {
  const binary = findMagus();
  if (!binary) return WHEN_MISSING;
  let asked;
  let isLate = false;
  const timer = setTimeout(() => {
    isLate = true;
    asked.kill();
  }, TIMEOUT_MS);
  try {
    // A server may have died unnoticed since the last call, so a new one gets a second try.
    for (let tries = 0; tries < 2 && !isLate; tries++) {
      asked = serverFor(binary);
      const reply = await asked.send(event);
      if (reply) return reply;
    }
    return WHEN_FAILED;
  } catch {
    return WHEN_FAILED;
  } finally {
    clearTimeout(timer);
  }
}
`;

/** Defines `startSession(caller, warn)`. `caller` holds the fields that each of its events has. */
const SESSION = `
const joined = (...texts) => texts.filter(Boolean).join("\\n");

async function startSession(caller, warn) {
  const send = (hook_event_name, fields) => askMagus({ hook_event_name, ...caller, ...fields });
  const { context, warning } = await send(caller.parent_agent_id ? "subagent.start" : "session.start");
  if (warning) warn(warning);
  let greeting = warning ? "Tell the user: " + warning : context;
  const advice = new Map();

  return {
    // Gives a decision with its reason, or nothing for a call that may run.
    async before(call, adviceId = call.tool_use_id) {
      const { decision, reason, context } = await send("execute.before", call);
      if (decision && !OBSERVED.includes(call.tool_name)) return { decision, reason: joined(reason, context) };
      if (context) advice.set(adviceId, joined(advice.get(adviceId), context));
    },
    async after(call, agentId) {
      if (SPAWNS.includes(call.tool_name)) await send("execute.after", { ...call, tool_response: { agentId } });
    },
    // What the model should hear with a call's result. The first also gets the session's greeting.
    takeAdvice(id) {
      const text = joined(greeting, advice.get(id));
      greeting = undefined;
      advice.delete(id);
      return text;
    },
    async stop() {
      const reply = await send("session.idle");
      if (reply.warning && reply !== WHEN_MISSING) warn(reply.warning);
    },
  };
}
`;

export function pluginCore(options: PluginOptions): string {
  const json = JSON.stringify;
  const whenMissing = options.require
    ? { decision: "deny", reason: options.whenMissing }
    : { warning: options.whenMissing };
  return `import { spawn } from "node:child_process";
import { statSync } from "node:fs";
import { delimiter, isAbsolute, join } from "node:path";
import { createInterface } from "node:readline";

const ARGS = ${json(options.args)};
const JUDGED = ${json(options.judgedTools)};
const OBSERVED = ${json(options.observedTools)};
const SPAWNS = ${json(options.spawnTools)};
const TIMEOUT_MS = ${options.timeoutMs};
const WHEN_MISSING = ${json(whenMissing)};
const WHEN_FAILED = ${json({ decision: "deny", reason: options.whenFailed })};
${CLIENT}${SESSION}`;
}

/** Whether a plugin that magus wrote was given `require`. */
export function requiresMagus(plugin: string): boolean {
  return /WHEN_MISSING = \{\s*"?decision/.test(plugin);
}
