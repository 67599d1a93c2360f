import assert from "node:assert/strict";
import { resolve } from "node:path";
import { type Caps, DEFAULT_CAPS, saveBefore, settle } from "../../lib/snapshots/mod.ts";
import type { UndoRequest } from "../../lib/snapshots/plan.ts";
import { Snapshot } from "../../lib/snapshots/snapshot.ts";
import { Store } from "../../lib/snapshots/store.ts";
import { undo } from "../../lib/snapshots/undo.ts";
import type { Sandbox } from "../support/sandbox.ts";

export interface CallOptions {
  /** From the repository. Without them the whole workspace is saved. */
  paths?: string[];
  whole?: boolean;
  refs?: boolean;
  caps?: Partial<Caps>;
  cwd?: string;
}

/** Files are stamped by a coarse clock, so what is to count as later has to wait for it. */
export function tick() {
  return new Promise((done) => setTimeout(done, 25));
}

/** Stands in for a host and the guard: it fires the events around calls that it really runs. */
export class Agent {
  constructor(
    readonly box: Sandbox,
    readonly caller = { host: "test", session: "one" } as object,
  ) {}

  path(name: string) {
    return resolve(this.box.repo, name);
  }

  get store() {
    return Store.of(this.box.workspace());
  }

  snapshot(id: string | undefined) {
    const snapshot = Snapshot.load(this.store, id ?? "");
    assert.ok(snapshot, `no snapshot ${id}`);
    return snapshot;
  }

  /** The files and links in a snapshot, from the repository. */
  saved(id: string | undefined) {
    return [...this.snapshot(id).entries()].filter(({ content }) => content !== undefined)
      .map(({ path }) => this.short(path)).sort();
  }

  short(path: string) {
    return path.replace(`${this.box.repo}/`, "").replace(this.box.home, "~");
  }

  /** The hook before a call that writes. */
  async hook(label: string, { paths, whole = !paths, refs, caps, cwd }: CallOptions = {}) {
    const { caller } = this;
    const losses = await settle(this.box.workspace(cwd), { caller, occasion: "call" });
    const scope = { paths: paths?.map((name) => ({ path: this.path(name) })), whole, refs };
    const request = { caller, label, scope, caps: { ...DEFAULT_CAPS, ...caps } };
    return { ...await saveBefore(this.box.workspace(cwd), request), losses };
  }

  async run(script: string, options?: CallOptions) {
    const saved = await this.hook(script, options);
    assert.equal(saved.failure, undefined);
    await this.box.sh(script, { cwd: options?.cwd });
    return saved.id!;
  }

  async #event(occasion: "call" | "stop") {
    const losses = await settle(this.box.workspace(), { caller: this.caller, occasion });
    return losses.flatMap(({ files }) =>
      files.map(({ path, how }) => `${how} ${this.short(path)}`)
    );
  }

  /** The hook before a call that only reads. It gives what the agent is told. */
  read() {
    return this.#event("call");
  }

  /** It gives what the person is told. */
  stop() {
    return this.#event("stop");
  }

  async undo({ paths, ...request }: UndoRequest = {}, cwd = ".") {
    const located = paths?.map((name) => this.path(name));
    const result = await undo(this.box.workspace(cwd), { ...request, paths: located });
    const lines = result.steps.map((step) => {
      const name = step.kind === "ref" ? step.ref : this.short(step.path);
      return [name, step.kind === "staged" && "(staged)", step.obstacle && `!${step.obstacle}`]
        .filter(Boolean).join(" ");
    });
    return { ...result, lines: lines.sort() };
  }

  /** The names of the store's objects. */
  objects() {
    const { store } = this;
    return store.list("objects").flatMap((shelf) =>
      store.list(`objects/${shelf}`).map((name) => store.path(`objects/${shelf}/${name}`))
    );
  }

  objectHolding(text: string) {
    return this.objects().find((path) => Deno.readTextFileSync(path) === text);
  }
}

/** Every path beneath a folder, less `.git`, with its mode and its bytes or target. */
export function tree(folder: string, prefix = ""): Record<string, string> {
  const found: Record<string, string> = {};
  for (const { name, isDirectory, isSymlink } of Deno.readDirSync(folder)) {
    if (name === ".git" || name === ".magus") continue;
    const path = `${folder}/${name}`;
    const mode = (Deno.lstatSync(path).mode! & 0o7777).toString(8);
    if (isSymlink) found[prefix + name] = `-> ${Deno.readLinkSync(path)}`;
    else if (!isDirectory) found[prefix + name] = `${mode} ${Deno.readFileSync(path).toBase64()}`;
    else Object.assign(found, { [`${prefix}${name}/`]: mode }, tree(path, `${prefix}${name}/`));
  }
  return found;
}
