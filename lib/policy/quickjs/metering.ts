// Rewrites a WebAssembly module so that it calls out to read the clock every so often, whatever it
// is doing. Throwing from that call stops it.
//
// Nothing else will do. QuickJS's own interrupt never comes during a built-in call such as
// `indexOf`, and a Worker takes 30 ms to start and, on Deno 2.9, runs on after `terminate()`.

const HEADER_BYTES = 8;
const SECTION = { type: 1, import: 2, function: 3, global: 6, code: 10 };
const IMPORTED = { function: 0, memory: 2 };
const [I32, F64, NO_RESULT, MUTABLE, HAS_MAXIMUM] = [0x7f, 0x7c, 0x40, 1, 1];
const OP = {
  loop: 0x03,
  if: 0x04,
  end: 0x0b,
  brTable: 0x0e,
  call: 0x10,
  drop: 0x1a,
  localGet: 0x20,
  globalGet: 0x23,
  globalSet: 0x24,
  i32Const: 0x41,
  f32Const: 0x43,
  f64Const: 0x44,
  i32LessThan: 0x48,
  i32Subtract: 0x6b,
  prefix: 0xfc,
};
const PREFIXED = { lastTruncation: 7, memoryCopy: 10, memoryFill: 11 };

/** The other opcodes of WebAssembly 1.0, in ranges, by how many numbers follow them. */
const OPERANDS: readonly (readonly (readonly [first: number, last: number])[])[] = [
  [[0x00, 0x01], [0x05, 0x05], [0x0b, 0x0b], [0x0f, 0x0f], [0x1a, 0x1b], [0x45, 0xc4]],
  [[0x02, 0x04], [0x0c, 0x0d], [0x10, 0x10], [0x20, 0x24], [0x3f, 0x42]],
  [[0x11, 0x11], [0x28, 0x3e]],
];

/** The clock is read when this much is spent. A call or a turn of a loop costs 1. */
const FUEL = 500;
/** One copy or fill may take milliseconds. */
const BULK_COST = 60;

class Reader {
  at = 0;

  constructor(readonly bytes: Uint8Array) {}

  get isDone(): boolean {
    return this.at >= this.bytes.length;
  }

  byte(): number {
    return this.bytes[this.at++]!;
  }

  /** Reads unsigned LEB128, and passes over a signed number just as well. */
  number(): number {
    for (let value = 0, scale = 1;; scale *= 0x80) {
      const byte = this.byte();
      value += (byte & 0x7f) * scale;
      if (byte < 0x80) return value;
    }
  }

  /** Bytes that follow their length. */
  sized(): Uint8Array {
    const length = this.number();
    return this.bytes.subarray(this.at, this.at += length);
  }

  /** Items that follow their count. */
  list<T>(item: (reader: Reader) => T): T[] {
    return Array.from({ length: this.number() }, () => item(this));
  }
}

/** LEB128 that reads the same signed or unsigned. */
function number(value: number): number[] {
  return value < 0x40 ? [value] : [value & 0x7f | 0x80, ...number(value >> 7)];
}

function sized(bytes: readonly number[]): number[] {
  return number(bytes.length).concat(bytes);
}

/** Passes over one instruction, and returns the fuel to charge after it. */
function costOfNext(reader: Reader): number {
  const opcode = reader.byte();
  if (opcode === OP.f32Const) reader.at += 4;
  else if (opcode === OP.f64Const) reader.at += 8;
  else if (opcode === OP.brTable) {
    reader.list(() => reader.number());
    reader.number();
  } else if (opcode === OP.prefix) {
    const kind = reader.number();
    if (kind <= PREFIXED.lastTruncation) return 0;
    if (kind === PREFIXED.memoryCopy) reader.at += 2;
    else if (kind === PREFIXED.memoryFill) reader.at += 1;
    else throw new Error(`Unknown WebAssembly opcode ${opcode} ${kind}`);
    return BULK_COST;
  } else {
    const operands = OPERANDS.findIndex((ranges) =>
      ranges.some(([first, last]) => opcode >= first && opcode <= last)
    );
    if (operands < 0) throw new Error(`Unknown WebAssembly opcode ${opcode}`);
    for (let left = operands; left > 0; left--) reader.number();
  }
  return opcode === OP.loop ? 1 : 0;
}

/** A function's body that calls the function numbered `spend` on entry and in each loop. */
function meteredBody(body: Uint8Array, spend: number): number[] {
  const reader = new Reader(body);
  const result: number[] = [];
  let copied = 0;
  const copy = (): void => body.subarray(copied, copied = reader.at).forEach((b) => result.push(b));
  const charge = (cost: number): void => {
    copy();
    result.push(OP.i32Const, ...number(cost), OP.call, ...number(spend));
  };
  reader.list(() => ({ locals: reader.number(), type: reader.byte() }));
  charge(1);
  while (!reader.isDone) {
    const cost = costOfNext(reader);
    if (cost > 0) charge(cost);
  }
  copy();
  return result;
}

/** `fuel -= cost; if (fuel < 0) { fuel = FUEL; clock(); }`, given the numbers of the two. */
function spendBody(fuel: number, clock: number): number[] {
  const [getFuel, setFuel] = [[OP.globalGet, ...number(fuel)], [OP.globalSet, ...number(fuel)]];
  const noLocals = [0];
  return [
    noLocals,
    [...getFuel, OP.localGet, 0, OP.i32Subtract, ...setFuel],
    [...getFuel, OP.i32Const, 0, OP.i32LessThan, OP.if, NO_RESULT],
    [OP.i32Const, ...number(FUEL), ...setFuel],
    [OP.call, ...number(clock), OP.drop],
    [OP.end, OP.end],
  ].flat();
}

function signature(reader: Reader): string {
  reader.byte();
  return `${reader.sized()}:${reader.sized()}`;
}

/** The number of an imported function's type, or nothing for the memory. */
function importedType(reader: Reader): number[] {
  const [, , kind] = [reader.sized(), reader.sized(), reader.byte()];
  if (kind === IMPORTED.function) return [reader.number()];
  if (kind !== IMPORTED.memory) throw new Error(`Unknown kind of WebAssembly import ${kind}`);
  const [flags] = [reader.byte(), reader.number()];
  if (flags & HAS_MAXIMUM) reader.number();
  return [];
}

/**
 * `wasm` must import a clock: a function that takes nothing and returns a float. What is added comes
 * last in each section, so that nothing is renumbered.
 */
export function metered(wasm: Uint8Array): Uint8Array<ArrayBuffer> {
  const sections: { id: number; content: Uint8Array }[] = [];
  for (const reader = new Reader(wasm.subarray(HEADER_BYTES)); !reader.isDone;) {
    sections.push({ id: reader.byte(), content: reader.sized() });
  }
  const section = (id: number): { content: Uint8Array } => sections.find((each) => each.id === id)!;
  const read = (id: number): Reader => new Reader(section(id).content);
  /** Returns how many items the section had. */
  const append = (id: number, item: readonly number[]): number => {
    const reader = read(id);
    const count = reader.number();
    const items = reader.bytes.subarray(reader.at);
    section(id).content = Uint8Array.from([...number(count + 1), ...items, ...item]);
    return count;
  };

  const types = read(SECTION.type).list(signature);
  const imported = read(SECTION.import).list(importedType).flat();
  const clock = imported.indexOf(types.indexOf(`:${F64}`));
  if (clock < 0) throw new Error("The WebAssembly module imports no clock");
  const fuel = append(SECTION.global, [I32, MUTABLE, OP.i32Const, 0, OP.end]);
  const spend = imported.length + append(SECTION.function, number(types.indexOf(`${I32}:`)));
  const bodies = read(SECTION.code).list((reader) => meteredBody(reader.sized(), spend));
  bodies.push(spendBody(fuel, clock));
  section(SECTION.code).content = Uint8Array.from(
    number(bodies.length).concat(...bodies.map(sized)),
  );

  const encoded = sections.map(({ id, content }) => [id].concat(sized([...content])));
  return Uint8Array.from([...wasm.subarray(0, HEADER_BYTES)].concat(...encoded));
}
