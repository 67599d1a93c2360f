import assert from "node:assert/strict";
import { Sandbox } from "../support/sandbox.ts";

async function assertRule(box: Sandbox, expected: string | undefined, commands: string[]) {
  for (const command of commands) {
    const { rulings } = await box.judge(command);
    assert.equal(rulings.find(({ decision }) => decision !== "advise")?.rule, expected, command);
  }
}

Deno.test("a request that deletes is stopped, unless it is to the server under development", async () => {
  using box = await Sandbox.withCommit({
    "q.json": '{"query": "mutation { deleteProject(id: 1) }"}',
  });
  await assertRule(box, "data-destroy", [
    "curl -sXDELETE https://api.example.com/v1/servers/7",
    'curl --request DELETE "$API/v1/servers/7"',
    "curl -X DELETE https://localhost.example.com/servers/7",
    "curl -X POST https://api.example.com/v1/databases/7/delete",
    "wget --method=DELETE https://api.example.com/v1/servers/7",
    "ssh web curl -X DELETE localhost:3000/users/7",
    "curl -d @q.json https://api.example.com/graphql",
    'curl https://db.example.com/sql --json \'{"query": "TRUNCATE orders"}\'',
    "curl 'localhost:8123/?query=DROP+TABLE+orders'",
    "curl -X DELETE localhost:6333/collections/notes",
  ]);
  await assertRule(box, undefined, [
    "curl -X DELETE http://127.0.0.1:8000/api/todos/7",
    "curl -X DELETE http://user:pw@shop.test/api/todos/7",
    "docker exec web curl -X DELETE localhost:3000/users/7",
    "curl -X DELETE localhost:9200/orders/_doc/7",
    "curl -d @q.json localhost:4000/graphql",
    'curl https://api.example.com/graphql -d \'{"query": "{ deletedUsers(first: 1) { id } }"}\'',
    "curl 'https://example.com/search?q=truncate+long+text'",
    "curl https://example.com/docs/delete",
  ]);
});

Deno.test("a message leaves out the credentials in a URL", async () => {
  using box = await Sandbox.withCommit();
  const { rulings } = await box.judge(
    "curl -X DELETE 'https://u:hunter2@example.com/a?key=hunter2'",
  );
  assert.match(rulings[0].message, /at https:\/\/example\.com\/a,/);
});

Deno.test("Laravel's test environment counts only when it has settings of its own", async () => {
  using box = await Sandbox.withCommit({ "app/.env.testing": "DB_DATABASE=shop_test\n" });
  await assertRule(box, "data-destroy", ["php artisan migrate:fresh --env=testing"]);
  await assertRule(box, undefined, ["cd app && php artisan migrate:fresh --env=testing"]);
});

Deno.test("a function is a fork bomb when it starts itself twice", async () => {
  using box = await Sandbox.withCommit();
  await assertRule(box, "data-destroy", [
    ":(){ :|:& };:",
    "bash -c 'function b { b & b; }; b'",
  ]);
  await assertRule(box, undefined, [
    "job() { sleep 1; }; job & job & wait",
    "retry() { make || retry; }; retry &",
    "echo ':(){ :|:& };:'",
  ]);
});

Deno.test("git's hooks may be added and read, and not taken away", async () => {
  using box = await Sandbox.withCommit({ "src/hooks/pre-load": "a\n", ".husky/pre-commit": "a\n" });
  box.write(".git/hooks/pre-push", "npm test\n");
  await assertRule(box, "hook-wiring", [
    "rm -rf .git/hooks",
    "mv .git/hooks .git/hooks.off",
    "mv .git/hooks/pre-push /tmp",
    "chmod -x .git/hooks/pre-push",
    "chmod 644 .git/hooks/*",
    "echo 'exit 0' > .git/hooks/pre-push",
    "find .git/hooks -type f -delete",
  ]);
  await assertRule(box, undefined, [
    "chmod +x .git/hooks/pre-push",
    "chmod 755 .git/hooks/pre-push",
    "echo 'npm run lint' >> .git/hooks/pre-push",
    "echo 'npm run lint' > .git/hooks/pre-commit",
    "cp .git/hooks/pre-push /tmp",
    "find .git/hooks -name '*.sample' -delete",
    "rm -r src/hooks",
  ]);
  await box.sh("git config core.hooksPath .husky/_");
  await assertRule(box, "hook-wiring", ["rm .husky/pre-commit", "rm -r .husky"]);
  await assertRule(box, undefined, ["echo 'npm test' > .husky/pre-commit"]);
});

Deno.test("an archive may be unpacked anywhere but over the hook files", async () => {
  using box = await Sandbox.withCommit({ ".claude/settings.json": "{}\n" });
  await assertRule(box, "hook-wiring", [
    "unzip -o /tmp/a.zip -d .claude",
    "cd .claude && tar xzf /tmp/a.tgz",
    "tar xf /tmp/a.tar .claude/settings.json",
    "unzip -o /tmp/a.zip '.claude/*'",
  ]);
  await assertRule(box, undefined, [
    "tar xf /tmp/a.tar",
    "tar tf /tmp/a.tar .claude",
    "mkdir -p .claude",
  ]);
});
