import { ledgerText, readLedger } from "../../lib/leases/ledger.ts";
import { Sandbox } from "../support/sandbox.ts";

export interface Size {
  files: number;
  leases: number;
  tasks: number;
}

const POLICY = {
  rules: { "stage-all": "deny" },
  commands: [{
    name: "no-deploy",
    decision: "deny",
    program: "fly",
    args: ["deploy"],
    reason: "Deploys go through CI.",
  }],
  generated: { "docs/api.md": "make docs" },
};

const TRAIL_EVENTS = 10_000;
const EVENTS_PER_SEGMENT = 1000;

export const numbered = <T>(count: number, make: (index: number) => T) =>
  Array.from({ length: count }, (_, index) => make(index));

function fillTrail(box: Sandbox) {
  const time = new Date().toISOString();
  for (let segment = 0; segment < TRAIL_EVENTS / EVENTS_PER_SEGMENT; segment++) {
    const events = numbered(EVENTS_PER_SEGMENT, (index) => ({
      schema_version: 1,
      time,
      kind: "command",
      decision: "pass",
      input: `grep -n symbol${index} src/area${segment}/file${index}.ts`,
      cwd: box.repo,
      host: "claude-code",
      transport: "hook",
      session: crypto.randomUUID(),
    }));
    box.write(
      `.git/magus/trail/${Date.now() - 1000 + segment}-1.jsonl`,
      events.map((event) => `\n${JSON.stringify(event)}`).join(""),
    );
  }
}

/** Forks one job for real, and repeats its row. */
async function fillLedger(box: Sandbox, leases: number) {
  await box.sh("magus job fork job0 --write-paths 'src/area0/**' --timeout 2h");
  const [row] = readLedger(box.workspace()).jobs;
  const jobs = numbered(
    leases,
    (index) => ({ ...row, id: `job${index}`, write_paths: [`src/area${index}/**`] }),
  );
  box.write(".git/magus/ledger.json", ledgerText(jobs));
}

/** A repository with a committed policy, tasks, one edited file and a full trail. */
export async function repository({ files, leases, tasks }: Size) {
  const box = await Sandbox.withCommit({
    ...Object.fromEntries(
      numbered(
        files,
        (
          index,
        ) => [
          `src/area${Math.floor(index / 100)}/file${index % 100}.ts`,
          `export const n = ${index};\n`,
        ],
      ),
    ),
    "magus.jsonc": JSON.stringify(POLICY),
    "Makefile": `test:\n\tgo test ./...\n${
      numbered(tasks, (index) => `task${index}:\n\techo ${index}\n`).join("")
    }`,
  });
  box.write("src/area0/file0.ts", "edited\n");
  // An index as old as its files makes git read every one of them again.
  await box.sh(
    "sleep 1; git status >/dev/null; magus agent harness apply --id claude-code >/dev/null",
  );
  fillTrail(box);
  if (leases > 0) await fillLedger(box, leases);
  return box;
}
