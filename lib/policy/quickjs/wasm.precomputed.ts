// QuickJS's WebAssembly, metered, as gzip in base64. The build runs this and keeps only the text.
// It is compressed because a mirror binary hashes all of its modules at every start.

import { metered } from "./metering.ts";

const entry = import.meta.resolve("@jitl/quickjs-wasmfile-release-sync");
const file = new URL("emscripten-module.wasm", entry);
const wasm = new Blob([metered(await Deno.readFile(file))]);
const gzip = await new Response(wasm.stream().pipeThrough(new CompressionStream("gzip"))).bytes();

export default gzip.toBase64();
