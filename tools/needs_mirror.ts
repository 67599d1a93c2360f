// Prints 1 when JSR, or the host of the runtime that `deno compile` downloads, does not answer.
const answers = await Promise.allSettled(
  ["https://jsr.io/@std/path/meta.json", "https://dl.deno.land/release-latest.txt"].map((url) =>
    fetch(url, { method: "HEAD", signal: AbortSignal.timeout(5000) })
  ),
);

console.log(
  answers.every((answer) => answer.status === "fulfilled" && answer.value.ok) ? "0" : "1",
);
