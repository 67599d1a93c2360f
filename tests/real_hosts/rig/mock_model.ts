import type { Conversation } from "./conversation.ts";
import { MODEL_ADDRESS } from "./namespace.ts";
import { TAG_PATTERN } from "./plan.ts";
import type { Wire } from "./wires/wire.ts";

export function serveModel(wire: Wire, main: Conversation, awaitSubagents: boolean) {
  return Deno.serve({ ...MODEL_ADDRESS, onListen() {} }, async (request) => {
    if (request.method !== "POST" || !new URL(request.url).pathname.endsWith(wire.endpoint)) {
      return new Response(null, { status: 404 });
    }
    const body = await request.json();
    const texts = wire.texts(body);
    const tag = texts.join("\n").match(TAG_PATTERN)?.[0];
    // A request without tools is housekeeping, such as a title, and takes no step.
    const conversation = tag && body.tools?.length ? main.find(tag) : undefined;
    const calls = await conversation?.answer(texts, awaitSubagents) ?? [];
    return new Response(wire.reply(calls), { headers: { "content-type": "text/event-stream" } });
  });
}
