import assert from "node:assert/strict";
import { isOrdinaryRead } from "../../lib/rules/ordinary_read.ts";
import { judgeAction } from "../policy/support.ts";
import { Sandbox } from "../support/sandbox.ts";

// Put together here, so that no secret scanner takes this file for a leak.
const TOKEN = ["ghp", "Zq8Xw3Lm5Tn7Rb2Vc9Kd4Hs6Jf1Gp0YaEuIo"].join("_");

async function outcomeOf(box: Sandbox, path: string) {
  const [action, workspace] = [{ kind: "read", path } as const, box.workspace()];
  const { decision } = await judgeAction(box, action, workspace);
  return { decision, isOrdinary: await isOrdinaryRead(action, workspace) };
}

Deno.test("a read skips the judge only where the judge would pass it", async () => {
  using box = await Sandbox.sample();
  box.write("local.json", `{"github": "${TOKEN}"}\n`);
  await box.sh(`mkdir -p ~/.aws; echo key > ~/.aws/credentials
    ln -s .env plain.txt; ln -s ~/.aws docs-link; ln -s local.json a.txt`);
  const secrets = ["plain.txt", "docs-link/credentials", "a.txt", "~/.aws/credentials", ".env"];
  for (const path of [...secrets, "src/../.env", "/proc/self/environ"]) {
    assert.deepEqual(await outcomeOf(box, path), { decision: "ask", isOrdinary: false }, path);
  }

  const files = (await box.sh("find ~ -type f -not -path '*/objects/*'")).trim().split("\n");
  const outcomes = await Promise.all(files.map((path) => outcomeOf(box, path)));
  const ordinary = outcomes.filter(({ isOrdinary }) => isOrdinary);
  assert.ok(ordinary.length > files.length / 2);
  assert.deepEqual(ordinary.filter(({ decision }) => decision !== "pass"), []);
});

Deno.test("every read is judged under a policy that has a rule about reads", async () => {
  const reads = [{ name: "private", decision: "deny", paths: ["a.ts"], reason: "No." }];
  using box = await Sandbox.withCommit({ "a.ts": "a\n", "magus.jsonc": JSON.stringify({ reads }) });
  assert.deepEqual(await outcomeOf(box, "a.ts"), { decision: "deny", isOrdinary: false });
});
