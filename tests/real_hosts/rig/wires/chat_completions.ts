import type { ToolCall } from "../script.ts";
import { CLOSING_WORDS, type Content, eventStream, newId, textsOf, type Wire } from "./wire.ts";

interface Request {
  messages: { role: string; content: Content }[];
}

/** OpenAI's Chat Completions API. */
export const chatCompletions: Wire<Request> = {
  endpoint: "/v1/chat/completions",

  texts: ({ messages }) =>
    messages.filter(({ role }) => role !== "assistant").flatMap(({ content }) => textsOf(content)),

  reply(calls) {
    const content = calls.length ? { tool_calls: calls.map(toolCall) } : { content: CLOSING_WORDS };
    const chunk = { id: newId("chat"), object: "chat.completion.chunk", created: 0, model: "mock" };
    const events = [
      { delta: { role: "assistant", ...content }, finish_reason: null },
      { delta: {}, finish_reason: calls.length ? "tool_calls" : "stop" },
    ].map((choice) => ({ ...chunk, choices: [{ index: 0, ...choice }] }));
    return `${eventStream(events)}data: [DONE]\n\n`;
  },
};

function toolCall({ name, input }: ToolCall, index: number) {
  const call = { index, id: newId("call") };
  return typeof input === "string"
    ? { ...call, type: "custom", custom: { name, input } }
    : { ...call, type: "function", function: { name, arguments: JSON.stringify(input) } };
}
