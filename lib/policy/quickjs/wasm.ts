// QuickJS's WebAssembly is kept as plain bytes. Inside a module it would take 20 ms to unpack, and
// a mirror binary hashes all of its modules at every start.

import { BUILD } from "../../base/build.ts";
import { decode } from "../../base/bytes.ts";

/** The build writes this beside the lazy chunks. */
export const WASM_FILE = "quickjs.bin";

/** A Deno 1.41 binary ends in a mark and four offsets, of which the first is its modules'. */
const MODULES_OFFSET_FROM_END = 32;
const LENGTH_DIGITS = 8;

export async function wasmFromPackage(): Promise<Uint8Array<ArrayBuffer>> {
  const { metered } = await import("./metering.ts");
  const entry = import.meta.resolve("@jitl/quickjs-wasmfile-release-sync");
  return metered(Deno.readFileSync(new URL("emscripten-module.wasm", entry)));
}

/** Deno 1.41 embeds only modules. tools/mirror/compile.sh puts the bytes and their length before those. */
function wasmFromBinary(): Uint8Array<ArrayBuffer> {
  // Once an upgrade has replaced the binary, Linux gives a path for it that cannot be opened.
  const file = Deno.openSync(Deno.build.os === "linux" ? "/proc/self/exe" : Deno.execPath());
  const read = (start: number, length: number): Uint8Array<ArrayBuffer> => {
    const bytes = new Uint8Array(length);
    file.seekSync(start, Deno.SeekMode.Start);
    file.readSync(bytes);
    return bytes;
  };
  try {
    const offset = read(file.statSync().size - MODULES_OFFSET_FROM_END, 8);
    const end = Number(new DataView(offset.buffer).getBigUint64(0)) - LENGTH_DIGITS;
    const length = Number(decode(read(end, LENGTH_DIGITS)));
    return read(end - length, length);
  } finally {
    file.close();
  }
}

export async function meteredWasm(): Promise<Uint8Array<ArrayBuffer>> {
  if (BUILD.flavour === "source") return await wasmFromPackage();
  if (Deno.version.deno.startsWith("1.")) return wasmFromBinary();
  return Deno.readFileSync(new URL(WASM_FILE, import.meta.url));
}
