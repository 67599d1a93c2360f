import { BINARY, type Sandbox } from "./sandbox.ts";

/** A running `magus mcp`, spoken to one message at a time. */
export class Resident {
  readonly child: Deno.ChildProcess;
  readonly #stdin: WritableStreamDefaultWriter<Uint8Array>;
  readonly #stdout: ReadableStreamDefaultReader<string>;
  #unread = "";

  constructor(box: Sandbox, flags: string[], env: Record<string, string> = {}) {
    this.child = new Deno.Command(BINARY, {
      args: ["mcp", ...flags],
      cwd: box.repo,
      clearEnv: true,
      env: { ...box.env, ...env },
      stdin: "piped",
      stdout: "piped",
    }).spawn();
    this.#stdin = this.child.stdin.getWriter();
    this.#stdout = this.child.stdout.pipeThrough(new TextDecoderStream()).getReader();
  }

  write(text: string) {
    return this.#stdin.write(new TextEncoder().encode(text));
  }

  async read() {
    while (!this.#unread.includes("\n")) {
      const { value } = await this.#stdout.read();
      if (value === undefined) throw new Error("The server has gone");
      this.#unread += value;
    }
    const end = this.#unread.indexOf("\n");
    const line = this.#unread.slice(0, end);
    this.#unread = this.#unread.slice(end + 1);
    return JSON.parse(line);
  }

  async request(method: string, params?: unknown) {
    await this.write(`${JSON.stringify({ jsonrpc: "2.0", id: 1, method, params })}\n`);
    return this.read();
  }

  /** The hook tool's text for an event. */
  async hook(event: unknown, _meta?: unknown): Promise<string> {
    return (await this.request("tools/call", { name: "hook", arguments: event, _meta })).result
      .content[0].text;
  }

  /** The server ends when its input does. */
  async [Symbol.asyncDispose]() {
    await this.#stdin.close();
    await this.#stdout.cancel();
    await this.child.status;
  }
}
