import { ANY, singleDashed, type Tool, tool } from "./tool.ts";

const RESET_TASK =
  /^(workspace \S+ )?(run(-script)? )?(db|database|prisma|migrate)[:_-](reset|drop|wipe|nuke)$/;

/** Database administration, migration tools, task runners and other stores. */
export function databases(): Record<string, Tool> {
  const data = "a database's data";
  return {
    "dropdb pg_dropcluster": tool("h|host= p|port= U|username= maintenance-db=", [
      /./,
      "a database",
    ]),
    "mysqladmin mariadb-admin": tool("u|user= h|host= P|port= S|socket= p|password=?", [
      /(^| )drop /,
      "a database",
    ]),
    pg_restore: tool(
      "c|clean d|dbname= f|file= l|list h|host= p= U= F= j= n= N= t= T= I= L= P= S=",
      [ANY, data, {
        needs: "clean",
        unless: "file list",
      }],
    ),
    mongorestore: tool("h|host=", [ANY, data, { needs: "drop", unless: "dryRun" }]),
    prisma: tool("schema=", [/^migrate reset/, data], [/^db push/, data, {
      needs: "force-reset accept-data-loss",
    }]),
    "drizzle-kit": tool("", [/^push/, data, { needs: "force" }]),
    "rails rake": tool("n|T|D|W|tasks|describe|where|dry-run", [
      /^(?!.*_ENV=test).*\bdb:(drop|reset|purge|truncate_all|migrate:reset|schema:load|structure:load|seed:replant)\b/,
      data,
    ]),
    "manage.py django-admin django": tool("", [
      /^(flush|reset_db|reset_schema)\b|^migrate \S+ zero\b/,
      data,
      { unless: "plan fake" },
    ]),
    artisan: tool("", [/^(migrate:(fresh|reset|refresh)|db:wipe)\b/, data, { unless: "pretend" }]),
    console: tool("", [/^doctrine:(database|schema):drop/, data, { needs: "force f" }]),
    mix: tool("", [/\becto\.(drop|reset)\b/, data]),
    "sequelize sequelize-cli": tool("", [/^db:(drop|migrate:undo:all)/, data]),
    "typeorm mikro-orm": tool("d|dataSource=", [/^(schema:(drop|fresh)|migration:fresh)/, data]),
    knex: tool("", [/^migrate:rollback/, data, { needs: "all" }]),
    alembic: tool("c|config= n|name= x=", [/^downgrade base/, data, { unless: "sql" }]),
    flask: tool("app=", [/^db downgrade base/, data]),
    "flyway liquibase": singleDashed(tool("", [/(^| )(clean|dropAll|drop-all)$/, data])),
    "diesel sqlx dbmate dotnet cargo supabase": tool("", [
      /^((ef|sqlx) )?(database|db) (reset|drop)\b|^drop$|^projects delete/,
      data,
    ]),
    "npm pnpm yarn bun": tool("workspace= prefix= F|filter= C|dir= cwd=", [RESET_TASK, data], [
      /^unpublish /,
      "a published package",
    ]),
    "make just task": tool("C|directory= f|file= n|just-print|dry|dry-run", [RESET_TASK, data]),
    etcdctl: tool("", [/^del /, "a range of keys", { needs: "prefix from-key" }]),
    "kafka-topics kafka-topics.sh": tool("", [ANY, "a topic", { needs: "delete" }]),
    rabbitmqctl: tool("n|node= p|vhost=", [
      /^(reset|force_reset|purge_queue|delete_vhost|delete_queue)\b/,
      "queued messages",
    ]),
    vault: singleDashed(
      tool("", [/^(kv (destroy|metadata delete)|secrets disable)\b/, "stored secrets"]),
    ),
  };
}
