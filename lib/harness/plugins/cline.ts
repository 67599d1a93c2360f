export const CLINE_ADAPTER = `
const agents = new Map();
let place;

function sessionOf({ agentId, parentAgentId }) {
  // A subagent shares its parent's session.
  const subagent = parentAgentId ? { agent_id: agentId, parent_agent_id: place.session_id } : {};
  if (!agents.has(agentId)) agents.set(agentId, startSession({ ...place, ...subagent }, console.error));
  return agents.get(agentId);
}

export default {
  name: "magus",
  manifest: { capabilities: ["hooks"] },

  setup(_api, { cwd = process.cwd(), session }) {
    place = { cwd, session_id: session?.sessionId };
  },

  hooks: {
    // The session starts here, so that a tool call has all of its time limit to itself.
    beforeRun: async ({ snapshot }) => ({ appendContext: (await sessionOf(snapshot)).takeAdvice() }),

    async beforeTool({ snapshot, toolCall: { toolName, toolCallId }, input }) {
      const isMcp = toolName.includes("__");
      if (!isMcp && !JUDGED.includes(toolName) && !OBSERVED.includes(toolName)) return;
      const session = await sessionOf(snapshot);
      const refusal = await session.before({ tool_name: toolName, tool_use_id: toolCallId, tool_input: input });
      if (refusal) return { skip: true, reason: refusal.reason };
      return { appendContext: session.takeAdvice(toolCallId) };
    },

    afterRun: async ({ snapshot }) => (await sessionOf(snapshot)).stop(),
  },
};
`;
