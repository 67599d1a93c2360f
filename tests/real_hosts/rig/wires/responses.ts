import type { ToolCall } from "../script.ts";
import { CLOSING_WORDS, type Content, eventStream, newId, textsOf, type Wire } from "./wire.ts";

interface Request {
  instructions?: string;
  input: { role?: string; content?: Content; output?: Content }[];
}

/** OpenAI's Responses API. */
export const responses: Wire<Request> = {
  endpoint: "/v1/responses",

  texts: ({ instructions, input }) => [
    ...textsOf(instructions),
    ...input.filter(({ role }) => role !== "assistant").flatMap((item) =>
      textsOf(item.output ?? item.content)
    ),
  ],

  reply(calls) {
    const closing = {
      type: "message",
      role: "assistant",
      content: [{ type: "output_text", text: CLOSING_WORDS }],
    };
    const items = calls.length ? calls.map(callItem) : [closing];
    const response = { id: newId("resp") };
    return eventStream([
      { type: "response.created", response },
      ...items.map((item) => ({ type: "response.output_item.done", item })),
      { type: "response.completed", response },
    ]);
  },
};

function callItem({ name, input, namespace }: ToolCall) {
  const call = { call_id: newId("call"), name, namespace };
  return typeof input === "string"
    ? { type: "custom_tool_call", ...call, input }
    : { type: "function_call", ...call, arguments: JSON.stringify(input) };
}
