// Containers and virtual machines.
import { hostOf, isLocalHost } from "../effects/machines.ts";
import { listedProcesses } from "../effects/processes.ts";
import { ENVIRONMENT } from "../effects/secrets/outputs.ts";
import { isSecretName } from "../secrets/names.ts";
import type { Options } from "../shell/options.ts";
import { inputNamed, textOf } from "../shell/output.ts";
import { literal, type Word } from "../shell/word.ts";
import { type Declaration, program } from "./declaration.ts";
import { signsIn, watchesWith } from "./waiting.ts";

const VOLUMES = "container volumes";
const COMPOSE_OPTIONS =
  `f|file= p|project-name= profile= env-file= project-directory= ansi= parallel=
  progress=`;

/** The options that choose another machine's engine. */
const ENGINE_OPTIONS = "context= H|host= connection= url=";

function usesLocalEngine(options: Options<"context" | "host" | "connection" | "url">): boolean {
  return !options.has("context", "host", "connection", "url");
}

/** No tag, `latest` or a version, in a registry elsewhere: what other people pull. */
function isRelease(image: Word): boolean {
  const tag = /:([^:/]+)$/.exec(image.text)?.[1] ?? "latest";
  return image.known && !isLocalHost(hostOf(image.text)) &&
    /^(latest|stable|prod(uction)?|v?\d+(\.\d+){0,2})$/.test(tag);
}

const PUSH = program({
  names: "push",
  options: "platform=",
  publishes: [{ what: "an image", when: ({ options }) => options.operands.some(isRelease) }],
});
const BUILD = program({
  names: "build",
  options: "t|tag= push",
  publishes: [{
    what: "an image",
    needs: ["push"],
    when: ({ options }) => options.values("tag").some(isRelease),
  }],
});

const EXEC = program({
  names: "exec",
  options: `e|env= env-file= u|user= w|workdir= detach-keys= index= ${ENGINE_OPTIONS}`,
  staysLocal: usesLocalEngine,
  wraps: { skips: 1, place: "remote", variable: "env" },
});

/** `run`, in a container that ends with the command or in one of a project's services. */
function run(place: "throwaway" | "remote"): Declaration {
  return program({
    names: "run",
    options:
      `e|env= v|volume= volumes-from= mount= entrypoint= u= w= p= l= h= m= a= c= d|detach i|interactive
      t|tty T P|publish-all q|quiet rm rmi init privileged read-only sig-proxy oom-kill-disable
      use-api-socket disable-content-trust build quiet-build quiet-pull remove-orphans service-ports
      use-aliases replace env-host http-proxy tls-verify rootfs dry-run ${ENGINE_OPTIONS} *=`,
    staysLocal: usesLocalEngine,
    idleWith: ["dry-run"],
    wraps: {
      skips: 1,
      place,
      variable: "env",
      entrypoint: "entrypoint",
      mounts: ["volume", "volumes-from", "mount"],
    },
  });
}

/** A subcommand that takes volumes with it when asked to. */
function removesVolumes(names: string): Declaration {
  return program({
    names,
    options: "v|volumes f|force t|timeout= filter= rmi=",
    noHiddenWrites: true,
    kills: listedProcesses,
    destroys: [{ what: VOLUMES, needs: ["volumes"] }],
  });
}

const LOGS = program({
  names: "logs",
  options: "f|follow",
  noHiddenWrites: true,
  waits: watchesWith("-f --follow"),
});
const LISTS = program({ names: "images top stats", noHiddenWrites: true });
const INSPECT = program({
  names: "inspect",
  options: "f|format=",
  noHiddenWrites: true,
  printsSecret: ({ options }) =>
    options.value("format")?.text.includes(".Config.Env") ? ENVIRONMENT : undefined,
  examples: {
    "docker inspect -f '{{.Config.Env}}' web": "secret-read",
    "docker inspect -f '{{.State.Status}}' web": "pass",
  },
});
const LISTS_CONTAINERS = program({
  names: "ps ls",
  options: "f|filter= l|latest n|last=",
  noHiddenWrites: true,
  listsProcesses: ({ options }) =>
    options.has("filter", "latest", "last") ? undefined : { kind: "containers" },
});
const LISTS_SERVICES = program({ names: "ps ls", noHiddenWrites: true });
const STOP = program({ names: "stop kill", kills: listedProcesses });
const CONTAINER_COMMANDS = [
  EXEC,
  run("throwaway"),
  removesVolumes("rm remove"),
  STOP,
  LOGS,
  LISTS,
  LISTS_CONTAINERS,
  INSPECT,
];
const COMPOSE_FILES = ["compose.yaml", "compose.yml", "docker-compose.yaml", "docker-compose.yml"];

/** Prints the project with its variables filled in, and those of each `env_file`. */
const COMPOSE_CONFIG = program({
  names: "config convert",
  options: "f|file= q|quiet o|output= services volumes images profiles networks no-interpolate",
  noHiddenWrites: (options) => !options.has("output"),
  printsSecret({ invocation, options }, flow) {
    if (options.names.some((name) => name !== "file" && options.knows(name))) return undefined;
    const files = options.has("file") ? options.values("file") : COMPOSE_FILES.map(literal);
    const project = files.map((word) => textOf(inputNamed(word, invocation), flow.sources)).join(
      "\n",
    );
    const variables = project.match(/(?<=\$\{?)\w+/g) ?? [];
    const usesSecrets = project.includes("env_file") || variables.some(isSecretName);
    return usesSecrets ? flow.inFile(literal(".env"), invocation) : undefined;
  },
  examples: {
    "echo 'env_file: .env' > compose.yml; docker compose config": "secret-read",
    "echo 'env_file: .env' > compose.yml; docker compose config -q": "pass",
    "docker compose config": "pass",
  },
});
const COMPOSE_COMMANDS = [
  COMPOSE_CONFIG,
  EXEC,
  run("remote"),
  removesVolumes("down rm"),
  LOGS,
  LISTS,
  LISTS_SERVICES,
];

export const CONTAINERS: readonly Declaration[] = [
  program({
    names: "docker podman nerdctl",
    options: "c|context= H|host= config= l|log-level= connection= url= n|namespace= filter=",
    subcommands: [
      ...CONTAINER_COMMANDS,
      PUSH,
      BUILD,
      program({ names: "image buildx manifest", subcommands: [PUSH, BUILD] }),
      program({
        names: "stack secret",
        destroys: [{ what: "a swarm's services or secrets", operands: /^(rm|remove|down) / }],
      }),
      program({ names: "container", subcommands: CONTAINER_COMMANDS }),
      program({ names: "compose", options: COMPOSE_OPTIONS, subcommands: COMPOSE_COMMANDS }),
      program({
        names: "service",
        subcommands: [LOGS],
        destroys: [{ what: "a swarm's service", operands: /^(rm|remove) / }],
      }),
      program({ names: "volume", destroys: [{ what: VOLUMES, operands: /^(rm|remove|prune)\b/ }] }),
      program({
        names: "system machine",
        subcommands: [removesVolumes("prune")],
        destroys: [{ what: VOLUMES, operands: /^(reset|rm)\b/ }],
      }),
    ],
    waits: signsIn,
    examples: {
      "docker compose -f dev.yml rm -fv": "data-destroy",
      "docker exec db rm -rf /var/lib/mysql": "delete-work",
      "docker run --rm alpine rm -rf /etc": "pass",
      "docker push acme/shop:1.2.0": "publish",
      "docker buildx build --push -t ghcr.io/acme/shop .": "publish",
      "docker push ghcr.io/acme/shop:pr-12": "pass",
      "docker push localhost:5000/shop": "pass",
      "docker compose exec db dropdb shop_test": "pass",
      "docker -H ssh://db exec db dropdb shop_test": "data-destroy",
      "docker rm -f $(docker ps -aq)": "process-kill",
      "docker ps -q | xargs docker stop": "process-kill",
      "docker rm -f $(docker ps -aq -f name=shop)": "pass",
      "docker stop $(docker compose ps -q)": "pass",
      "docker logs -f web": "interactive",
    },
  }),
  program({
    names: "docker-compose podman-compose",
    options: COMPOSE_OPTIONS,
    subcommands: COMPOSE_COMMANDS,
    examples: { "docker-compose down --volumes": "data-destroy", "docker-compose down": "pass" },
  }),
  program({
    names: "lxc incus multipass",
    subcommands: [program({ names: "exec", wraps: { afterDashes: true, place: "remote" } })],
    destroys: [{ what: "a machine and its disk", operands: /^(storage volume )?(delete|purge)\b/ }],
    examples: {
      "multipass delete --purge web": "data-destroy",
      "incus exec web -- rm -rf /srv/app": "delete-work",
    },
  }),
  program({
    names: "colima limactl",
    destroys: [{ what: "a machine and its volumes", operands: /^(delete|factory-reset)\b/ }],
    examples: { "colima delete -f": "data-destroy", "colima stop": "pass" },
  }),
  program({
    names: "vagrant",
    subcommands: [program({
      names: "ssh",
      options: "c|command=",
      wraps: { skips: Infinity, optionsAgain: true, script: "command", place: "remote" },
    })],
    destroys: [{ what: "live infrastructure", operands: /^destroy\b/ }],
    examples: {
      "vagrant destroy -f": "data-destroy",
      "vagrant ssh -c 'rm -rf /srv'": "delete-work",
    },
  }),
  program({
    names: "virsh",
    options: "c|connect= remove-all-storage",
    destroys: [
      { what: "a disk image", operands: /^(vol-delete|vol-wipe|pool-delete)\b/ },
      { what: "a disk image", operands: /^undefine\b/, needs: ["remove-all-storage"] },
    ],
    examples: {
      "virsh undefine web --remove-all-storage": "data-destroy",
      "virsh undefine web": "pass",
    },
  }),
];
