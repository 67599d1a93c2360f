import { encode } from "./bytes.ts";

/** In hex. For a name that must not be forgeable; `digest` is quicker for any other. */
export async function sha256(text: string): Promise<string> {
  const bytes = new Uint8Array(await crypto.subtle.digest("SHA-256", encode(text) as BufferSource));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
