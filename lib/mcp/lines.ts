import { decode } from "../base/bytes.ts";
import { MAX_INPUT_BYTES } from "../base/limits.ts";

const NEWLINE = 10;
const CHUNK_BYTES = 64 * 1024;

/** Each line of a stream, as it arrives. One past the size limit comes as `undefined`. */
export async function* linesFrom(
  source: { read(bytes: Uint8Array): Promise<number | null> },
): AsyncGenerator<string | undefined> {
  const chunk = new Uint8Array(CHUNK_BYTES);
  let earlier: Uint8Array[] = [];
  let size = 0;

  function finish(last: Uint8Array): string | undefined {
    const parts = [...earlier, last];
    const total = size + last.length;
    earlier = [];
    size = 0;
    if (total > MAX_INPUT_BYTES) return undefined;
    if (parts.length === 1) return decode(last);
    const whole = new Uint8Array(total);
    let offset = 0;
    for (const part of parts) {
      whole.set(part, offset);
      offset += part.length;
    }
    return decode(whole);
  }

  for (let count; (count = await source.read(chunk)) !== null;) {
    let rest = chunk.subarray(0, count);
    for (let end; (end = rest.indexOf(NEWLINE)) >= 0; rest = rest.subarray(end + 1)) {
      yield finish(rest.subarray(0, end));
    }
    size += rest.length;
    if (rest.length > 0 && size <= MAX_INPUT_BYTES) earlier.push(rest.slice());
  }
  if (size > 0) yield finish(new Uint8Array());
}
