import assert from "node:assert/strict";
import { guardedBox, hook, HOST_NAMES, shellEvent, trailOf } from "../support/hooks.ts";
import { envelope, type Sandbox } from "../support/sandbox.ts";

const refIn = (text: string) => /(?:magus allow|\(ref) ([0-9a-f]{12})/.exec(text)![1]!;

async function isDenied(box: Sandbox, host: string, event: unknown) {
  return (await hook(box, host, event)).stdout.includes('"deny"');
}

for (const host of HOST_NAMES) {
  Deno.test(`${host}: a grant clears one tool call, for every hook that fires for it`, async () => {
    using box = await guardedBox();
    const event = (call: number) => shellEvent(box, host, "mkdir x", call);
    await box.sh(`magus allow ${refIn((await hook(box, host, event(1))).stdout)}`);
    assert.deepEqual(await Promise.all([2, 2, 2].map((call) => isDenied(box, host, event(call)))), [
      false,
      false,
      false,
    ]);
    assert.ok(await isDenied(box, host, event(3)));
  });
}

Deno.test("of many calls that race for one grant, one gets it", async () => {
  using box = await guardedBox();
  await box.sh(`magus allow ${(await box.verdict("mkdir x")).ref}`);
  const denied = await Promise.all(
    [1, 2, 3, 4, 5, 6].map((call) =>
      isDenied(box, "codex", shellEvent(box, "codex", "mkdir x", call))
    ),
  );
  assert.equal(denied.filter((was) => !was).length, 1);
});

Deno.test("a grant is for that exact command in that folder, though the trail masks it", async () => {
  using box = await guardedBox();
  const command = "TOKEN=first-secret mkdir x";
  const { ref } = await box.verdict(command);
  assert.match(await box.sh(`magus allow ${ref}`, { cwd: "sub" }), /TOKEN=\*\*\* mkdir x/);
  assert.equal((await box.verdict("TOKEN=other-secret mkdir x")).decision, "deny");
  assert.equal((await box.verdict(`${command}; mkdir y`)).decision, "deny");
  assert.equal((await box.verdict(command, [], { cwd: "sub" })).decision, "deny");
  assert.equal((await box.verdict(command)).decision, "pass");
  assert.equal((await box.verdict(command)).decision, "deny");
  assert.equal((await box.run("grep", ["-r", "first-secret", ".git/magus"])).code, 1);
  const ours = (await trailOf(box)).filter((event) => event.ref === ref);
  assert.deepEqual(ours.map(({ kind, decision }) => `${kind} ${decision}`), [
    "command deny",
    "allow observed",
    "command pass",
    "command deny",
  ]);
});

Deno.test("a spent grant does not clear another command under the same call id", async () => {
  using box = await guardedBox();
  await box.sh(`magus allow ${(await box.verdict("mkdir x")).ref}`);
  assert.ok(!await isDenied(box, "codex", shellEvent(box, "codex", "mkdir x")));
  assert.ok(await isDenied(box, "codex", shellEvent(box, "codex", "mkdir y")));
});

Deno.test("a grant lasts ten minutes", async () => {
  using box = await guardedBox();
  const { ref } = await box.verdict("mkdir x");
  const before = Date.now();
  await box.sh(`magus allow ${ref}`);
  const file = `.git/magus/grants/${ref}.json`;
  const stored = JSON.parse(box.read(file));
  const granted = Date.parse(stored.expires) - 600_000;
  assert.ok(before <= granted && granted <= Date.now());
  box.write(file, JSON.stringify({ ...stored, expires: new Date(before).toISOString() }));
  assert.equal((await box.verdict("mkdir x")).decision, "deny");
});

Deno.test("a grant answers an ask on a host that cannot prompt, and a repeated deny keeps the ref", async () => {
  using box = await guardedBox();
  const send = async (call: number) =>
    (await hook(box, "codex", shellEvent(box, "codex", "ln -s a b", call))).stdout;
  const [first, again] = [await send(1), await send(2)];
  assert.match(again, /Refused again/);
  assert.equal(refIn(again), refIn(first));
  assert.match(await box.sh("magus allow"), new RegExp(`^${refIn(first)} .* ln -s a b$`, "m"));
  await box.sh(`magus allow ${refIn(first)}`);
  assert.equal(await send(3), "");
});

Deno.test("one grant covers both events of a patch that Codex takes from the shell", async () => {
  using box = await guardedBox({
    writes: [{ name: "frozen", decision: "deny", paths: ["sub"], reason: "Frozen." }],
  });
  const [asShell, asPatch] = [1, 2].map((part) =>
    envelope(box, `codex/pre-patch-via-shell-${part}`)
  );
  assert.ok(await isDenied(box, "codex", asPatch));
  await box.sh(`magus allow ${refIn((await hook(box, "codex", asShell)).stdout)}`);
  assert.ok(!await isDenied(box, "codex", asShell));
  assert.ok(!await isDenied(box, "codex", asPatch));
});

Deno.test("a ref that is malformed or was never denied is refused", async () => {
  using box = await guardedBox();
  for (
    const [ref, message] of [["../x", /is not a ref/], ["0123456789ab", /No stopped call/]] as const
  ) {
    const { code, stderr } = await box.magus(["allow", ref]);
    assert.equal(code, 2);
    assert.match(stderr, message);
  }
});

Deno.test("only the same refusal is shortened, and another keeps its reason and its ref", async () => {
  using box = await guardedBox();
  const refusal = async (command: string) => {
    const { stdout } = await box.magus(["shell", "-o", "json", "--session", "s", command]);
    return JSON.parse(stdout);
  };
  const first = await refusal("kubectl delete namespace shop");
  const other = await refusal("terraform destroy");
  assert.equal(other.rule, first.rule);
  assert.match(first.reason, /ask a person to clear it/);
  assert.match(other.reason, new RegExp(`terraform destroy.*${other.ref}`, "s"));
  assert.doesNotMatch(other.reason, /again|ask a person to clear it/);
  assert.match((await refusal("terraform destroy")).reason, /^Refused again/);
});
