/** UTF-8 to text, less a byte order mark. */
export function decode(bytes: Uint8Array): string {
  return new TextDecoder().decode(bytes);
}

/** What `decode` puts in place of bytes that are not UTF-8. */
export const REPLACEMENT_CHARACTER = "\ufffd";

/** Whether decoding lost some of a name's bytes, so that it cannot be handed back to the system. */
export function isLossy(name: string): boolean {
  return name.includes(REPLACEMENT_CHARACTER);
}

export function encode(text: string): Uint8Array {
  return new TextEncoder().encode(text);
}

export function writeAll(sink: { writeSync(bytes: Uint8Array): number }, text: string): void {
  const bytes = encode(text);
  for (let done = 0; done < bytes.length;) done += sink.writeSync(bytes.subarray(done));
}
