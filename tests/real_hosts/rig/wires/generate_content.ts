import { CLOSING_WORDS, eventStream, type Wire } from "./wire.ts";

interface Message {
  role?: string;
  parts: { text?: string; functionResponse?: { response: Record<string, unknown> } }[];
}

interface Request {
  systemInstruction?: Message;
  contents: Message[];
}

/** Google's Gemini API. */
export const generateContent: Wire<Request> = {
  endpoint: ":streamGenerateContent",

  texts: ({ systemInstruction, contents }) =>
    [systemInstruction, ...contents.filter(({ role }) => role !== "model")]
      .flatMap((message) => message?.parts ?? [])
      .flatMap((part) => part.text ?? Object.values(part.functionResponse?.response ?? {}))
      .map((value) => typeof value === "string" ? value : JSON.stringify(value)),

  reply(calls) {
    const parts = calls.length
      ? calls.map(({ name, input }) => ({
        functionCall: { name, args: input },
        thoughtSignature: "mock",
      }))
      : [{ text: CLOSING_WORDS }];
    return eventStream([{
      candidates: [{ content: { role: "model", parts }, finishReason: "STOP" }],
      usageMetadata: { promptTokenCount: 1, candidatesTokenCount: 1, totalTokenCount: 2 },
    }]);
  },
};
