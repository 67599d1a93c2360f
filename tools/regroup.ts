// Deno's splitting leaves an ordinary call dozens of files to load, and each one costs time.
import { type OutputChunk, type Plugin, rollup } from "rollup";
import { asciiPatterns } from "./ascii_patterns.ts";

/**
 * Before it starts, `deno run` reads every file that an `import()` plainly names. So the chunks'
 * names are hidden from it, and `deno compile` is given them with `--include`.
 */
const unlistedChunks: Plugin = {
  name: "unlisted-chunks",
  renderDynamicImport: () => ({ left: "import(String(", right: "))" }),
};

export interface Layout {
  /** All that the entry imports statically, which every call loads. */
  hot: OutputChunk;
  /** What is behind `import()`. */
  lazy: OutputChunk[];
}

/** Regroups the modules of `entry` into one hot file and lazy chunks. */
export async function regroup(entry: string): Promise<Layout> {
  await using build = await rollup({
    input: entry,
    external: /^node:/,
    // The lazy chunks import what they share from the hot file itself.
    preserveEntrySignatures: "allow-extension",
    // Deno has already dropped what is unused.
    treeshake: false,
    plugins: [asciiPatterns, unlistedChunks],
    onwarn(warning) {
      if (warning.code === "UNRESOLVED_IMPORT") throw new Error(warning.message);
    },
  });
  const { output: [hot, ...rest] } = await build.generate({
    entryFileNames: "magus.js",
    chunkFileNames: "chunks/[name].js",
    compact: true,
    hoistTransitiveImports: false,
  });

  if (hot.imports.length > 0) {
    throw new Error(
      `The hot file imports ${hot.imports.join(", ")}, which would slow every call. ` +
        "Move the code that needs it behind import().",
    );
  }
  return { hot, lazy: rest.filter((file) => file.type === "chunk") };
}
