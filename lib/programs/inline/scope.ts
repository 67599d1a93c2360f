import type { Value } from "./value.ts";

/** The names of a module, a function or a block. */
export class Scope {
  readonly names = new Map<string, Value>();

  constructor(readonly outer?: Scope) {}

  /** The scope that has `name`, or else the outermost. */
  holder(name: string): Scope {
    return this.names.has(name) || !this.outer ? this : this.outer.holder(name);
  }

  get(name: string): Value | undefined {
    return this.holder(name).names.get(name);
  }
}

type Table = Map<string, Value>;
type Writes = Map<Table, Map<string, Value | undefined>>;

/** Sets variables and fields, such that each arm of a branch starts from the same state. */
export class Journal {
  /** What the current arm has overwritten. */
  #overwritten: Writes | undefined;

  /** Whether the code that is being read may not run. */
  get isInBranch(): boolean {
    return this.#overwritten !== undefined;
  }

  set(table: Table, name: string, value: Value): void {
    if (this.#overwritten) {
      const old = this.#overwritten.get(table) ?? new Map<string, Value | undefined>();
      this.#overwritten.set(table, old);
      if (!old.has(name)) old.set(name, table.get(name));
    }
    table.set(name, value);
  }

  /** Runs `arm`, takes back what it set, and returns that. */
  trial(arm: () => void): Writes {
    const outer = this.#overwritten;
    const writes: Writes = this.#overwritten = new Map();
    arm();
    this.#overwritten = outer;
    for (const [table, values] of writes) {
      for (const [name, old] of values) {
        values.set(name, table.get(name));
        if (old) table.set(name, old);
        else table.delete(name);
      }
    }
    return writes;
  }

  /** Gives each name that one of the trials set a value which stands for all of them. */
  join(trials: readonly Writes[], either: (values: Value[]) => Value): void {
    const joined = trials.flatMap((writes) =>
      [...writes].flatMap(([table, values]) =>
        [...values.keys()].map((name) => {
          const each = trials.flatMap((trial) =>
            trial.get(table)?.get(name) ?? table.get(name) ?? []
          );
          return { table, name, value: either(each) };
        })
      )
    );
    for (const { table, name, value } of joined) this.set(table, name, value);
  }
}
