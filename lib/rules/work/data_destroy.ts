import { excerpt } from "../../base/text.ts";
import type { Rule } from "../rule.ts";
import { whereText } from "./wording.ts";

export const dataDestroy: Rule = {
  name: "data-destroy",
  decision: "ask",
  summary:
    "Destroying a database, a volume, a hosted resource, a disk, a device's data, a crontab, a keychain or a backup; a fork bomb.",
  why:
    "The data lives outside the repository, where magus cannot look and git cannot help. Dry runs, reads, a SQLite file in temp and a local database that is plainly for tests pass.",
  when: { effects: ["destroy"] },
  check(call) {
    const { by, what, preview } = call.effectsOf("destroy")[0]!;
    return {
      message: `${whereText(by, call.workspace)} would ${
        excerpt(what, 240)
      }, and nothing here can bring it back.`,
      next: preview ? [preview] : undefined,
    };
  },
  examples: {
    catches: [
      "psql shop -c 'DELETE FROM orders'",
      "redis-cli flushall",
      "npx prisma migrate reset",
      "rails runner 'Order.delete_all'",
      "dropdb -h db.example.com shop_test",
      "curl -X DELETE https://api.example.com/v1/volumes/7",
      "adb shell pm clear com.example.shop",
      "echo '@daily backup' | crontab -",
      "docker compose down -v",
      "kubectl delete namespace shop",
      "terraform destroy",
      "aws s3 rm s3://backups --recursive",
      "dd if=image.iso of=/dev/sda",
    ],
    passes: [
      "psql shop -c 'DELETE FROM orders WHERE id = 7'",
      "dropdb shop_test",
      "curl -X DELETE localhost:3000/todos/7",
      "(crontab -l; echo '@daily backup') | crontab -",
      "docker compose down",
      "kubectl delete pod web-0",
      "terraform plan -destroy",
      "aws s3 rm s3://backups --recursive --dryrun",
    ],
  },
};
