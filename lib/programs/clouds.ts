// Cloud providers and object stores.
import { productionDeploy } from "../effects/publishing.ts";
import { destructiveStatements } from "../effects/sql.ts";
import { type Declaration, program } from "./declaration.ts";
import { DELETES_RESOURCE, operandsMatch, RESOURCES, sendsFiles } from "./services.ts";

const OBJECTS = "stored objects";
const AWS_DELETES = "delete|terminate|purge|deregister|schedule-key-deletion|close-account";
const AWS_DEPLOYS = "deploy|create-deployment|update-(service|stack|function-code|environment)";

export const CLOUDS: readonly Declaration[] = [
  program({
    names: "aws",
    options: `profile= region= output= endpoint-url= query= exclude= include= acl= color= ca-bundle=
      cli-read-timeout= delete generate-cli-skeleton no-execute-changeset sql= query-string=`,
    idleWith: ["no-execute-changeset"],
    queries: { code: ["sql", "query-string"], inspect: destructiveStatements },
    publishes: [productionDeploy(new RegExp(`^\\S+ (${AWS_DEPLOYS})( |$)|^s3 sync (?!s3:)`))],
    destroys: [
      { what: OBJECTS, operands: /^s3 rm\b/, preview: "--dryrun" },
      { what: OBJECTS, operands: /^s3 rb\b/ },
      { what: OBJECTS, operands: /^s3 sync .+ s3:/, needs: ["delete"], preview: "--dryrun" },
      {
        what: RESOURCES,
        operands: new RegExp(`^\\S+ (batch-|admin-|force-)?(${AWS_DELETES})\\b`),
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
      /\blambda get-function-configuration(?!.*--query (?!\S*Env))/,
      /\b(codeartifact get-authorization-token|rds generate-db-auth-token)/,
      /\b(ecr get-login-password|iam create-access-key|eks get-token)/,
    ],
    uploads: sendsFiles(/^s3 (cp|sync|mv) (?!s3:)|^s3api put-object\b/),
    examples: {
      "aws ec2 terminate-instances --instance-ids i-1": "data-destroy",
      "aws rds-data execute-statement --sql 'DROP TABLE orders'": "data-destroy",
      "aws ecs update-service --cluster prod --service shop": "publish",
      "aws ecs describe-services --cluster prod": "pass",
      "aws s3 sync . s3://shop": "secret-read",
      "aws s3api put-object --bucket shop --key a --body .env": "secret-read",
      "aws s3 sync . s3://shop --exclude '.env*'": "pass",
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
    publishes: [productionDeploy(/^((alpha|beta) )?(app|run|functions) deploy\b/)],
    printsUnread: operandsMatch(/^storage cat /),
    printsCredential: [/\b(print-(access|identity)-token|secrets versions access)\b/],
    uploads: sendsFiles(/^storage (cp|rsync) (?!gs:)/),
    examples: {
      "gcloud sql instances delete shop": "data-destroy",
      "gcloud run deploy shop --project shop-prod": "publish",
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
    queries: { codeFrom: 1, inspect: destructiveStatements },
    destroys: [{ what: "a dataset or table", operands: /^(rm|truncate)\b/ }],
    examples: {
      "bq query 'DROP TABLE shop.orders'": "data-destroy",
      "bq rm shop.orders": "data-destroy",
    },
  }),
  program({
    names: "az azcopy",
    options: `n|name= g|resource-group= subscription= o|output= query= w|what-if mode=
      delete-destination`,
    destroys: [
      {
        what: RESOURCES,
        operands:
          /^([\w-]+ ){0,5}(delete|delete-batch|purge|remove(?= http)|rm)( |$)|^storage remove\b/,
        except: /^(config|find|extension|tag)/,
        unless: ["what-if"],
      },
      { what: OBJECTS, operands: /^sync\b/, needs: ["delete-destination"] },
      {
        what: "the resources that a template leaves out",
        operands: /^deployment group create\b/,
        unless: (options) =>
          options.has("what-if") || options.value("mode")?.text.toLowerCase() !== "complete",
      },
    ],
    publishes: [{
      ...productionDeploy(
        /^(webapp|functionapp|containerapp) (deploy|up)( |$)|^deployment \w+ create/,
      ),
      unless: ["what-if"],
    }],
    printsCredential: [
      /\b(account get-access-token|keyvault secret show|keys list|show-connection-string)\b/,
      /\b(config (appsettings|connection-string) list|acr credential show)\b/,
    ],
    uploads: sendsFiles(/^storage blob upload/),
    examples: {
      "az deployment group create -g shop --mode Complete": "data-destroy",
      "az webapp deploy -g shop-prod -n shop": "publish",
      "az group delete -n shop": "data-destroy",
      "az tag delete -n old": "pass",
    },
  }),
  program({
    names:
      `doctl hcloud linode-cli scw oci ibmcloud openstack neonctl neon pscale render vultr-cli civo
      databricks stripe`,
    options: "a|app=",
    destroys: [DELETES_RESOURCE, { what: "a branch's data", operands: /^branch(es)? reset / }],
    examples: {
      "doctl compute droplet delete web": "data-destroy",
      "neonctl branches reset dev --parent": "data-destroy",
    },
  }),
  program({
    names: "turso",
    queries: { codeFrom: 3, inspect: destructiveStatements },
    destroys: [DELETES_RESOURCE],
    examples: { "turso db shell shop 'DROP TABLE orders'": "data-destroy" },
  }),
  program({
    names: "rclone",
    options: "n|dry-run config= transfers= checkers= exclude= include= f|filter=",
    destroys: [{
      what: OBJECTS,
      operands: /^(purge|delete|deletefile) .*:|^sync \S+ .*:/,
      preview: "--dry-run",
    }],
    uploads: sendsFiles(/^(copy|copyto|sync|move|moveto) [^\s:]+ \S+:/),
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
    uploads: sendsFiles(/^(put|sync) (?!s3:)/),
    examples: { "s3cmd del s3://shop/a": "data-destroy" },
  }),
  program({
    names: "mc s5cmd",
    destroys: [{ what: OBJECTS, operands: /^(rm|rb|del) / }],
    examples: { "mc rb --force local/shop": "data-destroy" },
  }),
];
