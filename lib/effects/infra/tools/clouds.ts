import { ANY, type Tool, tool } from "./tool.ts";

/** Cloud providers, object stores and hosted services. */
export function clouds(): Record<string, Tool> {
  const [objects, resources] = ["stored objects", "cloud resources"];
  return {
    aws: tool(
      "profile= region= output= endpoint-url= query= exclude= include= acl= color= ca-bundle= cli-read-timeout=",
      [/^s3 rm\b/, objects, { preview: "--dryrun" }],
      [/^s3 rb\b/, objects],
      [/^s3 sync .+ s3:/, objects, { needs: "delete", preview: "--dryrun" }],
      [
        /^\S+ (batch-)?(delete|terminate|purge|deregister|schedule-key-deletion|close-account)(?!-(message|tags|alarms))\b(?!.* help$)/,
        resources,
        { unless: "generate-cli-skeleton" },
      ],
    ),
    gcloud: tool(
      "project= account= configuration= zone= region= format= filter= name= command= member= role=",
      [/^((alpha|beta) )?storage rm\b/, objects],
      [/^((alpha|beta) )?storage rsync\b/, objects, {
        needs: "delete-unmatched-destination-objects",
      }],
      [
        /^(?!config|help|topic|.*\b(describe|list|create|ssh|read)\b)([\w-]+ ){1,5}(delete|destroy|bulk-delete)( |$)/,
        resources,
      ],
    ),
    gsutil: tool("h|header= o= x= m q D", [/^(rm|rb)\b/, objects], [/^rsync\b/, objects, {
      needs: "d",
      unless: "n",
    }]),
    bq: tool("project_id= location=", [/^(rm|truncate)\b/, "a dataset or table"]),
    "az azcopy": tool("n|name= g|resource-group= subscription= o|output= query=", [
      /^(?!config|find|extension|tag)([\w-]+ ){0,5}(delete|delete-batch|purge|remove(?= http)|rm)( |$)|^storage remove\b/,
      resources,
      { unless: "what-if" },
    ], [/^sync\b/, objects, { needs: "delete-destination" }]),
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
    rclone: tool("n|dry-run config= transfers= checkers= exclude= include= f|filter=", [
      /^(purge|delete|deletefile) .*:|^sync \S+ .*:/,
      objects,
      {
        preview: "--dry-run",
      },
    ]),
    s3cmd: tool("n|dry-run c|config=", [/^(rm|rb|del) /, objects], [/^sync .+ s3:/, objects, {
      needs: "delete-removed",
    }]),
    "mc s5cmd": tool("", [/^(rm|rb|del) /, objects]),
    "gh glab": tool("R|repo=", [/^(repo|release) delete\b/, "a hosted repository or release"]),
    crontab: tool("u=", [ANY, "the user's whole crontab", { needs: "r" }]),
    bfg: tool("", [ANY, "a repository's history"]),
  };
}
