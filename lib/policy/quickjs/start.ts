// Starts an instance of QuickJS that can be stopped at any point.

import packaged from "@jitl/quickjs-wasmfile-release-sync";
import {
  newQuickJSWASMModuleFromVariant,
  newVariant,
  type QuickJSContext,
  type QuickJSSyncVariant,
} from "quickjs-emscripten-core";
import { Deferred } from "../../base/deferred.ts";
import { meteredWasm } from "./wasm.ts";

/** The package's types describe only its CommonJS build. */
const variant = packaged as unknown as QuickJSSyncVariant;

const compiled = new Deferred(async () => new WebAssembly.Module(await meteredWasm()));

/** `check` is called many times a millisecond. If it throws, the context cannot be used again. */
export async function startQuickJs(
  wasmMemory: WebAssembly.Memory,
  check: () => void,
): Promise<QuickJSContext> {
  const module = await compiled.load();
  const emscriptenModule: object = {
    print: (): void => {},
    printErr: (): void => {},
    instantiateWasm(
      imports: WebAssembly.Imports,
      done: (made: WebAssembly.Instance) => void,
    ): void {
      // The imports' names are minified, so all of them check, the clock among them.
      for (const group of Object.values(imports)) {
        for (const [name, imported] of Object.entries(group)) {
          if (typeof imported !== "function") continue;
          group[name] = (...args: unknown[]): unknown => {
            check();
            return imported(...args);
          };
        }
      }
      done(new WebAssembly.Instance(module, imports));
    },
  };
  const quickJs = await newQuickJSWASMModuleFromVariant(
    newVariant(variant, { wasmMemory, emscriptenModule }),
  );
  return quickJs.newContext();
}
