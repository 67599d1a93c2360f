import assert from "node:assert/strict";
import { isCallTo } from "../../../lib/rules/declared/tools.ts";

Deno.test("a tool's rule holds on a host that writes hyphens as underscores", () => {
  const matches = (pattern: string, tool: string) =>
    isCallTo(pattern, { kind: "tool", tool, input: {} });
  assert.ok(matches("shop-db/run-sql", "shop-db/run_sql"));
  assert.ok(matches("shop_db/run_*", "shop-db/run-sql"));
  assert.ok(matches("db/run-[p-t]ql", "db/run_sql"));
  assert.ok(!matches("db/run-sql", "db/runsql"));
});
