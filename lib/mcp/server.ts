// The four MCP methods that a hook needs. They are written out because the official SDK would
// land in the one bundle that every cold call has to parse.

import { answerHook, type HookOptions } from "../answer.ts";
import { VERSION } from "../base/build.ts";
import { attempt } from "../base/errors.ts";
import { hasTooManyValues, TOO_MANY_VALUES } from "../base/json_size.ts";
import { asFields, type Fields } from "../hosts/fields.ts";
import { HOSTS } from "../hosts/mod.ts";

/** Newest first. Of what this server uses, only batches differ: 2025-03-26 requires them. */
const PROTOCOL_VERSIONS = ["2025-11-25", "2025-06-18", "2025-03-26", "2024-11-05"];

/** Past this many unanswered calls, no more are read until one is answered. */
const MAX_OPEN_CALLS = 64;

const PARSE_ERROR = -32700;
const INVALID_REQUEST = -32600;
const METHOD_NOT_FOUND = -32601;
const INVALID_PARAMS = -32602;

const TOOL = {
  name: "hook",
  description: "Answers the host's hooks. A call from the model is refused.",
  inputSchema: { type: "object" },
  // A host that honours this leaves the tool out of what the model is offered.
  _meta: { ui: { visibility: ["app"] } },
};

type Outcome = { result: Fields } | { error: { code: number; message: string } };

function failure(code: number, message: string): Outcome {
  return { error: { code, message } };
}

function toolText(text: string, isError?: true): Outcome {
  return { result: { content: [{ type: "text", text }], isError } };
}

async function callTool(params: Fields, options: HookOptions): Promise<Outcome> {
  if (params.name !== TOOL.name) return failure(INVALID_PARAMS, `The only tool is ${TOOL.name}`);
  const [input, meta] = [asFields(params.arguments) ?? {}, asFields(params._meta) ?? {}];
  // A made-up event could put a false record on the trail, or spend a person's grant.
  if (HOSTS.some(({ modelCallMark }) => modelCallMark && modelCallMark in meta)) {
    return toolText("This tool is for hooks. To check a command, run `magus shell`.", true);
  }
  const host = HOSTS.find(({ name }) => name === options.caller.host);
  const event = host?.residentEvent?.(input, meta) ?? input;
  const { stdout, stderr = "", exitCode } = await answerHook(() => event, options);
  return stdout === undefined && exitCode !== 0 ? toolText(stderr, true) : toolText(stdout ?? "");
}

function dispatch(
  method: unknown,
  params: Fields,
  options: HookOptions,
): Outcome | Promise<Outcome> {
  switch (method) {
    case "tools/call":
      return callTool(params, options);
    case "tools/list":
      return { result: { tools: [TOOL] } };
    case "ping":
      return { result: {} };
    case "initialize":
      return {
        result: {
          protocolVersion: PROTOCOL_VERSIONS.find((known) => known === params.protocolVersion) ??
            PROTOCOL_VERSIONS[0],
          capabilities: { tools: {} },
          serverInfo: { name: "magus", version: VERSION },
        },
      };
    default:
      return failure(METHOD_NOT_FOUND, "Method not found");
  }
}

function response(id: unknown, outcome: Outcome): Fields {
  return { jsonrpc: "2.0", id, ...outcome };
}

function invalid(reason: string): Fields {
  return response(null, failure(INVALID_REQUEST, reason));
}

/** The response to one message, if it calls for one. */
async function respondTo(value: unknown, options: HookOptions): Promise<Fields | undefined> {
  const message = asFields(value);
  if (!message) return invalid("The message is not an object");
  if (message.id === undefined || "result" in message || "error" in message) return undefined;
  const params = asFields(message.params) ?? {};
  return response(message.id, await dispatch(message.method, params, options));
}

/** The response to one line of JSON-RPC: a message or a batch. No line means one that was too long. */
async function respond(
  line: string | undefined,
  options: HookOptions,
): Promise<Fields | Fields[] | undefined> {
  if (line === undefined) return invalid("The message is larger than the limit of 16 MiB");
  if (hasTooManyValues(line)) return invalid(`The message ${TOO_MANY_VALUES}`);
  if (line.trim() === "") return undefined;
  const parsed: unknown = attempt(() => JSON.parse(line));
  if (parsed === undefined) return response(null, failure(PARSE_ERROR, "The message is not JSON"));
  if (!Array.isArray(parsed)) return respondTo(parsed, options);
  if (parsed.length === 0 || parsed.length > MAX_OPEN_CALLS) {
    return invalid(`A batch holds from 1 to ${MAX_OPEN_CALLS} messages`);
  }
  const answers = await Promise.all(parsed.map((message) => respondTo(message, options)));
  const responses = answers.filter((answer): answer is Fields => answer !== undefined);
  return responses.length > 0 ? responses : undefined;
}

/**
 * Answers each line as soon as it can, in any order. A call that waited behind another's slow git
 * could outlast the host's timeout, and some hosts then let it run.
 */
export async function serve(
  lines: AsyncIterable<string | undefined>,
  send: (message: string) => void,
  options: HookOptions,
): Promise<void> {
  const open = new Set<Promise<void>>();
  for await (const line of lines) {
    const call = respond(line, options).then((response) => {
      open.delete(call);
      if (response) send(JSON.stringify(response));
    });
    open.add(call);
    if (open.size >= MAX_OPEN_CALLS) await Promise.race(open);
  }
  await Promise.all(open);
}
