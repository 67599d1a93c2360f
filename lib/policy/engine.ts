// Runs a `magus.rules.js` in QuickJS. It is given no host function, so it has nothing to reach.

import type { QuickJSContext, QuickJSHandle } from "quickjs-emscripten-core";
import { attempt } from "../base/errors.ts";
import { remember } from "../base/memo.ts";
import { isObject } from "../base/shape.ts";
import { excerpt, positionOf } from "../base/text.ts";
import { FUNCTIONS_FILE, type FunctionsFile } from "./policy.ts";
import { startQuickJs } from "./quickjs/start.ts";

const MAX_MS = 500;
const MAX_HEAP_MB = 32;
const MAX_STACK_BYTES = 256 * 1024;
const PAGES_PER_MB = 16;
/** QuickJS starts with this much memory, of which its own code and stack take a part. */
const INITIAL_MB = 16;
const OVERHEAD_MB = 6;

/** A resident magus keeps this many files loaded. */
const MAX_LOADED = 8;

/** Only JSON crosses between magus and a function. It is made before the file can alter `JSON`. */
const BRIDGE = `(({ parse, stringify }, Promise) => (exports, name, input) => {
  const value = input === "" ? exports[name] : exports[name](parse(input));
  if (value instanceof Promise) return '"a promise"';
  return stringify(value ?? null) ?? '"a function"';
})(JSON, Promise)`;

/** A fault starts with `file:line:`. */
export type Outcome = { readonly value: unknown } | { readonly fault: string };

class OutOfTime extends Error {}

/** The time limit of what is running. */
class Clock {
  #deadline = Infinity;

  start(): void {
    this.#deadline = performance.now() + MAX_MS;
  }

  check(): void {
    if (performance.now() > this.#deadline) throw new OutOfTime();
  }
}

/** One file, in a WebAssembly instance of its own, so that it cannot starve another of memory. */
export class Engine {
  /** The names that the file exports; none if it failed to load. */
  exported: readonly string[] = [];
  loadFault: string | undefined;
  /** It passed a limit, and is not run again. */
  isCutOff = false;
  readonly #bridge: QuickJSHandle;
  #exports: QuickJSHandle | undefined;

  constructor(
    readonly functions: FunctionsFile,
    private readonly context: QuickJSContext,
    private readonly memory: WebAssembly.Memory,
    private readonly clock: Clock,
  ) {
    context.runtime.setMaxStackSize(MAX_STACK_BYTES);
    this.#bridge = context.evalCode(BRIDGE).unwrap();
    this.startClock();
    const outcome = this.#guarded(undefined, () => this.#load());
    if ("fault" in outcome) this.loadFault = outcome.fault;
  }

  /** All calls from now on share one time limit. */
  startClock(): void {
    this.clock.start();
  }

  /** What an exported function returns; with no input, the exported value itself. */
  run(name: string, input?: object): Outcome {
    const { context } = this;
    return this.#guarded(name, () => {
      const texts = [name, input ? JSON.stringify(input) : ""].map((text) =>
        context.newString(text)
      );
      const result = context.callFunction(
        this.#bridge,
        context.undefined,
        this.#exports!,
        ...texts,
      );
      const outcome = result.error
        ? { fault: this.#thrown(name, context.dump(result.error)) }
        : { value: JSON.parse(context.getString(result.value)) };
      for (const handle of [...texts, result]) handle.dispose();
      return outcome;
    });
  }

  /** Places a fault at the line that `stack` names, or else where the export is declared. */
  faultIn(name: string | undefined, what: string, stack = ""): string {
    const { file, source } = this.functions;
    const declared = name ? source.search(RegExp(`\\b(function|const|let|as)\\s+${name}\\b`)) : 0;
    const line = /rules\.js:(\d+)/.exec(stack)?.[1] ??
      positionOf(source, Math.max(declared, 0)).line;
    return `${file}:${line}: ${name ? `\`${name}\`` : "the file"} ${what}`;
  }

  #load(): Outcome {
    const { context, functions: { source } } = this;
    const result = context.evalCode(source, FUNCTIONS_FILE, { type: "module" });
    if (result.error) return { fault: this.#thrown(undefined, context.dump(result.error)) };
    const state = context.getPromiseState(result.value);
    if (state.type !== "fulfilled" || !state.notAPromise) {
      return { fault: this.faultIn(undefined, "uses await, and has nothing to wait for") };
    }
    this.#exports = result.value;
    this.exported = context.getOwnPropertyNames(result.value, { strings: true }).unwrap()
      .map((name) => context.getString(name));
    return { value: undefined };
  }

  /** QuickJS itself fails when, say, its memory runs out while it reports an error. */
  #guarded(name: string | undefined, step: () => Outcome): Outcome {
    try {
      return step();
    } catch (error) {
      if (error instanceof OutOfTime) return { fault: this.#cutOff(name, `${MAX_MS} ms`) };
      this.isCutOff = true;
      return { fault: this.#thrown(name, error instanceof RangeError ? error.message : null) };
    }
  }

  #thrown(name: string | undefined, error: unknown): string {
    const { name: kind, message, stack } = isObject(error) ? error : {} as Record<string, unknown>;
    const hasGrown = this.memory.buffer.byteLength > INITIAL_MB * 2 ** 20;
    // With no memory left for an error, QuickJS throws null.
    if (message === "out of memory" || (hasGrown && !error)) {
      return this.#cutOff(name, `${MAX_HEAP_MB} MB`, String(stack));
    }
    const text = message === undefined
      ? attempt(() => JSON.stringify(error))
      : `${kind}: ${message}`;
    return this.faultIn(name, `threw ${excerpt(text ?? "undefined", 200)}`, String(stack));
  }

  #cutOff(name: string | undefined, limit: string, stack?: string): string {
    this.isCutOff = true;
    return this.faultIn(name, `was cut off at the limit of ${limit}`, stack);
  }
}

async function start(functions: FunctionsFile): Promise<Engine> {
  const wasmMemory = new WebAssembly.Memory({
    initial: INITIAL_MB * PAGES_PER_MB,
    maximum: (MAX_HEAP_MB + OVERHEAD_MB) * PAGES_PER_MB,
  });
  const clock = new Clock();
  const context = await startQuickJs(wasmMemory, () => clock.check());
  return new Engine(functions, context, wasmMemory, clock);
}

const loaded = new Map<string, Promise<Engine>>();

/** The file, loaded once for as long as it stays within its limits. */
export async function engineFor(functions: FunctionsFile): Promise<Engine> {
  const key = `${functions.file}\0${functions.source}`;
  if ((await loaded.get(key))?.isCutOff) loaded.delete(key);
  if (!loaded.has(key) && loaded.size >= MAX_LOADED) loaded.clear();
  return remember(loaded, key, () => start(functions));
}
