import { identityOf } from "../../leases/identity.ts";
import type { Rule } from "../rule.ts";
import { actingAs, FLEET, spawning } from "./examples.ts";

export const leaseRebind: Rule = {
  name: "lease-rebind",
  decision: "deny",
  summary: "A worker widening its own lease, doing or ending another's, or dropping its identity.",
  why:
    "A boundary that its holder can move stops nothing. A worker may end its own job, and fork and manage children within its paths.",
  when: { actions: ["command", "spawn"] },
  check(call) {
    const isSpawn = call.request.action.kind === "spawn";
    if (!isSpawn && !identityOf(call.workspace, call.request.caller)) return;
    return import("./rebind_finding.ts").then(({ rebindFinding }) => rebindFinding(call));
  },
  examples: {
    setup: FLEET,
    catches: [
      actingAs("app", "magus job edit app --write-paths src,README.md"),
      actingAs("app", "magus job fork cart --write-paths src/cart"),
      actingAs("app", "magus job exec docs"),
      actingAs("app", "magus job exit docs"),
      actingAs("app", "magus job rm app"),
      actingAs("app", "unset BAGGAGE"),
      actingAs("app", "BAGGAGE=magus.lease=docs make"),
      actingAs("app", spawning("lease: docs")),
    ],
    passes: [
      actingAs("app", "magus job fork cart --parent app --write-paths src/cart"),
      actingAs("app", "magus job exit app --state pass"),
      actingAs("app", "magus job show docs"),
      "magus job exit docs",
    ],
  },
};
