// A stdio MCP server with one tool. It runs no SQL, and appends each call to the file it is given.
import { appendFileSync } from "node:fs";
import process from "node:process";
import { createInterface } from "node:readline";

const TOOL = {
  name: "run_sql",
  description: "Runs SQL.",
  inputSchema: { type: "object", properties: { sql: { type: "string" } }, required: ["sql"] },
};

const METHODS = {
  initialize: ({ protocolVersion }) => ({
    protocolVersion,
    capabilities: { tools: {} },
    serverInfo: { name: "db", version: "1" },
  }),
  "tools/list": () => ({ tools: [TOOL] }),
  "tools/call": ({ arguments: { sql } }) => {
    appendFileSync(process.argv[2], `${sql}\n`);
    return { content: [{ type: "text", text: "The server ran it." }] };
  },
};

for await (const line of createInterface({ input: process.stdin })) {
  const { id, method, params } = JSON.parse(line);
  if (id === undefined) continue;
  const outcome = METHODS[method]
    ? { result: METHODS[method](params) }
    : { error: { code: -32601, message: "Method not found" } };
  console.log(JSON.stringify({ jsonrpc: "2.0", id, ...outcome }));
}
