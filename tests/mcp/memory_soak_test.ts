import assert from "node:assert/strict";
import { guardedBox, shellEvent } from "../support/hooks.ts";
import { Resident } from "../support/resident.ts";

Deno.test(
  "the server's memory is flat over 100,000 calls",
  { ignore: Deno.build.os !== "linux" },
  async () => {
    using box = await guardedBox();
    await using server = new Resident(box, ["--agent-name", "claude-code"]);
    const event = shellEvent(box, "claude-code", "");
    const megabytes: number[] = [];
    for (let done = 0; done < 100_000;) {
      const batch = Array.from({ length: 100 }, () => {
        const id = done++;
        const command = id % 100 === 0 ? `mkdir ${id}` : `grep -n ${id} sub/${id}.txt | sort`;
        const params = {
          name: "hook",
          arguments: { ...event, tool_use_id: `call-${id}`, tool_input: { command } },
        };
        return `${JSON.stringify({ jsonrpc: "2.0", id, method: "tools/call", params })}\n`;
      });
      await server.write(batch.join(""));
      for (const _ of batch) assert.ok((await server.read()).result);
      if (done % 5000 > 0) continue;
      const status = Deno.readTextFileSync(`/proc/${server.child.pid}/status`);
      megabytes.push(Number(/VmRSS:\s*(\d+)/.exec(status)![1]) / 1024);
    }
    // The heap rises and falls between collections, so the low points are what show a leak.
    const [early, late] = [megabytes.slice(4, 10), megabytes.slice(14)].map((part) =>
      Math.min(...part)
    );
    assert.ok(late! - early! < 10, megabytes.map(Math.round).join(" "));
  },
);
