// Cloud providers, object stores and hosted services.
import type { Destruction } from "../effects/destruction.ts";
import type { SecretFlow } from "../effects/secrets/flow.ts";
import { first, type Secret } from "../effects/secrets/stored.ts";
import { destructiveStatement } from "../effects/sql.ts";
import type { Options } from "../shell/options.ts";
import type { Run } from "../shell/program.ts";
import { textsOf } from "../shell/word.ts";
import { type Declaration, program } from "./declaration.ts";
import { requestDestruction } from "./network.ts";
import { signsIn } from "./waiting.ts";

const OBJECTS = "stored objects";
const RESOURCES = "cloud resources";

/** The form that most providers' commands share: some nouns, and then the verb. */
const DELETES_RESOURCE: Destruction<never> = {
  what: RESOURCES,
  operands: /^([\w:-]+ ){0,3}(delete|destroy|bulk-delete|terminate)( |$)/,
  except: /^(secrets?|auth|config|context|ssh|run|variables)|\b(key|shell|execute)\b/,
};

function operandsMatch(pattern: RegExp): (options: Options<never>) => boolean {
  return ({ operands }) => pattern.test(textsOf(operands.slice(0, 6)).join(" "));
}

/** It sends the files that it names, and its stdin, when its operands match. */
function sendsFiles(pattern: RegExp): (run: Run<never>, flow: SecretFlow) => Secret | undefined {
  return ({ invocation, options, args }, flow) => {
    if (!operandsMatch(pattern)(options)) return undefined;
    return flow.inInput(invocation.stdin, invocation) ??
      first(args, (word) => flow.inUpload(word, invocation));
  };
}

/** `doppler run -- COMMAND` and its like, which set variables for a command. */
export const RUN_WITH_VARIABLES = program({
  names: "run",
  options: "command= o|overload override pure watch q|quiet silent v|verbose debug *=",
  wraps: { script: "command" },
});

export const CLOUDS: readonly Declaration[] = [
  program({
    names: "gh glab",
    options: "R|repo= X|method=",
    takesText: true,
    noHiddenWrites: (options) =>
      !operandsMatch(/\b(checkout|clone|download|sync|merge|develop|close)\b/)(options),
    destroys: [{ what: "a hosted repository or release", operands: /^(repo|release) delete\b/ }],
    effects: ({ invocation, options }) =>
      requestDestruction(options.value("method"), options.operands, invocation),
    printsUnread: operandsMatch(/^(api|gist view) /),
    printsCredential: [/^auth (token|status .*(-t|--show-token)|git-credential get)/],
    uploads: sendsFiles(/^(gist create|release upload)/),
    waits: signsIn,
    examples: {
      "gh api -X DELETE repos/acme/shop": "data-destroy",
      "gh gist create .env": "secret-read",
      "gh auth token": "secret-read",
      "gh pr view 12": "pass",
    },
  }),
  program({
    names: "aws",
    options: `profile= region= output= endpoint-url= query= exclude= include= acl= color= ca-bundle=
      cli-read-timeout= delete generate-cli-skeleton`,
    destroys: [
      { what: OBJECTS, operands: /^s3 rm\b/, preview: "--dryrun" },
      { what: OBJECTS, operands: /^s3 rb\b/ },
      { what: OBJECTS, operands: /^s3 sync .+ s3:/, needs: ["delete"], preview: "--dryrun" },
      {
        what: RESOURCES,
        operands:
          /^\S+ (batch-)?(delete|terminate|purge|deregister|schedule-key-deletion|close-account)\b/,
        except: /^\S+ (batch-)?delete-(message|tags|alarms)| help$/,
        unless: ["generate-cli-skeleton"],
      },
    ],
    printsUnread: operandsMatch(/^s3 cp /),
    printsCredential: [
      /\bconfigure (export-credentials|get \S*(secret|token))/,
      /\bsecretsmanager (batch-)?get-secret-value/,
      /\bssm get-parameter.*--with-decryption/,
      /\bsts (get-session-token|assume-role)/,
      /\b(ecr get-login-password|iam create-access-key|eks get-token)/,
    ],
    uploads: sendsFiles(/^s3 (cp|sync|mv) (?!s3:)/),
    examples: {
      "aws ec2 terminate-instances --instance-ids i-1": "data-destroy",
      "aws sqs delete-message --queue-url q": "pass",
      "aws --profile ci s3 cp .env s3://shop": "secret-read",
    },
  }),
  program({
    names: "gcloud",
    options:
      `project= account= configuration= zone= region= format= filter= name= command= member= role=
      delete-unmatched-destination-objects`,
    destroys: [
      { what: OBJECTS, operands: /^((alpha|beta) )?storage rm\b/ },
      {
        what: OBJECTS,
        operands: /^((alpha|beta) )?storage rsync\b/,
        needs: ["delete-unmatched-destination-objects"],
      },
      {
        what: RESOURCES,
        operands: /^([\w-]+ ){1,5}(delete|destroy|bulk-delete)( |$)/,
        except: /^(config|help|topic)|\b(describe|list|create|ssh|read)\b/,
      },
    ],
    printsUnread: operandsMatch(/^storage cat /),
    printsCredential: [/\b(print-(access|identity)-token|secrets versions access)\b/],
    uploads: sendsFiles(/^storage (cp|rsync) (?!gs:)/),
    examples: {
      "gcloud sql instances delete shop": "data-destroy",
      "gcloud auth print-access-token": "secret-read",
    },
  }),
  program({
    names: "gsutil",
    options: "h|header= o= x= m q D d n",
    destroys: [
      { what: OBJECTS, operands: /^(rm|rb)\b/ },
      { what: OBJECTS, operands: /^rsync\b/, needs: ["d"], unless: ["n"] },
    ],
    printsUnread: operandsMatch(/^cat /),
    uploads: sendsFiles(/^(cp|rsync) (?!gs:)/),
    examples: {
      "gsutil -m rsync -d dist gs://shop": "data-destroy",
      "gsutil rsync -dn dist gs://shop": "pass",
    },
  }),
  program({
    names: "bq",
    options: "project_id= location= dry_run",
    idleWith: ["dry_run"],
    queries: { codeFrom: 1, inspect: destructiveStatement },
    destroys: [{ what: "a dataset or table", operands: /^(rm|truncate)\b/ }],
    examples: {
      "bq query 'DROP TABLE shop.orders'": "data-destroy",
      "bq rm shop.orders": "data-destroy",
    },
  }),
  program({
    names: "az azcopy",
    options: "n|name= g|resource-group= subscription= o|output= query= what-if delete-destination",
    destroys: [
      {
        what: RESOURCES,
        operands:
          /^([\w-]+ ){0,5}(delete|delete-batch|purge|remove(?= http)|rm)( |$)|^storage remove\b/,
        except: /^(config|find|extension|tag)/,
        unless: ["what-if"],
      },
      { what: OBJECTS, operands: /^sync\b/, needs: ["delete-destination"] },
    ],
    printsCredential: [
      /\b(account get-access-token|keyvault secret show|keys list|show-connection-string)\b/,
    ],
    uploads: sendsFiles(/^storage blob upload/),
    examples: { "az group delete -n shop": "data-destroy", "az tag delete -n old": "pass" },
  }),
  program({
    names: "doctl hcloud linode-cli scw oci ibmcloud openstack neonctl neon pscale render",
    options: "a|app=",
    destroys: [DELETES_RESOURCE],
    examples: { "doctl compute droplet delete web": "data-destroy" },
  }),
  program({
    names: "turso",
    queries: { codeFrom: 3, inspect: destructiveStatement },
    destroys: [DELETES_RESOURCE],
    examples: { "turso db shell shop 'DROP TABLE orders'": "data-destroy" },
  }),
  program({
    names: "railway",
    subcommands: [RUN_WITH_VARIABLES],
    destroys: [DELETES_RESOURCE],
    examples: { "railway run prisma migrate reset": "data-destroy" },
  }),
  program({
    names: "wrangler",
    options: "command= file=",
    npmTool: true,
    queries: { code: ["command"], files: ["file"], inspect: destructiveStatement },
    destroys: [DELETES_RESOURCE],
    examples: { "wrangler d1 execute shop --command 'DROP TABLE orders'": "data-destroy" },
  }),
  program({
    names: "fly flyctl",
    options: "a|app=",
    subcommands: [program({
      names: "ssh",
      subcommands: [program({
        names: "console",
        options: "C|command= u|user=",
        wraps: { script: "command", place: "remote" },
      })],
    })],
    destroys: [DELETES_RESOURCE],
    printsCredential: [/^auth token/],
    examples: {
      "fly apps destroy shop": "data-destroy",
      "fly ssh console -C 'rm -rf /data'": "delete-work",
    },
  }),
  program({
    names: "heroku",
    options: "a|app=",
    subcommands: [program({
      names: "run",
      options: "r|remote= s|size= e|env=",
      wraps: { joins: true, place: "remote" },
    })],
    destroys: [{ what: RESOURCES, operands: /^(apps:destroy|destroy|pg:reset|addons:destroy)\b/ }],
    printsCredential: [/^(auth:token|config( -|$))/],
    examples: { "heroku run rake db:drop": "data-destroy", "heroku config -a shop": "secret-read" },
  }),
  program({
    names: "vercel",
    npmTool: true,
    destroys: [{ what: RESOURCES, operands: /^((projects?|domains) )?(rm|remove) / }],
    examples: { "vercel project rm shop": "data-destroy" },
  }),
  program({
    names: "netlify",
    destroys: [{ what: RESOURCES, operands: /^sites:delete/ }],
    examples: { "netlify sites:delete 1": "data-destroy" },
  }),
  program({
    names: "firebase",
    options: "P|project=",
    npmTool: true,
    destroys: [{
      what: RESOURCES,
      operands:
        /^(firestore:(databases:)?delete|database:remove|functions:delete|hosting:sites:delete)/,
    }],
    examples: { "firebase firestore:delete --all-collections": "data-destroy" },
  }),
  program({
    names: "rclone",
    options: "n|dry-run config= transfers= checkers= exclude= include= f|filter=",
    destroys: [{
      what: OBJECTS,
      operands: /^(purge|delete|deletefile) .*:|^sync \S+ .*:/,
      preview: "--dry-run",
    }],
    uploads: sendsFiles(/^(copy|sync)/),
    examples: {
      "rclone sync dist shop:site": "data-destroy",
      "rclone -n sync dist shop:site": "pass",
    },
  }),
  program({
    names: "s3cmd",
    options: "n|dry-run c|config= delete-removed",
    destroys: [
      { what: OBJECTS, operands: /^(rm|rb|del) / },
      { what: OBJECTS, operands: /^sync .+ s3:/, needs: ["delete-removed"] },
    ],
    examples: { "s3cmd del s3://shop/a": "data-destroy" },
  }),
  program({
    names: "mc s5cmd",
    destroys: [{ what: OBJECTS, operands: /^(rm|rb|del) / }],
    examples: { "mc rb --force local/shop": "data-destroy" },
  }),
];
