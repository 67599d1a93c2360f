// Prints deno.json's imports with the mirror's laid over them, so that versions stand in one place.
import project from "../../deno.json" with { type: "json" };
import mirror from "./import_map.json" with { type: "json" };

// The map is kept in .tools/, and stays right when the checkout is moved.
const overrides = Object.entries(mirror.imports).map((
  [name, target],
) => [name, target.replace(/^\.\//, "../tools/mirror/")]);

console.log(JSON.stringify({ imports: { ...project.imports, ...Object.fromEntries(overrides) } }));
