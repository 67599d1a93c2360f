import {
  COMPOSE_OPTIONS,
  DOCKER_OPTIONS,
  KUBECTL_OPTIONS,
} from "../../../shell/launchers/wrapper_table.ts";
import { singleDashed, type Tool, tool } from "./tool.ts";

/** Containers, Kubernetes and infrastructure as code. */
export function clusters(): Record<string, Tool> {
  const volumes = "container volumes";
  const live = "live infrastructure";
  return {
    "docker podman nerdctl docker-compose podman-compose": tool(
      `${DOCKER_OPTIONS} ${
        COMPOSE_OPTIONS.replace("f|file=", "file=")
      } v|volumes t|timeout= filter=`,
      [/^volume (rm|remove|prune)\b|^(system|machine) reset/, volumes],
      // `-f` is a switch to `rm`, so the files that it gives Compose are left among the operands.
      [
        /^(system prune|container (rm|remove)|(compose )?([^ ./…]*[./…]\S* |- )*(down|rm))\b/,
        volumes,
        {
          needs: "volumes",
        },
      ],
    ),
    "kubectl oc k microk8s.kubectl": tool(
      KUBECTL_OPTIONS,
      // One pod or job is deleted to have its controller make another.
      [
        /^delete(?! (pods?|po|jobs?)(\.batch)?([ /]|$))\b|^delete .* (?!(pods?|po|jobs?)[./])[\w.]+\//,
        "cluster resources",
        {
          preview: "--dry-run=client",
        },
      ],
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
    kops: tool("y|yes", [/^delete\b/, "cluster resources", { needs: "yes" }]),
    "eksctl kubeadm flux argocd velero": tool("", [
      /^(delete|reset|uninstall|app delete|backup delete)\b/,
      "cluster resources",
    ]),
    "terraform tofu terragrunt terramate": singleDashed(tool(
      "var= var-file= target= working-dir= terragrunt-working-dir=",
      [/^((run-all|run|stack run|run terraform|run tofu) )?(destroy|apply (.* )?-destroy)\b/, live],
      [/^((run-all|run) )?apply\b/, live, { needs: "destroy" }],
      [/^(state (rm|push)|workspace delete|backend delete)\b/, "infrastructure state"],
    )),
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
