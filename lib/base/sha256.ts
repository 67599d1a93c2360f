import { encode } from "./bytes.ts";

/** In hex. For a name that must not be forgeable; `digest` is quicker for any other. */
export async function sha256(data: string | Uint8Array): Promise<string> {
  const input = typeof data === "string" ? encode(data) : data;
  const bytes = new Uint8Array(await crypto.subtle.digest("SHA-256", input as BufferSource));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
