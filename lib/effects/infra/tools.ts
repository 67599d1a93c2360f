import { tableOf } from "../../base/text.ts";
import {
  COMPOSE_OPTIONS,
  DOCKER_OPTIONS,
  KUBECTL_OPTIONS,
} from "../../shell/launchers/wrapper_table.ts";
import type { OptionSpec } from "../../shell/options.ts";

/** One destructive use of a tool. */
export interface Use {
  /** Matches its operands, joined by spaces. */
  readonly verbs: RegExp;
  /** What it destroys. */
  readonly what: string;
  /** It destroys only when given one of these options. */
  readonly needs?: string;
  /** It destroys nothing when given one of these options. */
  readonly unless?: string;
  /** An argument that turns it into a dry run. */
  readonly preview?: string;
}

export interface Tool {
  /** The options that take a value, which must not be taken for operands. */
  readonly options?: OptionSpec;
  readonly singleDash?: boolean;
  readonly uses: readonly Use[];
}

const ANY = /(?:)/;
const DEVICE = /(^| )(\/dev\/|…)/;

function tool(
  options: OptionSpec,
  ...uses: [verbs: RegExp, what: string, more?: Partial<Use>][]
): Tool {
  return { options, uses: uses.map(([verbs, what, more]) => ({ verbs, what, ...more })) };
}

function databases(): Record<string, Tool> {
  const data = "a database's data";
  return {
    "dropdb pg_dropcluster": tool("h|host= p|port= U|username=", [/./, "a database"]),
    "mysqladmin mariadb-admin": tool("u|user= h|host= P|port= p|password=?", [
      /(^| )drop /,
      "a database",
    ]),
    pg_restore: tool("c|clean d|dbname= f|file= l|list h|host=", [ANY, data, {
      needs: "clean",
      unless: "file list",
    }]),
    mongorestore: tool("h|host=", [ANY, data, { needs: "drop", unless: "dryRun" }]),
    prisma: tool("schema=", [/^migrate reset/, data], [/^db push/, data, {
      needs: "force-reset accept-data-loss",
    }]),
    "drizzle-kit": tool("", [/^push/, data, { needs: "force" }]),
    "rails rake": tool("", [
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
    alembic: tool("c|config=", [/^downgrade base/, data, { unless: "sql" }]),
    flask: tool("app=", [/^db downgrade base/, data]),
    "flyway liquibase": tool("", [/(^| )(clean|dropAll|drop-all)$/, data]),
    "diesel sqlx dbmate dotnet cargo supabase": tool("", [
      /^((ef|sqlx) )?(database|db) (reset|drop)\b|^drop$|^projects delete/,
      data,
    ]),
    "npm pnpm yarn bun make just task": tool("", [
      /^(run )?(db|database|prisma|migrate)[:_-](reset|drop|wipe|nuke)$/,
      data,
    ], [/^unpublish /, "a published package"]),
    etcdctl: tool("", [/^del /, "a range of keys", { needs: "prefix from-key" }]),
    "kafka-topics kafka-topics.sh": tool("", [ANY, "a topic", { needs: "delete" }]),
    rabbitmqctl: tool("", [
      /^(reset|force_reset|purge_queue|delete_vhost|delete_queue)\b/,
      "queued messages",
    ]),
    vault: tool("", [/^(kv (destroy|metadata delete)|secrets disable)\b/, "stored secrets"]),
  };
}

function clusters(): Record<string, Tool> {
  const volumes = "container volumes";
  const live = "live infrastructure";
  return {
    "docker podman nerdctl docker-compose podman-compose": tool(
      `${DOCKER_OPTIONS} ${
        COMPOSE_OPTIONS.replace("f|file=", "file=")
      } v|volumes t|timeout= filter=`,
      [/^volume (rm|remove|prune)\b|^system reset/, volumes],
      [/^(system prune|(container )?rm|(compose )?(\S+\.ya?ml )*(down|rm))\b/, volumes, {
        needs: "volumes",
      }],
    ),
    "kubectl oc k microk8s.kubectl": tool(
      KUBECTL_OPTIONS,
      // One pod or job is deleted to have its controller make another.
      [/^delete(?! (pods?|po|jobs?)[ /]|( (pods?|po|jobs?))$)\b/, "cluster resources", {
        preview: "--dry-run=client",
      }],
      [/^delete\b/, "cluster resources", {
        needs: "all all-namespaces",
        preview: "--dry-run=client",
      }],
      [/^replace\b/, "cluster resources", { needs: "force" }],
      [/^apply\b/, "cluster resources", { needs: "prune" }],
      [/^drain\b/, "pods' local data", { needs: "delete-emptydir-data delete-local-data" }],
    ),
    helm: tool("n|namespace= kube-context= kubeconfig=", [
      /^(uninstall|delete|del|un) /,
      "a release",
      { preview: "--dry-run" },
    ]),
    helmfile: tool("e|environment= f|file= l|selector=", [/^(destroy|delete)\b/, "releases"]),
    "eksctl kops kubeadm flux argocd velero": tool("", [
      /^(delete|reset|uninstall|app delete|backup delete)\b/,
      "cluster resources",
    ]),
    "terraform tofu terragrunt terramate": {
      singleDash: true,
      ...tool(
        "var= var-file= target= working-dir= terragrunt-working-dir=",
        [/^((run-all|run|stack run|run terraform) )?(destroy|destroy-all)\b/, live],
        [/^((run-all|run) )?apply\b/, live, { needs: "destroy" }],
        [/^(state (rm|push)|workspace delete)\b/, "infrastructure state"],
      ),
    },
    pulumi: tool("s|stack= C|cwd=", [/^(destroy|down|dn|stack rm|state delete)\b/, live, {
      unless: "preview-only",
    }]),
    "cdk cdktf sam serverless sls sst amplify copilot vagrant azd": tool(
      "profile= s|stage= a|app= c=",
      [/^((app|env|svc) )?(destroy|delete|remove|down)\b/, live],
    ),
    virsh: tool("c|connect=", [/^(vol-delete|vol-wipe|pool-delete)\b/, "a disk image"], [
      /^undefine\b/,
      "a disk image",
      { needs: "remove-all-storage" },
    ]),
  };
}

function clouds(): Record<string, Tool> {
  const [objects, resources] = ["stored objects", "cloud resources"];
  return {
    aws: tool(
      "profile= region= output= endpoint-url= query= exclude= include= color= ca-bundle= cli-read-timeout=",
      [/^s3 rm\b/, objects, { preview: "--dryrun" }],
      [/^s3 rb\b/, objects],
      [/^s3 sync \S+ s3:/, objects, { needs: "delete", preview: "--dryrun" }],
      [
        /^\S+ (batch-)?(delete|terminate|purge|deregister|schedule-key-deletion|close-account)(?!-(message|tags|alarms))\b(?!.* help$)/,
        resources,
        { unless: "generate-cli-skeleton" },
      ],
    ),
    gcloud: tool(
      "project= account= configuration= zone= region= format= filter= name= command= member= role=",
      [/^((alpha|beta) )?storage rm\b/, objects],
      [/^storage rsync\b/, objects, { needs: "delete-unmatched-destination-objects" }],
      [
        /^(?!config|help|topic|.*\b(describe|list|create|ssh|read)\b)([\w-]+ ){1,5}(delete|destroy|bulk-delete)( |$)/,
        resources,
      ],
    ),
    gsutil: tool("o= u= i= x=", [/^(rm|rb)\b/, objects], [/^rsync\b/, objects, {
      needs: "d",
      unless: "n",
    }]),
    bq: tool("project_id= location=", [/^(rm|truncate)\b/, "a dataset or table"]),
    "az azcopy": tool("n|name= g|resource-group= subscription= o|output= query=", [
      /^(?!config|find|extension|tag)([\w-]+ ){0,5}(delete|delete-batch|purge|remove(?= http)|rm)( |$)/,
      resources,
      { unless: "what-if" },
    ]),
    "doctl hcloud linode-cli scw oci ibmcloud openstack neonctl neon pscale turso railway render wrangler fly flyctl":
      tool(
        "a|app=",
        [
          /^(?!secrets?|auth|config|context|ssh|run|variables|.*\b(key|shell|execute)\b)([\w:-]+ ){0,3}(delete|destroy|bulk-delete|terminate)( |$)/,
          resources,
        ],
      ),
    heroku: tool("a|app=", [/^(apps:destroy|destroy|pg:reset|addons:destroy)\b/, resources]),
    vercel: tool("", [/^((projects?|domains) )?(rm|remove) /, resources]),
    netlify: tool("", [/^sites:delete/, resources]),
    firebase: tool("P|project=", [
      /^(firestore:(databases:)?delete|database:remove|functions:delete|hosting:sites:delete)/,
      resources,
    ]),
    rclone: tool("n|dry-run", [/^(purge|delete|deletefile) \S+:|^sync \S+ \S+:/, objects, {
      preview: "--dry-run",
    }]),
    "mc s3cmd s5cmd": tool("", [/^(rm|rb|del) /, objects]),
    "gh glab": tool("R|repo=", [/^(repo|release) delete\b/, "a hosted repository or release"]),
    crontab: tool("u=", [ANY, "the user's whole crontab", { needs: "r" }]),
    bfg: tool("", [ANY, "a repository's history"]),
  };
}

function disks(): Record<string, Tool> {
  const data = "the data on a disk";
  return {
    "mkfs mke2fs mkswap mkdosfs mkntfs newfs blkdiscard pvcreate": tool("n|dry-run", [
      DEVICE,
      data,
    ]),
    wipefs: tool("a|all o|offset= n|no-act|dry-run", [DEVICE, data, { needs: "all offset" }]),
    parted: tool("", [/\b(rm|mklabel|mktable|resizepart)\b/, data]),
    sgdisk: tool("z|Z|o|d|zap-all|clear|delete|zap P|pretend|dry-run", [DEVICE, data, {
      needs: "zap",
    }]),
    "fdisk sfdisk gdisk": tool("l|d|J|F|s|V|dump|json|list n|no-act|dry-run", [DEVICE, data, {
      unless: "list",
    }]),
    cryptsetup: tool("", [/^(luksFormat|erase|luksErase)\b/, data]),
    "lvremove vgremove pvremove lvreduce": tool("t|test|dry-run", [/./, "a logical volume"]),
    "zfs zpool": tool("n|dry-run", [/^(destroy|rollback|labelclear) /, "a dataset or pool", {
      preview: "-nv",
    }]),
    btrfs: tool("", [/^su\w* d\w* /, "a subvolume"]),
    mdadm: tool("C|create", [ANY, data, { needs: "zero-superblock create" }]),
    diskutil: tool("", [
      /^(erase|zero|random|secureErase|partitionDisk|reformat|apfs (delete|erase))/i,
      data,
    ]),
    nvme: tool("", [/^(format|sanitize|delete-ns) /, data]),
    hdparm: tool("", [ANY, data, { needs: "security-erase security-erase-enhanced" }]),
    badblocks: tool("", [DEVICE, data, { needs: "w" }]),
    userdel: tool("r|remove", [/./, "a user's home folder", { needs: "remove" }]),
  };
}

export const toolOf = tableOf<Tool>(() => ({
  ...databases(),
  ...clusters(),
  ...clouds(),
  ...disks(),
}));
