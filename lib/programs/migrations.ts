// Frameworks and tools that manage a database's schema.
import { wipingCalls } from "../effects/application_code.ts";
import { productionDeploy } from "../effects/publishing.ts";
import { destructiveStatements } from "../effects/sql.ts";
import type { DatabaseChoice } from "../effects/test_databases.ts";
import { isAnsweredYes } from "../effects/upstream.ts";
import type { Use } from "../effects/uses.ts";
import { shown } from "../shell/word.ts";
import { type Declaration, program } from "./declaration.ts";
import { PACKAGE, WITHDRAWAL } from "./registries.ts";

const DATA = "a database's data";

const BY_URL: DatabaseChoice<never> = { variable: "DATABASE_URL" };

export const DATABASE_RESET: Use<never> = {
  what: DATA,
  operands: /^((ef|sqlx) )?(database|db) (reset|drop)\b|^drop$|^projects delete/,
};

export const MIGRATIONS: readonly Declaration[] = [
  program({
    names: "prisma",
    options: "schema= force-reset accept-data-loss file= url= shadow-database-url=",
    database: { ...BY_URL, option: "url" },
    queries: { files: ["file"], inspect: destructiveStatements },
    npmTool: true,
    destroys: [
      { what: DATA, operands: /^migrate reset/ },
      { what: DATA, operands: /^db push/, needs: ["force-reset", "accept-data-loss"] },
      // Both offer to reset the database when it has drifted.
      { what: DATA, operands: /^(db push|migrate dev)/, when: isAnsweredYes },
      {
        what: "the data in a database that is used as a shadow",
        needs: ["shadow-database-url"],
        unless: (options) =>
          options.values("shadow-database-url").some((url) =>
            /shadow|te?mp|test/i.test(shown(url))
          ),
      },
    ],
    examples: {
      "prisma db push --force-reset": "data-destroy",
      "prisma db push": "pass",
      "echo y | npx prisma migrate dev": "data-destroy",
      "echo n | npx prisma migrate dev": "pass",
      "echo 'DROP TABLE orders;' | prisma db execute --stdin": "data-destroy",
      'prisma migrate diff --shadow-database-url "$DATABASE_URL"': "data-destroy",
      'prisma migrate diff --shadow-database-url "$SHADOW_URL"': "pass",
      "DATABASE_URL=file:./test.db prisma migrate reset --force": "pass",
      "NODE_ENV=test prisma migrate reset --force": "data-destroy",
    },
  }),
  program({
    names: "drizzle-kit",
    options: "force",
    npmTool: true,
    destroys: [{ what: DATA, operands: /^push/, needs: ["force"] }, {
      what: DATA,
      operands: /^push/,
      when: isAnsweredYes,
    }],
    examples: { "drizzle-kit push --force": "data-destroy" },
  }),
  program({
    names: "rails rake",
    options: "n|dry-run T|tasks D|describe W|where e|environment=",
    database: { ...BY_URL, environment: { option: "environment", variable: "RAILS_ENV" } },
    queries: { codeFrom: 1, scripts: /\.rb$/, inspect: wipingCalls },
    publishes: [{ ...PACKAGE, operands: /(^| )release( |$)/ }],
    interpreted: true,
    idleWith: ["dry-run", "tasks", "describe", "where"],
    destroys: [{
      what: DATA,
      operands: /\bdb:(drop|reset|purge|truncate_all|migrate:reset|seed:replant)\b/,
    }, { what: DATA, operands: /\bdb:((schema|structure|fixtures):load|setup)\b/ }],
    printsCredential: [/^(credentials:(show|fetch)|secrets:show)/],
    examples: {
      "bin/rails credentials:show": "secret-read",
      "rails db:reset": "data-destroy",
      "rake db:reset RAILS_ENV=test": "pass",
      "RAILS_ENV=test DATABASE_URL=postgres://db.example.com/shop rails db:reset": "data-destroy",
      "echo 'User.destroy_all' | rails console": "data-destroy",
      "rails runner 'ActiveRecord::Base.connection.execute(\"TRUNCATE orders\")'": "data-destroy",
      "rails runner 'Order.where(id: 7).delete_all'": "pass",
      "rails runner -e test 'Order.delete_all'": "pass",
    },
  }),
  program({
    names: "manage.py django-admin django",
    options: "plan fake c|command=",
    queries: {
      code: ["command"],
      inspect: (code) => [...wipingCalls(code), ...destructiveStatements(code)],
    },
    interpreted: true,
    destroys: [{
      what: DATA,
      operands: /^(flush|reset_db|reset_schema)\b|^migrate \S+ zero\b/,
      unless: ["plan", "fake"],
    }],
    examples: {
      "./manage.py migrate shop zero": "data-destroy",
      "./manage.py migrate": "pass",
      "python manage.py shell -c 'Order.objects.all().delete()'": "data-destroy",
      "python manage.py shell -c 'Order.objects.filter(id=7).delete()'": "pass",
    },
  }),
  program({
    names: "artisan",
    options: "pretend env= execute=",
    database: { environment: { option: "env", variable: "APP_ENV", file: ".env.testing" } },
    queries: { code: ["execute"], inspect: wipingCalls },
    interpreted: true,
    destroys: [{
      what: DATA,
      operands: /^(migrate:(fresh|reset|refresh)|db:wipe)\b/,
      unless: ["pretend"],
    }],
    examples: {
      "php artisan migrate:fresh": "data-destroy",
      "php artisan migrate:fresh --env=testing": "data-destroy",
      "php artisan tinker --execute 'User::truncate();'": "data-destroy",
      "php artisan tinker --execute 'User::count();'": "pass",
    },
  }),
  program({
    names: "console",
    options: "f|force append e|env=",
    database: { ...BY_URL, environment: { option: "env", variable: "APP_ENV" } },
    queries: { codeFrom: 1, inspect: destructiveStatements },
    interpreted: true,
    destroys: [{
      what: DATA,
      operands: /^d(octrine)?:(d(atabase)?|s(chema)?):d(rop)?\b/,
      needs: ["force"],
    }, {
      what: DATA,
      operands: /^(d:f:l|(doctrine|hautelook|foundry):fixtures:load)\b/,
      unless: ["append"],
    }],
    examples: {
      "php bin/console doctrine:schema:drop --force": "data-destroy",
      "php bin/console doctrine:fixtures:load -n --env=test": "pass",
    },
  }),
  program({
    names: "mix",
    options: "e|eval=",
    database: { ...BY_URL, environment: { variable: "MIX_ENV" } },
    queries: { code: ["eval"], inspect: wipingCalls },
    publishes: [{ ...PACKAGE, operands: /^hex\.publish\b/ }, {
      ...WITHDRAWAL,
      operands: /^hex\.retire /,
    }],
    destroys: [{ what: DATA, operands: /\becto\.(drop|reset)\b/ }],
    examples: {
      "mix do compile + ecto.reset": "data-destroy",
      "mix run -e 'Shop.Repo.delete_all(Shop.Order)'": "data-destroy",
      "MIX_ENV=test mix ecto.reset": "pass",
      "mix hex.publish --yes": "publish",
    },
  }),
  program({
    names: "sequelize sequelize-cli",
    options: "env=",
    database: { environment: { option: "env", variable: "NODE_ENV" } },
    npmTool: true,
    destroys: [{ what: DATA, operands: /^db:(drop|(migrate|seed):undo:all)/ }],
    examples: { "sequelize db:drop": "data-destroy" },
  }),
  program({
    names: "typeorm mikro-orm",
    options: "d|dataSource=",
    queries: { codeFrom: 1, inspect: destructiveStatements },
    npmTool: true,
    destroys: [{ what: DATA, operands: /^(schema:(drop|fresh)|migration:fresh)/ }],
    examples: { "typeorm -d db.ts schema:drop": "data-destroy" },
  }),
  program({
    names: "knex",
    options: "all env=",
    database: { environment: { option: "env", variable: "NODE_ENV" } },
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
    options: "A|app=",
    queries: { inspect: wipingCalls },
    destroys: [{ what: DATA, operands: /^db downgrade base/ }],
    examples: { "flask db downgrade base": "data-destroy" },
  }),
  program({
    names: "flyway liquibase",
    singleDash: true,
    destroys: [{ what: DATA, operands: /(^| )(clean|dropAll|drop-all)( |$)/ }],
    examples: { "flyway -url=jdbc:h2:shop clean migrate": "data-destroy" },
  }),
  program({
    names: "diesel sqlx dbmate",
    options: "D|u|url|database-url=",
    database: { ...BY_URL, option: "database-url" },
    destroys: [DATABASE_RESET],
    examples: { "diesel database reset": "data-destroy" },
  }),
  program({
    names: "goose migrate atlas",
    options: "all path= database= source= dir=",
    singleDash: true,
    destroys: [
      { what: DATA, operands: /^((postgres|mysql|sqlite3) .+ )?(reset|down-to 0)$/ },
      { what: DATA, operands: /^(drop|schema clean)\b/ },
      { what: DATA, operands: /^down$/, needs: ["all"] },
    ],
    examples: { "migrate -path db -database $URL drop -f": "data-destroy", "goose up": "pass" },
  }),
  program({
    names: "dotnet",
    destroys: [DATABASE_RESET, { what: DATA, operands: /^ef database update 0( |$)/ }],
    // `dotnet publish` only builds.
    publishes: [{ ...PACKAGE, operands: /^nuget push / }, {
      ...WITHDRAWAL,
      operands: /^nuget delete /,
    }],
    examples: {
      "dotnet ef database drop": "data-destroy",
      "dotnet nuget push Shop.nupkg": "publish",
      "dotnet publish -c Release": "pass",
    },
  }),
  program({
    names: "supabase",
    printsCredential: [/^projects api-keys/],
    options: "no-backup",
    queries: { codeFrom: 2, inspect: destructiveStatements },
    npmTool: true,
    destroys: [
      DATABASE_RESET,
      { what: DATA, operands: /^stop\b/, needs: ["no-backup"] },
      {
        what: "hosted resources",
        operands: /^((branches|functions) delete|storage rm|secrets unset)\b/,
      },
    ],
    examples: {
      "supabase db reset": "data-destroy",
      "supabase stop --no-backup": "data-destroy",
      "supabase stop": "pass",
    },
  }),
  program({
    names: "convex",
    options: "prod replace replace-all",
    npmTool: true,
    destroys: [{ what: DATA, operands: /^import /, needs: ["replace", "replace-all"] }],
    publishes: [productionDeploy(/^deploy\b/)],
    examples: { "npx convex import --replace-all a.zip": "data-destroy" },
  }),
];
