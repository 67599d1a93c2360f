import assert from "node:assert/strict";
import { type RunOptions, Sandbox } from "../support/sandbox.ts";

export const LEDGER = ".git/magus/ledger.json";

/** A clean repository with two workers, `api` and `web`, declared in it. */
export async function fleet() {
  const box = await Sandbox.withCommit({
    ".gitignore": "dist\n",
    "README.md": "# shop\n",
    "src/api/cart.ts": "cart\n",
    "src/api/gen/types.ts": "types\n",
    "src/web/page.ts": "page\n",
  });
  await box.sh(`magus job fork api --write-paths src/api --deny-paths src/api/gen
    magus job fork web --write-paths src/web --criteria 'Pages render'`);
  return box;
}

/** The JSON of a `magus job` command, which must succeed. */
export async function job(box: Sandbox, command: string, options?: RunOptions) {
  return JSON.parse(await box.sh(`magus job ${command} -o json`, options));
}

export async function assertRefused(box: Sandbox, command: string, reason: RegExp, cwd = ".") {
  const { code, stderr } = await box.run("sh", ["-c", `magus job ${command}`], { cwd });
  assert.equal(code, 2, command);
  assert.match(stderr, reason, command);
}

/** Moves a job's deadline into the past, so that no test waits for a clock. */
export function expire(box: Sandbox, id: string) {
  const ledger = JSON.parse(box.read(LEDGER));
  ledger.jobs.find((row: { id: string }) => row.id === id).deadline = "2020-01-01T00:00:00.000Z";
  box.write(LEDGER, JSON.stringify(ledger));
}

/** A verdict in short: `pass`, or `deny lease-write`. */
export const outcome = ({ decision, rule }: { decision: string; rule?: string }) =>
  rule ? `${decision} ${rule}` : decision;

/** Checks what one rule says about each command of a worker, whatever the other rules say. */
export async function assertRuling(
  box: Sandbox,
  rule: string,
  lease: string,
  expected: string,
  commands: readonly string[],
  cwd = ".",
) {
  box.env.BAGGAGE = `magus.lease=${lease}`;
  for (const command of commands) {
    const ruling = (await box.judge(command, cwd)).rulings.find((ruling) => ruling.rule === rule);
    assert.equal(ruling?.decision ?? "pass", expected, `${command}: ${ruling?.message}`);
  }
  delete box.env.BAGGAGE;
}
