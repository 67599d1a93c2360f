import { excerpt } from "../../base/text.ts";
import type { Rule } from "../rule.ts";
import { whereText } from "./wording.ts";

export const dataDestroy: Rule = {
  name: "data-destroy",
  decision: "ask",
  summary: "Destroying a database, a volume, a cluster's or a cloud's resources, or a disk.",
  why:
    "The data lives outside the repository, where magus cannot look and git cannot help. Dry runs, reads and a SQLite file in temp pass.",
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
      "docker compose down -v",
      "kubectl delete namespace shop",
      "terraform destroy",
      "aws s3 rm s3://backups --recursive",
      "dd if=image.iso of=/dev/sda",
    ],
    passes: [
      "psql shop -c 'DELETE FROM orders WHERE id = 7'",
      "docker compose down",
      "kubectl delete pod web-0",
      "terraform plan -destroy",
      "aws s3 rm s3://backups --recursive --dryrun",
    ],
  },
};
