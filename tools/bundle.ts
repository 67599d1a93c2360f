// Bundles main.ts into one file that starts fast. Usage: bundle.ts OUTPUT FLAVOUR [DENO FLAG...]
import { arranged } from "./startup/arrange.ts";
import { unitsOf } from "./startup/functions.ts";
import { profile } from "./startup/profile.ts";

/** A function that runs in a smaller share of ordinary calls is compiled only when it is called. */
const HOT_SHARE = 0.5;

const [output = "", flavour = "", ...flags] = Deno.args;

const bundled = await new Deno.Command(Deno.execPath(), {
  args: ["bundle", "--quiet", "--minify", ...flags, "main.ts"],
  stderr: "inherit",
}).output();
if (!bundled.success) Deno.exit(1);

// One character beyond ASCII, in a regular expression, would double the size of V8's copy of it all.
const code = new TextDecoder().decode(bundled.stdout)
  .replace(
    /[^\0-\x7f]/g,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
const units = unitsOf(code);
const shares = await profile(code, units);
const program = arranged(code, units, ({ node }) => (shares.get(node.start) ?? 0) > HOT_SHARE);

const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", bundled.stdout));
const build = { flavour, id: digest.toHex().slice(0, 12) };
await Deno.writeTextFile(output, `globalThis.magusBuild=${JSON.stringify(build)};${program}`);
