// One hook event in a process of its own: `<session> <caps as JSON> [path...]`. With no path it
// saves the whole workspace. It prints the result, and the most memory that it held.

import { DEFAULT_CAPS, saveBefore, settle } from "../../lib/snapshots/mod.ts";
import { Workspace } from "../../lib/workspace/workspace.ts";

const [session, caps = "{}", ...names] = Deno.args;
const [workspace, caller] = [new Workspace(Deno.cwd()), { session }];
const paths = names.map((name) => ({ path: `${workspace.cwd}/${name}` }));
await settle(workspace, { caller, occasion: "call" });
const { id, failure, skipped } = await saveBefore(workspace, {
  caller,
  label: "call",
  scope: { paths, whole: paths.length === 0 },
  caps: { ...DEFAULT_CAPS, ...JSON.parse(caps) },
});
const status = Deno.build.os === "linux" ? Deno.readTextFileSync("/proc/self/status") : "";
const peakMib = Number(/VmHWM:\s+(\d+)/.exec(status)?.[1] ?? 0) / 1024;
const reasons = [...new Set(skipped.map(({ reason }) => reason))].sort();
console.log(JSON.stringify({ id, failure, reasons, peakMib }));
