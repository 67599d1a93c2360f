import { productionDeploy, UNREVIEWED } from "../effects/publishing.ts";
import { type Declaration, program } from "./declaration.ts";
import { firstWait, opensEditor, watchesWith } from "./waiting.ts";

const RESOURCES = "cluster resources";
const DRY_RUN = "--dry-run=client";
const GETS_SECRET = String.raw`\bget\b(?=.*[ ,]secrets?\b)`;
const SHOWS_VALUES = "(-o|--output|-(?=-template))[ =-]?(yaml|json|(go-)?template|custom)";

export const KUBERNETES: readonly Declaration[] = [
  program({
    names: "kubectl oc microk8s.kubectl",
    aliases: "k",
    options:
      `n|namespace= context= kubeconfig= cluster= user= s|server= as= as-group= token= as-uid=
      cache-dir= certificate-authority= client-certificate= client-key= tls-server-name= request-timeout= v=
      c|container= f|filename= l|selector= o|output= k|kustomize= field-selector= grace-period= timeout=
      pod-running-timeout= image= dry-run=? all A|all-namespaces force prune
      delete-local-data|delete-emptydir-data h|help`,
    subcommands: [
      program({ names: "exec", wraps: { skips: 1, optionsAgain: true, place: "remote" } }),
      program({ names: "run debug", wraps: { afterDashes: true, place: "throwaway" } }),
    ],
    noHiddenWrites: ({ operands }) => /^(get|describe|logs|top)$/.test(operands[0]?.text ?? ""),
    destroys: [
      // One pod or job is deleted to have its controller make another.
      {
        what: RESOURCES,
        operands: /^delete(?! (pods?|po|jobs?)(\.batch)?([ /]|$))\b/,
        preview: DRY_RUN,
      },
      {
        what: RESOURCES,
        operands: /^delete .* (?!(pods?|po|jobs?)[./])[\w.]+\//,
        preview: DRY_RUN,
      },
      {
        what: RESOURCES,
        operands: /^delete\b/,
        needs: ["all", "all-namespaces"],
        preview: DRY_RUN,
      },
      { what: RESOURCES, operands: /^replace\b/, needs: ["force"] },
      { what: RESOURCES, operands: /^apply\b/, needs: ["prune"] },
      { what: "pods' local data", operands: /^drain\b/, needs: ["delete-emptydir-data"] },
    ],
    publishes: [productionDeploy(/^(apply|replace|set image|rollout undo)\b/)],
    printsCredential: [
      new RegExp(`${GETS_SECRET}.* ${SHOWS_VALUES}`),
      /\bconfig view .*--(raw|flatten)/,
      /\bcreate token\b/,
      /^whoami (-t|--show-token)/,
    ],
    waits: firstWait(
      watchesWith("-f --follow", /(^| )logs /),
      watchesWith("-w --watch", /(^| )get /),
      opensEditor(/^edit /),
    ),
    examples: {
      "k get secret db -o yaml": "secret-read",
      "kubectl -n shop delete pvc data": "data-destroy",
      "kubectl delete pod web-0": "pass",
      "kubectl --context prod apply -f k8s": "publish",
      "kubectl apply -n prod -f k8s --dry-run=server": "pass",
      "oc exec web -- rm -rf /srv": "delete-work",
    },
  }),
  program({
    names: "helm",
    options: "n|namespace= kube-context= kubeconfig=",
    destroys: [{
      what: "a release",
      operands: /^(uninstall|delete|del|un) /,
      preview: "--dry-run",
    }],
    publishes: [
      { ...productionDeploy(/^(upgrade|install|rollback) /), preview: "--dry-run" },
      { what: "a chart", operands: /^push / },
    ],
    examples: {
      "helm upgrade --install shop . -f values-prod.yaml": "publish",
      "helm template shop . -f values-prod.yaml": "pass",
      "helm uninstall shop": "data-destroy",
      "helm uninstall shop --dry-run": "pass",
    },
  }),
  program({
    names: "helmfile",
    options: "e|environment= f|file= l|selector=",
    destroys: [{ what: "releases", operands: /^(destroy|delete)\b/ }],
    publishes: [productionDeploy(/^(apply|sync)\b/)],
    examples: { "helmfile -e prod apply": "publish", "helmfile -e prod destroy": "data-destroy" },
  }),
  program({
    names: "kops",
    options: "y|yes",
    destroys: [{ what: RESOURCES, operands: /^delete\b/, needs: ["yes"] }],
    publishes: [{ ...UNREVIEWED, operands: /^(rolling-)?update\b/, needs: ["yes"] }],
    examples: { "kops delete cluster shop -y": "data-destroy", "kops delete cluster shop": "pass" },
  }),
  program({
    names: "eksctl kubeadm flux argocd velero",
    destroys: [{
      what: RESOURCES,
      operands: /^(delete|reset|uninstall|app delete|backup delete)\b/,
    }],
    examples: { "eksctl delete cluster shop": "data-destroy" },
  }),
];
