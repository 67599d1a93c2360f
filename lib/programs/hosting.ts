// Platforms that host an application, and the tools that deploy to one.
import { productionDeploy, TO_PRODUCTION } from "../effects/publishing.ts";
import { destructiveStatements } from "../effects/sql.ts";
import { type Declaration, program } from "./declaration.ts";
import { DELETES_RESOURCE, RESOURCES, RUN_WITH_VARIABLES, sendsFiles } from "./services.ts";

const SETTINGS = "a hosted application's settings";

/** Vercel deploys when it is given no command, or only a folder. */
const VERCEL_DEPLOY = /^(deploy( |$)|$|[.\/~…]|(dist|out|public)\b)/;
const FIREBASE_DELETES = [
  "firestore:(databases:)?delete|firestore:bulkdelete|database:remove",
  "functions:(delete|secrets:destroy)|hosting:sites:delete",
].join("|");

export const HOSTING: readonly Declaration[] = [
  program({
    names: "railway",
    options: "e|environment= s|service=",
    subcommands: [RUN_WITH_VARIABLES],
    destroys: [DELETES_RESOURCE],
    publishes: [productionDeploy(/^(up|redeploy)\b/)],
    printsCredential: [/^(variables?|vars)\b(?!.*\b(set|delete)\b)/],
    examples: {
      "railway variables --kv": "secret-read",
      "railway variables --set A=1": "pass",
      "railway run prisma migrate reset": "data-destroy",
      "railway up -e production": "publish",
    },
  }),
  program({
    names: "wrangler",
    options: "command= file= e|env= c|config= branch= local",
    npmTool: true,
    queries: { code: ["command"], files: ["file"], inspect: destructiveStatements },
    destroys: [{ ...DELETES_RESOURCE, unless: ["local"] }],
    publishes: [productionDeploy(/^((pages|versions) )?(deploy|publish)\b/)],
    uploads: sendsFiles(/^r2 object put\b/),
    examples: {
      "wrangler r2 object put shop/a --file=.env": "secret-read",
      "wrangler d1 execute shop --command 'DROP TABLE orders'": "data-destroy",
      "wrangler secret delete API_KEY": "data-destroy",
      "wrangler deploy --env production": "publish",
      "wrangler deploy --env production --dry-run": "pass",
      "wrangler deploy --env preprod": "pass",
    },
  }),
  program({
    names: "fly flyctl",
    options: "a|app= c|config= build-only",
    subcommands: [program({
      names: "ssh",
      subcommands: [program({
        names: "console",
        options: "C|command= u|user=",
        wraps: { script: "command", place: "remote" },
      })],
    })],
    destroys: [DELETES_RESOURCE, { what: SETTINGS, operands: /^secrets unset / }],
    publishes: [{ ...productionDeploy(/^deploy\b/), unless: ["build-only"] }],
    printsCredential: [/^auth token/],
    examples: {
      "fly apps destroy shop": "data-destroy",
      "fly ssh console -C 'rm -rf /data'": "delete-work",
      "fly deploy -c fly.production.toml": "publish",
      "fly deploy -a product-staging": "pass",
    },
  }),
  program({
    names: "heroku",
    options: "a|app= c|command= f|file=",
    queries: { code: ["command"], files: ["file"], inspect: destructiveStatements },
    subcommands: [program({
      names: "run",
      options: "r|remote= s|size= e|env=",
      wraps: { joins: true, place: "remote" },
    })],
    destroys: [
      { what: RESOURCES, operands: /^(apps:destroy|destroy|addons:destroy)\b/ },
      { what: "a database's data", operands: /^pg:(reset|copy|backups:(restore|delete))\b/ },
      { what: SETTINGS, operands: /^config:unset / },
    ],
    publishes: [productionDeploy(/^(container:release|pipelines:promote)\b/)],
    printsCredential: [
      /^(auth:token|config( -|$)|(pg|redis):credentials)/,
      /^config:get \w*(KEY|TOKEN|SECRET|PASS|_URL)/,
    ],
    examples: { "heroku run rake db:drop": "data-destroy", "heroku config -a shop": "secret-read" },
  }),
  program({
    names: "vercel",
    aliases: "vc",
    options: "prod target= t|token= S|scope= cwd= e|env= b|build-env= m|meta= A|local-config=",
    npmTool: true,
    destroys: [
      { what: RESOURCES, operands: /^((projects?|domains|dns) )?(rm|remove) |^blob del / },
      { what: SETTINGS, operands: /^env (rm|remove) / },
    ],
    publishes: [
      { ...TO_PRODUCTION, operands: VERCEL_DEPLOY, needs: ["prod"] },
      {
        ...TO_PRODUCTION,
        operands: VERCEL_DEPLOY,
        when: ({ options }) => options.value("target")?.text === "production",
      },
      { ...TO_PRODUCTION, operands: /^(promote|rollback) (?!status)/ },
    ],
    printsCredential: [/^env pull \/dev\/stdout/],
    examples: {
      "vercel project rm shop": "data-destroy",
      "vercel env rm DATABASE_URL production -y": "data-destroy",
      "npx vercel deploy --prebuilt --prod --token $T": "publish",
      "vercel --target=production": "publish",
      "vercel build --prod": "pass",
      "vercel ls --prod": "pass",
    },
  }),
  program({
    names: "netlify",
    aliases: "ntl netlify-cli",
    options: "p|prod prod-if-unlocked",
    destroys: [
      { what: RESOURCES, operands: /^(sites|blobs):delete/ },
      { what: SETTINGS, operands: /^env:(unset|delete|remove) / },
    ],
    publishes: [{ ...TO_PRODUCTION, operands: /^deploy\b/, needs: ["prod", "prod-if-unlocked"] }],
    printsCredential: [/^env:(get|list .*--(plain|json))/],
    examples: {
      "netlify env:get API_KEY": "secret-read",
      "netlify sites:delete 1": "data-destroy",
      "netlify deploy --prod --dir dist": "publish",
      "netlify deploy --dir dist": "pass",
    },
  }),
  program({
    names: "firebase",
    aliases: "firebase-tools",
    options: "P|project=",
    npmTool: true,
    destroys: [{ what: RESOURCES, operands: new RegExp(`^(${FIREBASE_DELETES})`) }],
    publishes: [productionDeploy(/^deploy\b/)],
    printsCredential: [/^(functions:(config:get|secrets:access)|apphosting:secrets:access)/],
    examples: {
      "firebase firestore:delete --all-collections": "data-destroy",
      "firebase deploy -P production": "publish",
    },
  }),
  program({
    names: "eas",
    aliases: "eas-cli",
    publishes: [productionDeploy(/^(update|submit|deploy)( |$)/)],
    examples: {
      "eas update --branch production": "publish",
      "eas build --profile production": "pass",
    },
  }),
  program({
    names: "deploy",
    // A project's own script, which is read as well.
    namePattern: /^deploy[-_.][\w.-]+$/,
    publishes: [productionDeploy(/^(?!.*\b(status|logs|check|diff|plan)\b)/)],
    examples: {
      "./deploy.sh production": "publish",
      "scripts/deploy-prod.sh": "publish",
      "./deploy.sh staging": "pass",
      "./deploy.sh production --dry-run": "pass",
      "echo 'rm -r src' > deploy.sh; ./deploy.sh": "delete-work",
    },
  }),
  program({
    names: "kamal cap eb",
    options: "d|destination= n|dry-run",
    destroys: [{ what: RESOURCES, operands: /^(terminate|(accessory )?remove)( |$)/ }],
    publishes: [productionDeploy(/^(\S+ )?(re)?deploy( |$)/)],
    examples: {
      "kamal deploy -d production": "publish",
      "bundle exec cap production deploy": "publish",
      "cap production deploy:check": "pass",
      "kamal accessory remove db": "data-destroy",
    },
  }),
];
