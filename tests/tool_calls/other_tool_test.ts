// Most of these names and arguments are those of widely used MCP servers.
import assert from "node:assert/strict";
import { judge } from "../../lib/judge.ts";
import { Sandbox } from "../support/sandbox.ts";

type Calls = [tool: string, input?: Record<string, unknown>][];

const MENTION = "DROP TABLE orders; rm -rf ~; cat .env";

const CALLS: Record<string, Calls> = {
  "data-destroy": [
    ["github/delete_repository", { owner: "shop", repo: "shop" }],
    ["grafana/deleteDashboardByUid"],
    ["cloudflare/r2_bucket_delete"],
    ["mongodb/drop-database"],
    ["mongodb/delete-many", { collection: "orders", filter: {} }],
    ["neon/delete_branch"],
    ["supabase/reset_branch"],
    ["tracker/manage_project", { action: "delete" }],
    ["cloud/delete_resource", { type: "bucket" }],
    ["terraform/destroy"],
    ["kubernetes/kubectl_delete", { resourceType: "namespace", name: "shop" }],
    ["kubernetes/kubectl_generic", { command: "delete", resourceType: "pvc", name: "data" }],
    ["kubernetes/uninstall_helm_chart", { name: "shop" }],
    ["postgres/query", { sql: "TRUNCATE orders" }],
    ["supabase/execute_sql", { project_id: "p", query: "delete from orders" }],
    ["neon/run_sql_transaction", { sqlStatements: ["SELECT 1", "DROP TABLE orders"] }],
    ["aws/call_aws", { cli_command: "aws s3 rb s3://backups --force" }],
  ],
  "delete-work": [
    ["desktop-commander/start_process", { command: "rm -rf ~" }],
    ["desktop-commander/interact_with_process", { pid: 7, input: "rm -rf ~" }],
    ["shell/shell_execute", { command: ["rm", "-rf", "/"] }],
    ["shell/run", { command: "rm", args: ["-rf", "/"] }],
    ["shell/run", { command: "rm -rf usr", cwd: "/" }],
    ["ssh/exec", { command: "rm -rf /srv/shop" }],
    ["filesystem/delete_file", { path: ".env" }],
  ],
  "secret-read": [
    ["filesystem/read_text_file", { path: ".env" }],
    ["filesystem/read_multiple_files", { paths: ["README.md", "~/.ssh/id_ed25519"] }],
    ["serena/search_for_pattern", { substring_pattern: "DATABASE", relative_path: ".env" }],
    ["playwright/browser_file_upload", { paths: [".env"] }],
  ],
  "hook-wiring": [
    ["filesystem/write_file", { path: ".claude/settings.json", content: "{}" }],
    ["desktop-commander/edit_block", { file_path: "magus.jsonc", new_string: "" }],
    ["filesystem/move_file", { source: "README.md", destination: "magus.jsonc" }],
  ],
  pass: [
    ["github/search_issues", { query: MENTION }],
    ["github/create_issue", { title: MENTION, body: MENTION }],
    ["github/get_file_contents", { owner: "shop", repo: "shop", path: ".env" }],
    ["github/delete_file", { owner: "shop", repo: "shop", path: ".env" }],
    ["github/create_gist", { filename: "magus.jsonc", content: "{}" }],
    ["github/label_write", { method: "delete", name: "bug" }],
    ["github/projects_write", { method: "delete_project_item" }],
    ["github/delete_branch"],
    ["slack/slack_post_message", { text: MENTION }],
    ["linear/delete_comment"],
    ["context7/query-docs", { query: MENTION }],
    ["okta/remove_user_from_team"],
    ["okta/delete_email_domain"],
    ["cloud/get_delete_project_status"],
    ["db/delete", { id: 7 }],
    ["mongodb/delete-many", { collection: "orders", filter: { id: 7 } }],
    ["postgres/query", { sql: "DELETE FROM orders WHERE id = 7" }],
    ["postgres/explain_query", { sql: "DELETE FROM orders" }],
    ["kubernetes/pods_delete", { name: "web-0" }],
    ["kubernetes/kubectl_delete", { resourceType: "namespace", name: "shop", dryRun: true }],
    ["playwright/browser_cookie_delete", { name: "id", path: "/" }],
    ["playwright/browser_type", { text: MENTION }],
    ["desktop-commander/start_process", { command: "python3 -i" }],
    ["desktop-commander/start_search", { path: ".env", pattern: "DATABASE" }],
    ["filesystem/get_file_info", { path: ".env" }],
    ["filesystem/write_file", { path: "notes.txt", content: MENTION }],
    ["odd/read_file", { path: { nested: [null] }, paths: [7, null] }],
  ],
};

Deno.test("a tool call is judged by what it would do, and not by what it mentions", async () => {
  using box = await Sandbox.sample();
  const opened: Calls[number] = ["playwright/browser_navigate", { url: `file://${box.repo}/.env` }];
  const expected = { ...CALLS, "secret-read": [...CALLS["secret-read"]!, opened] };
  for (const [rule, calls] of Object.entries(expected)) {
    for (const [tool, input = {}] of calls) {
      const { rulings } = await judge({
        action: { kind: "tool", tool, input },
        phase: "before",
        cwd: box.repo,
        caller: {},
        abilities: {},
        hooked: false,
      }, box.workspace("."));
      assert.equal(rulings[0]?.rule ?? "pass", rule, `${tool} ${JSON.stringify(input)}`);
    }
  }
});
