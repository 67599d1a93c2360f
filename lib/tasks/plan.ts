import { MAX_NESTING } from "../base/limits.ts";
import { type Budget, OverBudget } from "./budget.ts";
import type { Step } from "./request.ts";
import { forShell, hasUnknown, hasUnset } from "./unknown.ts";

/** Gathers the steps of one request, in order. */
export class Plan {
  readonly steps: Step[] = [];
  readonly #running = new Set<string>();
  readonly #finished = new Set<string>();

  /** With `alone`, a task that another one starts is left out. */
  constructor(readonly budget: Budget, readonly alone = false) {}

  /** Follows a task, unless it is already running. `key` tells one run of it from another. */
  run(key: string, follow: () => void): void {
    this.budget.spend(key.length);
    if (this.#running.has(key) || (this.alone && this.#running.size > 0)) return;
    if (this.#running.size >= MAX_NESTING) throw new OverBudget();
    this.#running.add(key);
    follow();
    this.#running.delete(key);
    this.#finished.add(key);
  }

  /** For runners that never repeat a task. */
  runOnce(key: string, follow: () => void): void {
    this.budget.spend();
    if (!this.#finished.has(key)) this.run(key, follow);
  }

  add(step: Step & { folder: string }): void {
    if (step.command.trim() === "") return;
    const env = Object.entries(step.env).map(([name, value]) => [name, forShell(value)]);
    this.budget.spend(JSON.stringify(step).length);
    this.steps.push({
      ...step,
      command: forShell(step.command),
      folder: hasUnknown(step.folder) || hasUnset(step.folder) ? undefined : step.folder,
      env: Object.fromEntries(env),
      args: step.args?.map(forShell),
    });
  }
}
