export const PI_ADAPTER = `
export default function (pi) {
  let started;

  function sessionIn({ cwd, sessionManager, hasUI, ui }) {
    const warn = (message) => hasUI ? ui.notify(message, "warning") : console.error(message);
    const transcript_path = sessionManager.getSessionFile();
    return started ??= startSession({ cwd, session_id: sessionManager.getSessionId(), transcript_path }, warn);
  }

  pi.on("session_start", (_event, ctx) => {
    started = undefined;
    sessionIn(ctx);
  });

  // Every tool is sent, because an extension may add a shell or an editor under any name.
  pi.on("tool_call", async ({ toolName, toolCallId, parentToolCallId, input }, ctx) => {
    const call = { tool_name: toolName, tool_use_id: toolCallId, tool_input: input, can_ask: ctx.hasUI };
    const session = await sessionIn(ctx);
    const refusal = await session.before(call, parentToolCallId);
    if (!refusal) return;
    const { decision, reason } = refusal;
    if (decision !== "ask") return { block: true, reason };
    const shown = JSON.stringify(input.command ?? input.path ?? input);
    if (await ctx.ui.confirm("Allow " + toolName + " " + shown + "?", reason)) return;
    return { block: true, reason: joined("The user declined.", reason) };
  });

  pi.on("tool_result", async ({ toolCallId, parentToolCallId, content, structuredContent }, ctx) => {
    // The result of a call that a script made is the script's data, so its advice goes with the script's.
    if (parentToolCallId) return;
    const text = (await sessionIn(ctx)).takeAdvice(toolCallId);
    if (text) return { content: [...content, { type: "text", text }], structuredContent };
  });

  pi.on("agent_settled", async (_event, ctx) => (await sessionIn(ctx)).stop());
}
`;
