import { CLOSING_WORDS, type Content, eventStream, newId, textsOf, type Wire } from "./wire.ts";

interface Request {
  system?: Content;
  messages: { role: string; content: Content }[];
}

/** Anthropic's Messages API. */
export const messages: Wire<Request> = {
  endpoint: "/v1/messages",

  texts: ({ system, messages }) => [
    ...textsOf(system),
    ...messages.filter(({ role }) => role !== "assistant").flatMap(({ content }) =>
      textsOf(content)
    ),
  ],

  reply(calls) {
    const toolUses = calls.map(({ name, input }) => ({
      start: { type: "tool_use", id: newId("toolu"), name, input: {} },
      delta: { type: "input_json_delta", partial_json: JSON.stringify(input) },
    }));
    const closing = {
      start: { type: "text", text: "" },
      delta: { type: "text_delta", text: CLOSING_WORDS },
    };
    const usage = { input_tokens: 1, output_tokens: 1 };
    const message = {
      id: newId("msg"),
      type: "message",
      role: "assistant",
      model: "mock",
      content: [],
      usage,
    };
    return eventStream([
      { type: "message_start", message },
      ...(calls.length ? toolUses : [closing]).flatMap(({ start, delta }, index) => [
        { type: "content_block_start", index, content_block: start },
        { type: "content_block_delta", index, delta },
        { type: "content_block_stop", index },
      ]),
      {
        type: "message_delta",
        delta: { stop_reason: calls.length ? "tool_use" : "end_turn" },
        usage,
      },
      { type: "message_stop" },
    ]);
  },
};
