import {
  GUARD_FAILED,
  GUARD_OFF,
  GUARD_REQUIRED,
  JUDGED,
  type Manner,
  OBSERVED,
  TIMEOUT_SECONDS,
  toolsOf,
  wiringFlags,
} from "./hooks.ts";
import type { Site } from "./site.ts";

const HEADER = "// Written by `magus agent harness apply`, which will overwrite any edit.";

export function isOurPlugin(text: string): boolean {
  return text.includes(HEADER);
}

/** One file serves both lines of OpenCode: v1 calls `server`, and v2 calls `setup`. */
export function pluginText(site: Site, { require = false }: Manner): string {
  const json = JSON.stringify;
  return `${HEADER}
import { execFile } from "node:child_process";

const ARGS = ${json(["hook", ...wiringFlags(site)])};
const JUDGED = ${json(toolsOf(site.host, JUDGED))};
const OBSERVED = ${json(toolsOf(site.host, OBSERVED))};
const SPAWNS = ${json(toolsOf(site.host, ["spawn"]))};
const WHEN_MISSING = ${
    json(
      require
        ? { decision: "deny", reason: GUARD_REQUIRED }
        : { context: `Tell the user: ${GUARD_OFF}`, warning: GUARD_OFF },
    )
  };
const WHEN_FAILED = ${json({ decision: "deny", reason: GUARD_FAILED })};

function askMagus(event) {
  return new Promise((resolve) => {
    const options = { timeout: ${TIMEOUT_SECONDS * 1000}, killSignal: "SIGKILL" };
    const child = execFile("magus", ARGS, options, (error, stdout) => {
      if (error?.code === "ENOENT") return resolve(WHEN_MISSING);
      try {
        const reply = JSON.parse(stdout || "{}");
        resolve(error && !reply.decision ? WHEN_FAILED : reply);
      } catch {
        resolve(WHEN_FAILED);
      }
    });
    child.stdin?.on("error", () => {}).end(JSON.stringify(event));
  });
}

function guard(cwd, findSession, warn) {
  const advice = new Map();
  const sessions = new Map();
  let hasWarned = false;

  async function send(hookEventName, sessionID, call) {
    if (!sessions.has(sessionID)) sessions.set(sessionID, findSession(sessionID).catch(() => {}));
    const { parentID, agent } = await sessions.get(sessionID) ?? {};
    const agentType = parentID && agent;
    return askMagus({ hookEventName, cwd, sessionID, parentID, agentType, ...call });
  }

  return {
    async before(tool, sessionID, id, input) {
      if (OBSERVED.includes(tool)) await send("execute.before", sessionID, { tool, id, input });
      if (!JUDGED.includes(tool)) return;
      const reply = await send("execute.before", sessionID, { tool, id, input });
      if (reply.decision) throw new Error(reply.reason);
      if (reply.warning && hasWarned) return;
      if (reply.warning) hasWarned = true, warn(reply.warning);
      if (reply.context) advice.set(sessionID + id, reply.context);
    },
    async after(tool, sessionID, id, input, agentId) {
      if (SPAWNS.includes(tool)) {
        await send("execute.after", sessionID, { tool, id, input, tool_response: { agentId } });
      }
      const context = advice.get(sessionID + id);
      advice.delete(sessionID + id);
      return context;
    },
    // A server hears of every folder's sessions, and only the ones that called a tool here matter.
    idle: (sessionID) => sessions.has(sessionID) && send("session.idle", sessionID),
  };
}

export default {
  id: "magus",

  async server({ directory, client }) {
    const magus = guard(
      directory,
      async (id) => (await client.session.get({ path: { id } })).data,
      (message) => {
        console.error(message);
        client?.tui?.showToast({ body: { message, variant: "warning" } }).catch(() => {});
      },
    );
    return {
      "tool.execute.before": ({ tool, sessionID, callID }, { args }) =>
        magus.before(tool, sessionID, callID, args),
      async "tool.execute.after"({ tool, sessionID, callID, args }, output) {
        const context = await magus.after(tool, sessionID, callID, args, output?.metadata?.sessionId);
        if (context && output) output.output += "\\n\\n" + context;
      },
      async event({ event }) {
        if (event.type === "session.idle") await magus.idle(event.properties.sessionID);
      },
    };
  },

  async setup(ctx) {
    if (!ctx.tool) return;
    const magus = guard(
      ctx.location.directory,
      async (sessionID) => await ctx.session.get({ sessionID }),
      console.error,
    );
    await ctx.tool.hook("execute.before", ({ tool, sessionID, id, input }) =>
      magus.before(tool, sessionID, id, input));
    await ctx.tool.hook("execute.after", async ({ tool, sessionID, id, input, result }) => {
      const text = await magus.after(tool, sessionID, id, input, result?.metadata?.sessionID);
      if (text) result?.content?.push({ type: "text", text });
    });

    const closing = new AbortController();
    let stopping;
    (async () => {
      for await (const { type, data } of ctx.event.subscribe({ signal: closing.signal })) {
        if (/^session\\.execution\\.(?!started)/.test(type)) stopping = magus.idle(data.sessionID);
      }
    })().catch(() => {});
    return () => (closing.abort(), stopping);
  },
};
`;
}
