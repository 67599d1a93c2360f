import { digest } from "../base/digest.ts";
import type { PluginFormat, PluginOptions } from "./wiring.ts";

/** The digests of what 0.1.0 wrote, without `--require` and with it. */
const EARLIER_RELEASES = ["82c6ae0e68a2419c", "039372bd330717a5"];

/** One file serves both lines of OpenCode: v1 calls `server`, and v2 calls `setup`. */
function text(options: PluginOptions): string {
  const json = JSON.stringify;
  const whenMissing = options.require
    ? { decision: "deny", reason: options.whenMissing }
    : { warning: options.whenMissing };
  return `import { spawn } from "node:child_process";

const ARGS = ${json(options.args)};
const JUDGED = ${json(options.judgedTools)};
const OBSERVED = ${json(options.observedTools)};
const SPAWNS = ${json(options.spawnTools)};
const WHEN_MISSING = ${json(whenMissing)};
const WHEN_FAILED = ${json({ decision: "deny", reason: options.whenFailed })};

function askMagus(event) {
  return new Promise((resolve) => {
    // Detached, because OpenCode ends its process group on the heels of the last stop event.
    const child = spawn("magus", ARGS, { stdio: ["pipe", "pipe", "ignore"], detached: true, windowsHide: true });
    const timer = setTimeout(() => {
      child.kill("SIGKILL");
      resolve(WHEN_FAILED);
    }, ${options.timeoutSeconds * 1000});
    const settle = (reply) => {
      clearTimeout(timer);
      resolve(reply);
    };
    let stdout = "";
    child.on("error", ({ code }) => settle(code === "ENOENT" ? WHEN_MISSING : WHEN_FAILED));
    child.on("close", (code) => {
      try {
        const reply = JSON.parse(stdout || "{}");
        settle(code === 0 || reply.decision ? reply : WHEN_FAILED);
      } catch {
        settle(WHEN_FAILED);
      }
    });
    child.stdout?.setEncoding("utf8").on("data", (text) => stdout += text);
    child.stdin?.on("error", () => {}).end(JSON.stringify(event));
  });
}

function guard(cwd, findSession, listServers, warn) {
  const sessions = new Map();
  const advice = new Map();

  // A session starts, for magus, with its first tool call, and hears its greeting with a result.
  async function start(sessionID) {
    const { parentID, agent } = await findSession(sessionID).catch(() => {}) ?? {};
    const caller = { cwd, sessionID, parentID, agentType: parentID && agent };
    const hookEventName = parentID ? "subagent.start" : "session.start";
    const { context, warning } = await askMagus({ hookEventName, ...caller });
    if (warning) warn(warning);
    return { caller, greeting: warning ? "Tell the user: " + warning : context };
  }

  async function send(hookEventName, sessionID, call) {
    if (!sessions.has(sessionID)) sessions.set(sessionID, start(sessionID));
    const { caller } = await sessions.get(sessionID);
    return askMagus({ hookEventName, ...caller, ...call });
  }

  // An MCP tool is named "server_tool", with an underscore for each unusual character.
  async function serversOf(tool) {
    const names = (await listServers()).map((name) => name.replace(/[^\\w-]/g, "_"));
    return names.filter((name) => tool.startsWith(name + "_"));
  }

  return {
    serversOf,
    async before(tool, sessionID, id, input) {
      const isOwn = JUDGED.includes(tool) || OBSERVED.includes(tool);
      const servers = isOwn ? [] : await serversOf(tool);
      if (!isOwn && servers.length === 0) return;
      const reply = await send("execute.before", sessionID, { tool, servers, id, input });
      if (reply.decision && !OBSERVED.includes(tool)) throw new Error(reply.reason);
      if (reply.context) advice.set(sessionID + id, reply.context);
    },
    async after(tool, sessionID, id, input, agentId) {
      if (SPAWNS.includes(tool)) {
        await send("execute.after", sessionID, { tool, id, input, tool_response: { agentId } });
      }
      const session = await sessions.get(sessionID) ?? {};
      const texts = [session.greeting, advice.get(sessionID + id)];
      delete session.greeting;
      advice.delete(sessionID + id);
      return texts.filter(Boolean).join("\\n");
    },
    // A server hears of every folder's sessions, and only the ones that called a tool here matter.
    async idle(sessionID) {
      if (!sessions.has(sessionID)) return;
      const { warning } = await send("session.idle", sessionID);
      if (warning && warning !== WHEN_MISSING.warning) warn(warning);
    },
  };
}

export default {
  id: "magus",

  async server({ directory, client }) {
    let settings;
    const magus = guard(
      directory,
      async (id) => (await client.session.get({ path: { id } })).data,
      () => Object.keys(settings?.mcp ?? {}),
      (message) => {
        console.error(message);
        client?.tui?.showToast({ body: { message, variant: "warning" } }).catch(() => {});
      },
    );
    return {
      config(loaded) {
        settings = loaded;
      },
      "tool.execute.before": ({ tool, sessionID, callID }, { args }) =>
        magus.before(tool, sessionID, callID, args),
      async "tool.execute.after"({ tool, sessionID, callID, args }, output) {
        const context = await magus.after(tool, sessionID, callID, args, output?.metadata?.sessionId);
        if (!context || !output) return;
        if (Array.isArray(output.content)) output.content.push({ type: "text", text: context });
        else output.output += "\\n\\n" + context;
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
      async () => (await ctx.mcp?.list())?.data.map(({ name }) => name) ?? [],
      console.error,
    );
    await ctx.tool.hook("execute.before", ({ tool, sessionID, id, input }) =>
      magus.before(tool, sessionID, id, input));
    await ctx.tool.hook("execute.after", async ({ tool, sessionID, id, input, result }) => {
      // An MCP call is made by a script, under the script's id, and its result is the script's data.
      if (!JUDGED.includes(tool) && (await magus.serversOf(tool)).length > 0) return;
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
    return () => {
      closing.abort();
      return stopping;
    };
  },
};
`;
}

export const opencodePlugin: PluginFormat = {
  text,
  requiresMagus: (text) => /WHEN_MISSING = \{\s*"?decision/.test(text),
  isEarlierRelease: (text) => EARLIER_RELEASES.includes(digest(text.replaceAll("\r\n", "\n"))),
};
