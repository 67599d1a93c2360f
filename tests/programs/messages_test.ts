import assert from "node:assert/strict";
import { Sandbox } from "../support/sandbox.ts";

Deno.test("a message names a command as it was typed, with the option that does the harm", async () => {
  using box = await Sandbox.withCommit();
  const expected = {
    "docker compose -f dev.yml down -v": "`docker compose down -v`",
    "docker system prune -af --volumes": "`docker system prune --volumes`",
    "terraform apply -destroy": "`terraform apply -destroy`",
    "aws s3 sync dist s3://shop --delete": "`aws s3 sync dist s3://shop --delete`",
    "mysqladmin -phunter2 drop shop": "`mysqladmin drop shop`",
    "ssh shop.example.com": "`ssh` would wait",
    "sudo -i": "`sudo` would wait",
    "su - app": "`su` would wait",
  };
  for (const [command, text] of Object.entries(expected)) {
    const { message } = (await box.judge(command)).rulings[0]!;
    assert.ok(message.includes(text), `${command}: ${message}`);
  }
});
