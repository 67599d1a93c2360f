// Deno's splitting leaves an ordinary call dozens of files to load, and each one costs time.
import { type GetManualChunk, type OutputChunk, type Plugin, rollup } from "rollup";
import { asciiPatterns } from "./ascii_patterns.ts";

/**
 * Before it starts, `deno run` reads every file that an `import()` plainly names, so the chunks'
 * names are hidden from it, and `deno compile` is given them with `--include`. Each is also asked for
 * only once, since asking again takes a turn of the event loop.
 */
const importsOnce: Plugin = {
  name: "imports-once",
  renderDynamicImport: () => ({
    left: "(name=>(globalThis.magusChunks??={})[name]??=import(name))(",
    right: ")",
  }),
};

type Graph = Parameters<GetManualChunk>[1];

/** By a chunk's name, the modules that it is made for. */
export type Groups = Readonly<Record<string, readonly string[]>>;

/** Puts each module into the first group that needs it. The entry's group is the first of all. */
function groupsByModule(entry: string, groups: Groups, graph: Graph): Map<string, string> {
  const owners = new Map<string, string>();
  const importsOf = (id: string): readonly string[] => graph.getModuleInfo(id)?.importedIds ?? [];
  const claim = (id: string, group: string): void => {
    if (owners.has(id) || graph.getModuleInfo(id)?.isExternal) return;
    owners.set(id, group);
    for (const imported of importsOf(id)) claim(imported, group);
  };
  // Where two `import()`s need one module, Deno leaves a file that only exports it again.
  const stubs = [...graph.getModuleIds()].filter((id) =>
    graph.getModuleInfo(id)?.ast?.body.every(({ type }) => /^(Import|Export)/.test(type))
  );
  for (const [group, ids] of Object.entries({ magus: [entry], ...groups })) {
    for (const id of ids) claim(id, group);
    for (const id of stubs) {
      if (importsOf(id).every((imported) => owners.has(imported))) claim(id, group);
    }
  }
  return owners;
}

export interface Layout {
  /** All that the entry imports statically, which every call loads. */
  hot: OutputChunk;
  /** What is behind `import()`. */
  lazy: OutputChunk[];
}

/** Regroups the modules of `entry` into one hot file and lazy chunks. */
export async function regroup(entry: string, groups: Groups = {}): Promise<Layout> {
  await using build = await rollup({
    input: entry,
    external: /^node:/,
    // The lazy chunks import what they share from the hot file itself.
    preserveEntrySignatures: "allow-extension",
    // Deno has already dropped what is unused.
    treeshake: false,
    plugins: [asciiPatterns, importsOnce],
    onwarn(warning) {
      if (warning.code === "UNRESOLVED_IMPORT") throw new Error(warning.message);
    },
  });
  let owners: Map<string, string> | undefined;
  const { output: [hot, ...rest] } = await build.generate({
    entryFileNames: "magus.js",
    chunkFileNames: "chunks/[name].js",
    manualChunks: (id, graph) => (owners ??= groupsByModule(entry, groups, graph)).get(id),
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
