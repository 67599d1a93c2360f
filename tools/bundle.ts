// Bundles main.ts into one file. Usage: bundle.ts OUTPUT FLAVOUR [DENO FLAG...]
const [output = "", flavour = "", ...flags] = Deno.args;

const bundled = await new Deno.Command(Deno.execPath(), {
  args: ["bundle", "--quiet", "--minify", ...flags, "main.ts"],
  stderr: "inherit",
}).output();
if (!bundled.success) Deno.exit(1);

const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", bundled.stdout));
const build = { flavour, id: digest.toHex().slice(0, 12) };
const code = new TextDecoder().decode(bundled.stdout);
await Deno.writeTextFile(output, `globalThis.magusBuild=${JSON.stringify(build)};${code}`);
