// Infrastructure as code.
import { productionDeploy, UNREVIEWED } from "../effects/publishing.ts";
import { isAnsweredYes } from "../effects/upstream.ts";
import type { Use } from "../effects/uses.ts";
import { literal, type Word } from "../shell/word.ts";
import { type Declaration, program } from "./declaration.ts";

const LIVE = "live infrastructure";
const TERRAFORM_OPTIONS = `var= var-file= target= working-dir= terragrunt-working-dir= destroy
  auto-approve refresh-only terragrunt-non-interactive|non-interactive`;

function terraformDestroys(preview?: Use["preview"]): Use<"destroy">[] {
  return [
    { what: LIVE, operands: /^((run-all|stack run|run( terraform| tofu)?) )?destroy\b/, preview },
    {
      what: LIVE,
      operands: /^((run-all|stack run|run( terraform| tofu)?) )?apply (.* )?-destroy\b/,
      preview,
    },
    { what: LIVE, operands: /^((run-all|run) )?apply\b/, needs: ["destroy"], preview },
    {
      what: "infrastructure state",
      operands: /^(state (rm|push)|workspace delete|backend delete)\b/,
    },
  ];
}

const DEPLOY = /^((env|svc) )?(deploy|up|provision)\b(?! list)/;
const APPLY = /^((run-all|stack run|run( terraform| tofu)?) )?apply\b/;

/** Without one of these, terraform shows its plan and asks, or applies a plan that was saved. */
function terraformApplies(
  preview?: Use["preview"],
): Use<"auto-approve" | "non-interactive" | "refresh-only">[] {
  const apply = { ...UNREVIEWED, operands: APPLY, unless: ["refresh-only"], preview } as const;
  return [
    { ...apply, needs: ["auto-approve", "non-interactive"] },
    { ...apply, when: isAnsweredYes },
    { ...UNREVIEWED, operands: /\bapply (.* )?--?auto-approve( |$)/ },
  ];
}

/** The plan for the same change, in the same folder and with the same targets and variables. */
function planOf(args: readonly Word[]): Word[] {
  return args.flatMap((word) => {
    if (word.text === "apply") return [literal("plan")];
    if (word.text === "destroy") return [literal("plan"), literal("-destroy")];
    return /^--?auto-approve(=|$)/.test(word.text) ? [] : [word];
  });
}

export const INFRASTRUCTURE: readonly Declaration[] = [
  program({
    names: "terraform tofu",
    options: TERRAFORM_OPTIONS,
    singleDash: true,
    subcommands: [program({
      names: "fmt",
      options: "check write=?",
      formats: {
        endings: ".tf .tfvars",
        unless: (options) => options.has("check") || options.value("write")?.text === "false",
      },
    })],
    destroys: terraformDestroys(planOf),
    publishes: terraformApplies(planOf),
    examples: {
      "tofu apply -destroy -auto-approve": "data-destroy",
      "echo yes | terraform apply": "publish",
      "terraform -chdir=infra apply --auto-approve": "publish",
      "terraform apply -refresh-only -auto-approve": "pass",
      "terraform plan -destroy": "pass",
    },
  }),
  program({
    names: "terragrunt terramate",
    options: TERRAFORM_OPTIONS,
    singleDash: true,
    destroys: terraformDestroys(),
    publishes: terraformApplies(),
    examples: {
      "terragrunt run --all --non-interactive apply": "publish",
      "terragrunt run-all destroy": "data-destroy",
    },
  }),
  program({
    names: "pulumi",
    options: "s|stack= C|cwd= preview-only y|yes f|skip-preview",
    destroys: [{
      what: LIVE,
      operands: /^(destroy|down|dn|stack rm|state delete)\b/,
      unless: ["preview-only"],
    }],
    publishes: [{ ...UNREVIEWED, operands: /^(up|update)\b/, needs: ["yes", "skip-preview"] }],
    printsCredential: [/--show-secrets/],
    examples: {
      "pulumi up --yes": "publish",
      "pulumi preview": "pass",
      "pulumi destroy -y": "data-destroy",
      "pulumi destroy --preview-only": "pass",
    },
  }),
  program({
    names: "cdk cdktf sam serverless sls sst amplify copilot azd",
    aliases: "aws-cdk",
    options: `profile= s|stage= a|app= c= require-approval= auto-approve no-confirm-changeset
      no-prompt no-execute-changeset no-execute preview`,
    idleWith: ["no-execute-changeset", "no-execute", "preview"],
    npmTool: true,
    destroys: [{ what: LIVE, operands: /^((app|env|svc) )?(destroy|delete|remove|down)\b/ }],
    publishes: [
      productionDeploy(DEPLOY),
      {
        ...UNREVIEWED,
        operands: DEPLOY,
        needs: ["auto-approve", "no-confirm-changeset", "no-prompt"],
      },
      {
        ...UNREVIEWED,
        operands: DEPLOY,
        when: ({ options }) => options.value("require-approval")?.text === "never",
      },
    ],
    examples: {
      "pnpm cdk destroy": "data-destroy",
      "npx cdk deploy --all --require-approval never": "publish",
      "sls deploy --stage prod": "publish",
      "sls deploy --stage dev": "pass",
      "cdk diff ProdStack": "pass",
    },
  }),
  program({
    names: "ansible-playbook",
    options: "C|check syntax-check list-hosts list-tasks list-tags",
    idleWith: ["check", "syntax-check", "list-hosts", "list-tasks", "list-tags"],
    publishes: [{ ...productionDeploy(/./), preview: "--check" }],
    examples: {
      "ansible-playbook -i inventory/production site.yml": "publish",
      "ansible-playbook -i inventory/production site.yml -C": "pass",
    },
  }),
  program({ names: "packer consul nomad", singleDash: true }),
];
