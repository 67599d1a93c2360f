// Each kind of call and each command, at a usual size and at ten times that.
import { BINARY, type Sandbox } from "../support/sandbox.ts";
import { event, given, plain } from "./calls.ts";
import { numbered } from "./repositories.ts";
import { type Entrant, median, race } from "./stopwatch.ts";
import { heading, ms, row } from "./table.ts";

const ROUNDS = 15;

/** `count` is 10 at the usual size. */
type Feature = (box: Sandbox, count: number) => Entrant;

const files = (count: number) => numbered(count, (index) => `src/area2/file${index}.ts`);

const changing = (count: number) => (round: number) =>
  files(count).map((file) => `echo ${round} >> ${file}`).join("\n");

const call = (tool: string, input: (count: number) => object): Feature => (box, count) =>
  given(box, event(box, tool, input(count)));

const command = (line: string): [string, Feature] => [
  `\`magus ${line}\``,
  (box) => plain(box, BINARY, ...line.split(" ")),
];

const FEATURES: [string, Feature][] = [
  ["A read", call("Read", () => ({ file_path: "src/area0/file1.ts" }))],
  ["An edit", call("Edit", () => ({ file_path: "src/area0/file1.ts" }))],
  [
    "A patch of 10 files",
    call("apply_patch", (count) => {
      const updates = files(count).map((file) => `*** Update File: ${file}\n@@\n-a\n+b\n`);
      return { command: `*** Begin Patch\n${updates.join("")}*** End Patch\n` };
    }),
  ],
  ["A task, `make test`", call("Bash", () => ({ command: "make test" }))],
  [
    "A PowerShell line of 10 pipelines",
    call("PowerShell", (count) => ({
      command: files(count).map((file) => `Get-Content ${file} | Select-Object -First 3`).join(
        "; ",
      ),
    })),
  ],
  [
    "An MCP call with 10 SQL statements",
    call("mcp__shop__run_sql", (count) => ({
      sql: numbered(count, (index) => `UPDATE carts SET n = 1 WHERE id = ${index};`).join("\n"),
    })),
  ],
  ["A commit of 10 files", (box, count) => ({
    ...given(box, event(box, "Bash", { command: "git commit -am Change" })),
    before: changing(count),
  })],
  ["`magus undo` of 10 files", (box, count) => ({
    box,
    argv: () => [BINARY, "undo"],
    before: (round) =>
      `${changing(count)(round)}; magus shell --session undo frobnicate; rm ${
        files(count).join(" ")
      }`,
  })],
  ...["snapshot ls", "explain ls", "log", "log -o json", "log --summary"].map(command),
  ...["job ls", "job show job0", "describe rules", "init", "doctor"].map(command),
];

export async function featureTimes(usual: Sandbox, large: Sandbox) {
  heading("What", "Usual size", "Ten times that");
  for (const [name, feature] of FEATURES) {
    const times = await race({ usual: feature(usual, 10), large: feature(large, 100) }, ROUNDS);
    row(name, ms(median(times.usual.wall)), ms(median(times.large.wall)));
  }
  for (const box of [usual, large]) await box.sh("git checkout -q src/area2");
}
