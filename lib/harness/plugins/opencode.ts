/** One file serves both lines of OpenCode, and Kilo: v1 calls `server`, and v2 calls `setup`. */
export const OPENCODE_ADAPTER = `
function guard(cwd, findSession, listServers, warn) {
  const sessions = new Map();

  async function start(session_id) {
    const { parentID, agent } = await findSession(session_id).catch(() => {}) ?? {};
    return startSession({ cwd, session_id, parent_agent_id: parentID, agent_type: parentID && agent }, warn);
  }

  // A session starts, for magus, with its first tool call.
  function sessionOf(id) {
    if (!sessions.has(id)) sessions.set(id, start(id));
    return sessions.get(id);
  }

  // An MCP tool is named "server_tool", with an underscore for each unusual character.
  async function serversOf(tool) {
    const names = (await listServers()).map((name) => name.replace(/[^\\w-]/g, "_"));
    return names.filter((name) => tool.startsWith(name + "_"));
  }

  return {
    serversOf,
    async before(tool_name, sessionID, tool_use_id, tool_input) {
      const isOwn = JUDGED.includes(tool_name) || OBSERVED.includes(tool_name);
      const servers = isOwn ? [] : await serversOf(tool_name);
      if (!isOwn && servers.length === 0) return;
      const session = await sessionOf(sessionID);
      const refusal = await session.before({ tool_name, tool_use_id, tool_input, servers });
      if (refusal) throw new Error(refusal.reason);
    },
    async after(tool_name, sessionID, tool_use_id, tool_input, agentId) {
      const session = await sessions.get(sessionID);
      await session?.after({ tool_name, tool_use_id, tool_input }, agentId);
      return session?.takeAdvice(tool_use_id);
    },
    // A server hears of every folder's sessions, and only the ones that called a tool here matter.
    idle: async (sessionID) => (await sessions.get(sessionID))?.stop(),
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
