/** UTF-8 to text, less a byte order mark. */
export function decode(bytes: Uint8Array): string {
  return new TextDecoder().decode(bytes);
}

export function encode(text: string): Uint8Array {
  return new TextEncoder().encode(text);
}

export function writeAll(sink: { writeSync(bytes: Uint8Array): number }, text: string): void {
  const bytes = encode(text);
  for (let done = 0; done < bytes.length;) done += sink.writeSync(bytes.subarray(done));
}
