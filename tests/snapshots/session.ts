import assert from "node:assert/strict";
import { guard } from "../../lib/guard.ts";
import type { Action, Phase } from "../../lib/request.ts";
import { History } from "../../lib/snapshots/snapshot.ts";
import { Store } from "../../lib/snapshots/store.ts";
import { stops } from "../../lib/verdict.ts";
import type { Sandbox } from "../support/sandbox.ts";
import { tick } from "./agent.ts";

/** Stands in for a host that shows asks. Its events go to the real guard, in this process. */
export class Session {
  constructor(readonly box: Sandbox, readonly session = "one") {}

  send(action: Action, phase: Phase = "before", hooked = true) {
    const workspace = this.box.workspace();
    const caller = { host: "test", session: this.session };
    const abilities = { rendersAsk: true };
    return guard({ action, phase, cwd: workspace.cwd, caller, abilities, hooked }, workspace);
  }

  /** The hook before a command, which is not run. */
  hook(command: string) {
    return this.send({ kind: "command", command });
  }

  /** Runs a command that must pass. */
  async run(command: string) {
    const verdict = await this.hook(command);
    assert.ok(!stops(verdict.decision), `${command}: ${verdict.reason}`);
    await this.box.sh(command);
    await tick();
    return verdict;
  }

  stop() {
    return this.send({ kind: "none" }, "stop");
  }

  /** Newest first. */
  snapshots() {
    return [...new History(Store.of(this.box.workspace())).newestFirst()];
  }
}

/** Makes a program that magus cannot read, outside the workspace and on PATH. */
export function unreadable(box: Sandbox, name: string, script: string) {
  box.write(`${box.top}/bin/${name}`, `#!/bin/sh\n${script}\n`);
  Deno.chmodSync(`${box.top}/bin/${name}`, 0o755);
  if (!box.env.PATH.startsWith(box.top)) box.env.PATH = `${box.top}/bin:${box.env.PATH}`;
}
