// Frameworks and tools that manage a database's schema.
import type { Destruction } from "../effects/destruction.ts";
import { type Declaration, program } from "./declaration.ts";

const DATA = "a database's data";

export const DATABASE_RESET: Destruction<never> = {
  what: DATA,
  operands: /^((ef|sqlx) )?(database|db) (reset|drop)\b|^drop$|^projects delete/,
};

export const MIGRATIONS: readonly Declaration[] = [
  program({
    names: "prisma",
    options: "schema= force-reset accept-data-loss",
    npmTool: true,
    destroys: [
      { what: DATA, operands: /^migrate reset/ },
      { what: DATA, operands: /^db push/, needs: ["force-reset", "accept-data-loss"] },
    ],
    examples: { "prisma db push --force-reset": "data-destroy", "prisma db push": "pass" },
  }),
  program({
    names: "drizzle-kit",
    options: "force",
    npmTool: true,
    destroys: [{ what: DATA, operands: /^push/, needs: ["force"] }],
    examples: { "drizzle-kit push --force": "data-destroy" },
  }),
  program({
    names: "rails rake",
    options: "n|dry-run T|tasks D|describe W|where",
    interpreted: true,
    idleWith: ["dry-run", "tasks", "describe", "where"],
    destroys: [{
      what: DATA,
      operands:
        /\bdb:(drop|reset|purge|truncate_all|migrate:reset|(schema|structure):load|seed:replant)\b/,
      except: /_ENV=test/,
    }],
    examples: { "rails db:reset": "data-destroy", "rake db:reset RAILS_ENV=test": "pass" },
  }),
  program({
    names: "manage.py django-admin django",
    options: "plan fake",
    interpreted: true,
    destroys: [{
      what: DATA,
      operands: /^(flush|reset_db|reset_schema)\b|^migrate \S+ zero\b/,
      unless: ["plan", "fake"],
    }],
    examples: { "./manage.py migrate shop zero": "data-destroy", "./manage.py migrate": "pass" },
  }),
  program({
    names: "artisan",
    options: "pretend",
    interpreted: true,
    destroys: [{
      what: DATA,
      operands: /^(migrate:(fresh|reset|refresh)|db:wipe)\b/,
      unless: ["pretend"],
    }],
    examples: { "php artisan migrate:fresh": "data-destroy" },
  }),
  program({
    names: "console",
    options: "f|force",
    interpreted: true,
    destroys: [{ what: DATA, operands: /^doctrine:(database|schema):drop/, needs: ["force"] }],
    examples: { "php bin/console doctrine:schema:drop --force": "data-destroy" },
  }),
  program({
    names: "mix",
    destroys: [{ what: DATA, operands: /\becto\.(drop|reset)\b/ }],
    examples: { "mix do compile + ecto.reset": "data-destroy" },
  }),
  program({
    names: "sequelize sequelize-cli",
    npmTool: true,
    destroys: [{ what: DATA, operands: /^db:(drop|migrate:undo:all)/ }],
    examples: { "sequelize db:drop": "data-destroy" },
  }),
  program({
    names: "typeorm mikro-orm",
    options: "d|dataSource=",
    npmTool: true,
    destroys: [{ what: DATA, operands: /^(schema:(drop|fresh)|migration:fresh)/ }],
    examples: { "typeorm -d db.ts schema:drop": "data-destroy" },
  }),
  program({
    names: "knex",
    options: "all",
    npmTool: true,
    destroys: [{ what: DATA, operands: /^migrate:rollback/, needs: ["all"] }],
    examples: { "knex migrate:rollback --all": "data-destroy", "knex migrate:rollback": "pass" },
  }),
  program({
    names: "alembic",
    options: "c|config= n|name= x= sql",
    interpreted: true,
    destroys: [{ what: DATA, operands: /^downgrade base/, unless: ["sql"] }],
    examples: { "alembic downgrade base": "data-destroy" },
  }),
  program({
    names: "flask",
    options: "app=",
    destroys: [{ what: DATA, operands: /^db downgrade base/ }],
    examples: { "flask db downgrade base": "data-destroy" },
  }),
  program({
    names: "flyway liquibase",
    singleDash: true,
    destroys: [{ what: DATA, operands: /(^| )(clean|dropAll|drop-all)$/ }],
    examples: { "flyway -url=jdbc:h2:shop clean": "data-destroy" },
  }),
  program({
    names: "diesel sqlx dbmate dotnet",
    destroys: [DATABASE_RESET],
    examples: { "dotnet ef database drop": "data-destroy" },
  }),
  program({
    names: "supabase",
    npmTool: true,
    destroys: [DATABASE_RESET],
    examples: { "supabase db reset": "data-destroy" },
  }),
];
