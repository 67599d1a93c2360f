import { chatCompletions } from "./chat_completions.ts";
import { generateContent } from "./generate_content.ts";
import { messages } from "./messages.ts";
import { responses } from "./responses.ts";

export const WIRES = { chatCompletions, generateContent, messages, responses };

export type WireName = keyof typeof WIRES;
