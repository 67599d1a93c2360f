import { tableOf } from "../../base/text.ts";
import type { OptionSpec } from "../options.ts";

/**
 * A program that runs the command which follows its own options. Some option names have a meaning:
 * `chdir` moves the command, `script` holds shell text, `setenv` and `unset` change a variable,
 * `clearenv` drops them all, `mount` lends a container real files, and `quit` runs nothing.
 */
export interface Wrapper {
  options?: OptionSpec;
  /** How many operands stand before the command: a duration, a host, a container. */
  skips?: number;
  /** Options may follow those operands too. */
  optionsAgain?: boolean;
  /** `NAME=value` words may precede the command. */
  assigns?: boolean;
  /** The operands are joined and handed to a shell. */
  joins?: boolean;
  /** With no command it starts a shell: always, or when the `shell` option is given. */
  opensShell?: boolean;
  /** The command starts after `--`, and nothing runs without one. */
  afterDashes?: boolean;
  /** The command's name is a package's, which may carry a version. */
  packaged?: boolean;
  /** `container` is throwaway unless something is mounted. */
  place?: "remote" | "container";
  subcommands?: Record<string, Wrapper>;
  /** It also runs an installed tool named where a subcommand would be. */
  runsTools?: boolean;
}

const CONTAINER_EXEC = "e|env|setenv= env-file= u|user= w|workdir= detach-keys= index=";

const CONTAINER_RUN = `${CONTAINER_EXEC} v|volume|volumes-from|mount= p|publish= name= network|net=
  entrypoint= platform= l|label= h|hostname= m|memory= cpus= gpus= device= add-host= cap-add= cap-drop=
  restart= pull= runtime= security-opt= shm-size= tmpfs= ulimit= userns= pid= ipc= dns= link= expose=
  log-driver= log-opt= a|attach= group-add= cidfile= sysctl= stop-signal= stop-timeout= pod=`;

export const COMPOSE_OPTIONS = `f|file= p|project-name= profile= env-file= project-directory= ansi=
  parallel= progress=`;

export const DOCKER_OPTIONS =
  "c|context= H|host= config= l|log-level= connection= url= n|namespace=";

export const KUBECTL_OPTIONS =
  `n|namespace= context= kubeconfig= cluster= user= s|server= as= as-group=
  token= request-timeout= v= c|container= f|filename= l|selector= o|output= k|kustomize= field-selector=
  grace-period= timeout= pod-running-timeout= image= dry-run=? A|all-namespaces h|help`;

const UV_RUN =
  `with= w= with-editable= with-requirements= p|python= project= directory|chdir= package=
  extra= group= only-group= no-group= env-file= from= index= index-url= default-index= config-file=`;

const PACKAGE_EXEC: Wrapper = {
  options: "p|package= c|call|script= w|workspace= F|filter= registry= cache= prefix= C|dir|chdir=",
  packaged: true,
};

function rows(): Record<string, Wrapper> {
  const exec: Wrapper = { options: CONTAINER_EXEC, skips: 1, place: "remote" };
  const compose: Wrapper = {
    options: COMPOSE_OPTIONS,
    subcommands: { exec, run: { options: CONTAINER_RUN, skips: 1, place: "remote" } },
  };
  const container = {
    exec,
    run: { options: CONTAINER_RUN, skips: 1, place: "container" },
  } as const;
  const packageExec = { ...PACKAGE_EXEC, options: "package= F|filter= C|dir|chdir=" };
  const runs = (options = ""): Wrapper => ({ subcommands: { run: { options } } });
  return {
    env: {
      options: "u|unset= C|chdir= S|split-string|script= a|argv0= P= i|ignore-environment|clearenv",
      assigns: true,
    },
    "sudo sudo-rs run0": {
      options: `u|user= g|group= h|host= p|prompt= C|close-from= D|chdir= R|chroot= r|role= t|type=
        T|command-timeout= U|other-user= preserve-env=? i|s|login|shell l|v|V|e|K|list|validate|edit|quit`,
      assigns: true,
    },
    doas: { options: "u= a= C|quit= s|shell" },
    "su runuser": {
      options: "c|command|session-command|script= s= g|group= G|supp-group= w= u|user=",
      skips: 1,
      optionsAgain: true,
      opensShell: true,
    },
    command: { options: "v|V|quit" },
    "builtin nohup setsid unbuffer chronic busybox toybox noglob nocorrect proxychains proxychains4 torsocks fakeroot pkexec winpty valgrind catchsegv eatmydata":
      {},
    "cross-env": { assigns: true },
    exec: { options: "a=" },
    time: { options: "f|format= o|output=" },
    timeout: { options: "k|kill-after= s|signal=", skips: 1 },
    nice: { options: "n|adjustment=" },
    ionice: { options: "c|class= n|classdata= p|P|u|pid|quit=" },
    "chrt taskset": { options: "p|pid|quit", skips: 1 },
    stdbuf: { options: "i|input= o|output= e|error=" },
    caffeinate: { options: "t= w=" },
    "strace ltrace": { options: "o|output= e= p= s= u= E= P= a= b= I= S=" },
    "xvfb-run": {
      options: "n|server-num= s|server-args= f|auth-file= e|error-file= p|xauth-protocol= w|wait=",
    },
    "unshare systemd-run": {
      options: "w|wd|working-directory|chdir= u|unit=? p|property=? uid= gid= E|setenv=",
    },
    flock: {
      options: "w|wait|timeout= E|conflict-exit-code= c|command|script=",
      skips: 1,
      optionsAgain: true,
    },
    script: { options: "c|command|script=", skips: 1, optionsAgain: true },
    watch: { options: "n|interval= q|equexit=", joins: true },
    "nix-shell": {
      options: "run|command|script= p|packages I= A|attr=",
      skips: Infinity,
      optionsAgain: true,
    },
    nix: {
      subcommands: { "develop shell": { options: "c|command", skips: 1, optionsAgain: true } },
    },
    chroot: { options: "userspec= groups=", skips: 1, place: "remote" },
    sshpass: { options: "p= f= d= P=" },
    "ssh autossh": {
      options: "B= b= c= D= E= e= F= I= i= J= L= l= m= O|quit= o= P= p= Q= R= S= W= w= N|G|V|quit",
      skips: 1,
      optionsAgain: true,
      joins: true,
      opensShell: true,
      place: "remote",
    },
    "docker podman nerdctl": {
      options: DOCKER_OPTIONS,
      subcommands: { ...container, container: { subcommands: container }, compose },
    },
    "docker-compose podman-compose": compose,
    "kubectl oc": {
      options: KUBECTL_OPTIONS,
      subcommands: {
        exec: { options: KUBECTL_OPTIONS, skips: 1, optionsAgain: true, place: "remote" },
        "run debug": { options: KUBECTL_OPTIONS, afterDashes: true, place: "container" },
      },
    },
    "lxc incus multipass": { subcommands: { exec: { afterDashes: true, place: "remote" } } },
    vagrant: {
      subcommands: {
        ssh: { options: "c|command|script=", skips: Infinity, optionsAgain: true, place: "remote" },
      },
    },
    heroku: {
      subcommands: {
        run: { options: "a|app= r|remote= s|size= e|env=", joins: true, place: "remote" },
      },
    },
    "fly flyctl": {
      subcommands: {
        ssh: {
          subcommands: {
            console: { options: "C|command|script= a|app= u|user=", place: "remote" },
          },
        },
      },
    },
    "npx bunx pnpx": PACKAGE_EXEC,
    npm: { options: "w|workspace= prefix= C=", subcommands: { "exec x": PACKAGE_EXEC } },
    pnpm: {
      options: "F|filter= C|dir|chdir=",
      subcommands: { "exec dlx": packageExec },
      runsTools: true,
    },
    yarn: {
      options: "cwd|chdir=",
      subcommands: { "exec dlx": PACKAGE_EXEC, run: { runsTools: true, subcommands: {} } },
      runsTools: true,
    },
    bun: {
      options: "cwd|chdir= F|filter=",
      subcommands: { x: PACKAGE_EXEC, run: { runsTools: true, subcommands: {} } },
      runsTools: true,
    },
    corepack: { runsTools: true, subcommands: {} },
    uv: {
      options: "directory|chdir= project=",
      subcommands: {
        run: { options: UV_RUN },
        tool: { subcommands: { run: { options: UV_RUN, packaged: true } } },
      },
    },
    uvx: { options: UV_RUN, packaged: true },
    "poetry pipenv pdm hatch rye pixi": {
      options: "C|directory|chdir= e|env=",
      ...runs("e|environment="),
    },
    pipx: runs("spec= python="),
    "conda mamba micromamba": runs("n|name= p|prefix= cwd|chdir="),
    "bundle bundler rbenv pyenv asdf": { subcommands: { exec: {} } },
    composer: { subcommands: { exec: {} } },
    rustup: { subcommands: { run: { skips: 1 } } },
    direnv: { subcommands: { exec: { skips: 1 } } },
    "mise rtx": {
      subcommands: { "exec x": { options: "c|command|script= C|cd|chdir=", afterDashes: true } },
    },
    "doppler op infisical dotenvx railway devbox": runs(
      "p|project= c|config= env-file= f= e|env|environment= s|service=",
    ),
    dotenv: { options: "e= f= v= c=?" },
    "aws-vault": { subcommands: { exec: { afterDashes: true } } },
  };
}

export const wrapperOf = tableOf(rows);
