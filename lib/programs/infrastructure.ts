// Infrastructure as code.
import type { Destruction } from "../effects/destruction.ts";
import { literal, type Word } from "../shell/word.ts";
import { type Declaration, program } from "./declaration.ts";

const LIVE = "live infrastructure";
const TERRAFORM_OPTIONS = "var= var-file= target= working-dir= terragrunt-working-dir= destroy";

function terraformDestroys(preview?: Destruction["preview"]): Destruction<"destroy">[] {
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

/** The plan for the same destruction, in the same folder and with the same targets and variables. */
function planOfDestroy(args: readonly Word[]): Word[] {
  return args.flatMap((word) => {
    if (/^(destroy|apply)$/.test(word.text)) return [literal("plan"), literal("-destroy")];
    return /^--?(destroy|auto-approve)(=|$)/.test(word.text) ? [] : [word];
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
    destroys: terraformDestroys(planOfDestroy),
    examples: {
      "tofu apply -destroy -auto-approve": "data-destroy",
      "terraform plan -destroy": "pass",
    },
  }),
  program({
    names: "terragrunt terramate",
    options: TERRAFORM_OPTIONS,
    singleDash: true,
    destroys: terraformDestroys(),
    examples: { "terragrunt run-all destroy": "data-destroy" },
  }),
  program({
    names: "pulumi",
    options: "s|stack= C|cwd= preview-only",
    destroys: [{
      what: LIVE,
      operands: /^(destroy|down|dn|stack rm|state delete)\b/,
      unless: ["preview-only"],
    }],
    printsCredential: [/--show-secrets/],
    examples: { "pulumi destroy -y": "data-destroy", "pulumi destroy --preview-only": "pass" },
  }),
  program({
    names: "cdk cdktf sam serverless sls sst amplify copilot azd",
    options: "profile= s|stage= a|app= c=",
    npmTool: true,
    destroys: [{ what: LIVE, operands: /^((app|env|svc) )?(destroy|delete|remove|down)\b/ }],
    examples: { "pnpm cdk destroy": "data-destroy" },
  }),
  program({ names: "packer consul nomad", singleDash: true }),
];
