/** `make fuzz` raises the rounds and varies the seed. */
const SCALE = Number(Deno.env.get("FUZZ_SCALE") ?? 1);
export const SEED = Number(Deno.env.get("FUZZ_SEED") ?? 1);

export function rounds(quick: number) {
  return Array.from({ length: quick * SCALE }, (_, round) => round);
}

/** A seeded source of choices, so that a failure can be run again. */
export class Random {
  #state: number;

  constructor(stream = 0) {
    this.#state = Math.imul(SEED, 0x9e3779b1) + stream;
  }

  below(limit: number) {
    let mixed = this.#state = (this.#state + 0x6d2b79f5) | 0;
    mixed = Math.imul(mixed ^ (mixed >>> 16), 0x85ebca6b);
    mixed = Math.imul(mixed ^ (mixed >>> 13), 0xc2b2ae35);
    return ((mixed ^ (mixed >>> 16)) >>> 0) % limit;
  }

  pick<T>(items: readonly T[]) {
    return items[this.below(items.length)]!;
  }

  shuffled<T>(items: readonly T[]) {
    const left = [...items];
    return items.map(() => left.splice(this.below(left.length), 1)[0]!);
  }

  /** `text` with a few pieces cut, repeated, or replaced by one of `tokens`. */
  mutated(text: string, tokens: readonly string[]) {
    for (let edits = 1 + this.below(4); edits > 0; edits--) {
      const start = this.below(text.length + 1);
      const end = start + this.below(6);
      const piece = this.pick([
        "",
        text.slice(start, end).repeat(2),
        this.pick(tokens),
        this.pick(tokens),
      ]);
      text = text.slice(0, start) + piece + text.slice(this.pick([start, end]));
    }
    return text;
  }
}
