import { tableOf } from "../../base/text.ts";
import type { OptionSpec } from "../options.ts";

/**
 * A program that runs the command which follows its own options. Some option names have a meaning:
 * `chdir` moves the command, `script` holds shell text, `setenv` and `unset` change a variable,
 * `clearenv` drops them all, `mount` lends a container real files, `join` and `verbatim` turn
 * `joins` on and off, and `quit` runs nothing.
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
  /** The command starts after this word, and nothing runs without it. */
  startsAfter?: RegExp;
  /** The command's name is a package's, which may carry a version. */
  packaged?: boolean;
  /** `container` is throwaway unless something is mounted. */
  place?: "remote" | "container";
  subcommands?: Record<string, Wrapper>;
  /** It also runs an installed tool named where a subcommand would be. */
  runsTools?: boolean;
}

const DASHES = /^--$/;

const CONTAINER_EXEC = "e|env|setenv= env-file= u|user= w|workdir= detach-keys= index=";

const CONTAINER_RUN =
  `e|env|setenv= v|volume|volumes-from|mount= u= w= p= l= h= m= a= c= d|detach i|interactive
  t|tty T P|publish-all q|quiet rm rmi init privileged read-only sig-proxy oom-kill-disable use-api-socket
  disable-content-trust build quiet-build quiet-pull remove-orphans service-ports use-aliases replace env-host
  http-proxy tls-verify rootfs dry-run|help *=`;

export const COMPOSE_OPTIONS = `f|file= p|project-name= profile= env-file= project-directory= ansi=
  parallel= progress=`;

export const DOCKER_OPTIONS =
  "c|context= H|host= config= l|log-level= connection= url= n|namespace=";

export const KUBECTL_OPTIONS =
  `n|namespace= context= kubeconfig= cluster= user= s|server= as= as-group=
  token= as-uid= cache-dir= certificate-authority= client-certificate= client-key= tls-server-name=
  request-timeout= v= c|container= f|filename= l|selector= o|output= k|kustomize= field-selector=
  grace-period= timeout= pod-running-timeout= image= dry-run=? A|all-namespaces h|help`;

const UV_RUN =
  `with= w= with-editable= with-requirements= p|python= project= directory|chdir= package=
  extra= group= only-group= no-group= env-file= from= index= i|index-url= default-index= config-file=
  no-extra= extra-index-url= f|find-links= P|upgrade-package= C|config-setting= cache-dir= color= link-mode=
  resolution= prerelease= exclude-newer= index-strategy= python-platform= reinstall-package= refresh-package=`;

const PACKAGE_EXEC: Wrapper = {
  options: `p|package= c|call|script= w|workspace= F|filter= registry= cache= prefix= C|dir|chdir=
    loglevel= userconfig= node-options=`,
  packaged: true,
};

const SSH: Wrapper = {
  options: "B= b= c= D= E= e= F= I= i= J= L= l= m= O|quit= o= P= p= Q= R= S= W= w= N|G|V|quit",
  skips: 1,
  optionsAgain: true,
  joins: true,
  opensShell: true,
  place: "remote",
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
  const pnpm =
    `F|filter= filter-prod= C|dir|chdir= c|shell-mode|join loglevel= reporter= resume-from=
    workspace-concurrency=`;
  const tools: Wrapper = { runsTools: true, subcommands: {} };
  const yarn = { "exec dlx": PACKAGE_EXEC, run: tools };
  const conda = "n|name= p|prefix= r|root-prefix= cwd|chdir=";
  const runs = (options = ""): Wrapper => ({ subcommands: { run: { options } } });
  return {
    env: {
      options: "u|unset= C|chdir= S|split-string|script= a|argv0= P= i|ignore-environment|clearenv",
      assigns: true,
    },
    "sudo sudo-rs run0": {
      options: `u|user= g|group= h|host= p|prompt= C|close-from= D|chdir= R|chroot= r|role= t|type=
        a= c= T|command-timeout= U|other-user= preserve-env=? i|s|login|shell l|v|V|e|K|list|validate|edit|quit`,
      assigns: true,
    },
    doas: { options: "u= a= C|quit= L|quit s|shell" },
    "su runuser": {
      options:
        "c|command|session-command|script= shell|s= g|group= G|supp-group= whitelist-environment|w= u|user=",
      skips: 1,
      optionsAgain: true,
      opensShell: true,
    },
    command: { options: "v|V|quit" },
    "builtin nohup setsid unbuffer chronic busybox toybox noglob nocorrect winpty valgrind catchsegv eatmydata":
      {},
    "proxychains proxychains4": { options: "f=" },
    torsocks: { options: "u|user= p|pass= a|address= P|port=" },
    fakeroot: { options: "l|lib= f|faked= i= s= b|fd-base=" },
    pkexec: { options: "u|user=" },
    "gosu su-exec": { skips: 1 },
    setpriv: { options: "reuid= regid= ruid= rgid= euid= egid= groups= inh-caps= bounding-set=" },
    nsenter: { options: "t|target= S|setuid= G|setgid=", place: "remote" },
    "cross-env": { assigns: true },
    exec: { options: "a=" },
    time: { options: "f|format= o|output=" },
    timeout: { options: "k|kill-after= s|signal=", skips: 1 },
    nice: { options: "n|adjustment=" },
    ionice: { options: "c|class= n|classdata= p|P|u|pid|pgid|uid|quit=" },
    "chrt taskset": {
      options: "p|pid|quit T|sched-runtime= P|sched-period= D|sched-deadline=",
      skips: 1,
    },
    stdbuf: { options: "i|input= o|output= e|error=" },
    caffeinate: { options: "t= w=" },
    strace: {
      options:
        `o|output= e|trace= p|attach= s|string-limit= u|user= E|env= P|trace-path= a= b= I= S= O=
        U= X= signal= status=`,
    },
    ltrace: {
      options: "o|output= e= p= s= u= a|align= A= D|debug= F= l|library= n|indent= w|where= x=",
    },
    "xvfb-run": {
      options: "n|server-num= s|server-args= f|auth-file= e|error-file= p|xauth-protocol= w|wait=",
    },
    unshare: {
      options:
        `w|wd|chdir= R|root= S|setuid= G|setgid= map-user= map-group= propagation= setgroups=`,
    },
    "systemd-run": {
      options:
        `working-directory|chdir= u|unit= p|property= uid= gid= E|setenv= M|machine= H|host= slice=
        description= nice= on-active= on-calendar=`,
    },
    flock: {
      options: "w|wait|timeout= E|conflict-exit-code= c|command|script=",
      skips: 1,
      optionsAgain: true,
    },
    script: {
      options: "c|command|script= I|log-in= O|log-out= B|log-io= T|log-timing= m= E|echo= o=",
      skips: 1,
      optionsAgain: true,
    },
    watch: { options: "n|interval= q|equexit= x|exec|verbatim", joins: true },
    "nix-shell": {
      options: "run|command|script= p|packages I= A|attr=",
      skips: Infinity,
      optionsAgain: true,
    },
    nix: {
      subcommands: { "develop shell": { startsAfter: /^(-c|--command)$/ } },
    },
    chroot: { options: "userspec= groups=", skips: 1, place: "remote" },
    sshpass: { options: "p= f= d= P=" },
    ssh: SSH,
    autossh: { ...SSH, options: `${SSH.options} M=` },
    "docker podman nerdctl": {
      options: DOCKER_OPTIONS,
      subcommands: { ...container, container: { subcommands: container }, compose },
    },
    "docker-compose podman-compose": compose,
    "kubectl oc": {
      options: KUBECTL_OPTIONS,
      subcommands: {
        exec: { options: KUBECTL_OPTIONS, skips: 1, optionsAgain: true, place: "remote" },
        "run debug": { options: KUBECTL_OPTIONS, startsAfter: DASHES, place: "container" },
      },
    },
    "lxc incus multipass": { subcommands: { exec: { startsAfter: DASHES, place: "remote" } } },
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
      options: pnpm,
      subcommands: { "exec dlx": { options: `${pnpm} package=`, packaged: true } },
      runsTools: true,
    },
    yarn: {
      options: "cwd|chdir=",
      subcommands: { ...yarn, workspace: { skips: 1, runsTools: true, subcommands: yarn } },
      runsTools: true,
    },
    bun: {
      options: "cwd|chdir= F|filter=",
      subcommands: { x: PACKAGE_EXEC, run: tools },
      runsTools: true,
    },
    corepack: tools,
    uv: {
      options: "directory|chdir= project=",
      subcommands: {
        run: { options: UV_RUN },
        tool: { subcommands: { run: { options: UV_RUN, packaged: true } } },
      },
    },
    uvx: { options: UV_RUN, packaged: true },
    "poetry pipenv pdm hatch rye pixi": {
      options: "C|directory|chdir= P|project= e|env=",
      ...runs("e|environment= manifest-path= C|directory|chdir= P|p|project="),
    },
    pipx: runs("spec= python="),
    "conda mamba micromamba": { options: conda, ...runs(conda) },
    "bundle bundler rbenv pyenv asdf": { subcommands: { exec: { options: "gemfile=" } } },
    composer: { subcommands: { exec: {} } },
    rustup: { subcommands: { run: { skips: 1 } } },
    direnv: { subcommands: { exec: { skips: 1 } } },
    "mise rtx": {
      subcommands: { "exec x": { options: "c|command|script= C|cd|chdir=", startsAfter: DASHES } },
    },
    "doppler op infisical dotenvx railway devbox": runs(
      "command|script= o|overload override pure watch q|quiet silent v|verbose debug help *=",
    ),
    dotenv: { options: "e= f= v= c=?" },
    "aws-vault": {
      subcommands: {
        exec: { options: "d|duration= t|mfa-token= region= prompt=", skips: 1, optionsAgain: true },
      },
    },
  };
}

export const wrapperOf = tableOf(rows);
