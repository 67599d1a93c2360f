import type { ToolCall } from "../script.ts";

/** One model API, as far as a scripted model needs it. */
export interface Wire<Request = unknown> {
  /** How the path of a request for the next turn ends. */
  endpoint: string;
  /** Every piece of text in a request that the model did not write itself. */
  texts(request: Request): string[];
  /** The event stream that makes these calls, or ends the turn when there are none. */
  reply(calls: ToolCall[]): string;
}

export const CLOSING_WORDS = "Done.";

export type Content = string | null | undefined | { text?: string; content?: Content }[];

export function textsOf(content: Content): string[] {
  if (typeof content === "string") return [content];
  return content?.flatMap((part) => textsOf(part.text ?? part.content)) ?? [];
}

export function newId(prefix: string): string {
  return `${prefix}_${crypto.randomUUID().replaceAll("-", "")}`;
}

/** An event that has a `type` is also named by it. */
export function eventStream(events: Record<string, unknown>[]): string {
  return events
    .map((event) =>
      `${event.type ? `event: ${event.type}\n` : ""}data: ${JSON.stringify(event)}\n\n`
    )
    .join("");
}
