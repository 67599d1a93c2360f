export const VERSION = "0.2.0";

interface Build {
  flavour: string;
  /** A digest of the bundle, so that a cache never outlives the code that filled it. */
  id: string;
}

/** The bundler sets `magusBuild` on the bundle's first line. */
export const BUILD: Build = (globalThis as { magusBuild?: Build }).magusBuild ??
  { flavour: "source", id: VERSION };
