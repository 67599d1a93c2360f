// JavaScript's package managers and runtimes. Its linters and test runners are in toolchains.ts.
import type { Use } from "../effects/uses.ts";
import type { Walk } from "../shell/context.ts";
import type { Launch } from "../shell/launch.ts";
import type { OptionName, Options } from "../shell/options.ts";
import type { Run } from "../shell/program.ts";
import { literal } from "../shell/word.ts";
import { type Declaration, program } from "./declaration.ts";
import { codeLaunches } from "./inline/interpreters.ts";
import { type Installer, type InstallFlags, JAVASCRIPT_CHOICES } from "./installs.ts";
import { npmLaunches, scriptLaunches, toolLaunches } from "./package_scripts.ts";
import { guessFromName, taskLaunches } from "./tasks.ts";
import { WEB_FILES } from "./toolchains.ts";
import { confirms, firstWait, signsIn, watchesWith } from "./waiting.ts";

const MANAGER_OPTIONS =
  `${JAVASCRIPT_CHOICES} g|global location= ignore-workspace dry-run h|help v|version
  S|save P|save-prod f|force s|silent quiet verbose y|yes legacy-peer-deps prefer-offline workspaces
  r|recursive W|workspace-root loglevel= reporter= include= audit=? fund=? fix if-present` as const;
const EXEC_OPTIONS =
  `p|package= c|call= w|workspace= F|filter= registry= cache= prefix= C|dir= loglevel=
  userconfig= node-options= script-shell=`;
/** Those of `deno run` and `deno eval` that take a value. */
const DENO_OPTIONS = `c|config= ext= import-map= cert= location= seed= preload= require= conditions=
  min-dep-age= node-modules-linker= inspect-publish-uid=`;

/** `npx`, or a manager's subcommand that does the same. */
function runsPackage(names: string): Declaration {
  return program({
    names,
    options: EXEC_OPTIONS,
    wraps: { packaged: true, script: "call", folder: "dir" },
  });
}

function isElsewhere(options: Options<OptionName<typeof MANAGER_OPTIONS>>): boolean {
  return options.has("global", "location", "ignore-workspace", "dry-run");
}

function installer(flags: InstallFlags, more?: Partial<Installer>): Installer {
  const usual = {
    dev: "-D",
    optional: "-O",
    exact: "-E",
    peer: "--save-peer",
    "ignore-scripts": "--ignore-scripts",
    frozen: "--frozen-lockfile",
    registry: "--registry",
  };
  return { ecosystem: "javascript", isElsewhere, flags: { ...usual, ...flags }, ...more };
}

/** Yarn 2 and later dropped most of Yarn 1's options. */
export const YARN_BERRY_FLAGS: InstallFlags = {
  dev: "-D",
  optional: "-O",
  exact: "-E",
  peer: "--peer",
  frozen: "--immutable",
};

function runsFile({ invocation, options }: Run<never>, walk: Walk, skipped = 0): Launch[] {
  const operands = options.operands.slice(skipped);
  return codeLaunches({ language: "javascript", inline: [], operands }, invocation, walk);
}

/** A registry on this machine is for trying a release out. */
function isLocalRegistry(options: Options<"registry">): boolean {
  return /\/\/(localhost|127\.0\.0\.1)[:/]/.test(options.value("registry")?.text ?? "");
}

const PUBLISH: Use<"registry"> = {
  what: "a package",
  operands: /^publish( |$)/,
  unless: isLocalRegistry,
  preview: "--dry-run",
};
const REGISTRY_CHANGES: readonly Use<"registry">[] = [
  PUBLISH,
  { verb: "withdraw", what: "a package", operands: /^unpublish( |$)/, unless: isLocalRegistry },
  { verb: "deprecate", what: "a package", operands: /^deprecate /, unless: isLocalRegistry },
];
const YARN_PUBLISH: Use<"registry"> = {
  what: "a package",
  operands: /^(workspace \S+ |workspaces foreach )?(npm )?publish( |$)/,
  unless: isLocalRegistry,
};
const PRINTS_TOKEN = [/^(config )?get \S*(_auth|_password|npmAuthToken)/];
const watchesScript = watchesWith("--watch --watchAll", /^(run|test) /);
const watchesOnce = watchesWith("--watch");

export const JAVASCRIPT: readonly Declaration[] = [
  program({
    names: "npm",
    options:
      `${MANAGER_OPTIONS} w|workspace|F|filter= script-shell= node-options= userconfig= cache=`,
    npmTool: true,
    // `-ws` is one option, and no bundle of two.
    normalize: (args) => args.map((arg) => arg.text === "-ws" ? literal("--workspaces") : arg),
    subcommands: [runsPackage("exec x")],
    launches: npmLaunches,
    installs: installer({
      production: "--omit=dev",
      "lockfile-only": "--package-lock-only",
      filter: "--workspace",
      dir: "--prefix",
    }),
    noHiddenWrites: ({ operands }) =>
      /^(ls|list|view|info|outdated|whoami|why)$/.test(operands[0]?.text ?? ""),
    effects: guessFromName,
    publishes: REGISTRY_CHANGES,
    printsCredential: PRINTS_TOKEN,
    waits: firstWait(watchesScript, signsIn, confirms(/^init$/)),
    examples: {
      "npm exec -- rimraf src": "delete-work",
      "npm unpublish shop@1.0.0": "publish",
      "npm publish --tag next": "publish",
      "npm deprecate shop@1 old": "publish",
      "npm publish --dry-run": "pass",
      "npm publish --registry http://localhost:4873": "pass",
      "npm config get _authToken": "secret-read",
      "npm test -- --watch": "interactive",
    },
  }),
  {
    ...runsPackage("npx bunx pnpx"),
    examples: { "npx -y rimraf@6 src": "delete-work", "npx -c 'rm -r src'": "delete-work" },
  },
  program({
    names: "pnpm",
    options:
      `${MANAGER_OPTIONS} w|workspace-root filter-prod= c|shell-mode resume-from= workspace-concurrency=`,
    npmTool: true,
    subcommands: [program({
      names: "exec dlx",
      options: "C|dir= c|shell-mode package=",
      wraps: { packaged: true, folder: "dir", joins: ["shell-mode"] },
    })],
    launches: (run, walk) => scriptLaunches("pnpm", run, walk),
    installs: installer({
      production: "--prod",
      "lockfile-only": "--lockfile-only",
      filter: "--filter",
      dir: "--dir",
    }),
    effects: guessFromName,
    publishes: REGISTRY_CHANGES,
    printsCredential: PRINTS_TOKEN,
    waits: firstWait(watchesScript, signsIn),
    examples: {
      "pnpm -F api prisma migrate reset": "data-destroy",
      "pnpm -r publish": "publish",
      "pnpm exec rm -r src": "delete-work",
    },
  }),
  program({
    names: "yarn",
    options: MANAGER_OPTIONS,
    npmTool: true,
    subcommands: [runsPackage("exec dlx")],
    launches: (run, walk) => scriptLaunches("yarn", run, walk),
    installs: installer({ peer: "--peer", production: "--production", dir: "--cwd" }, {
      installsBare: true,
    }),
    effects: guessFromName,
    publishes: [YARN_PUBLISH],
    printsCredential: PRINTS_TOKEN,
    waits: firstWait(watchesScript, signsIn, confirms(/^init$/)),
    examples: {
      "yarn workspace api prisma migrate reset": "data-destroy",
      "yarn workspaces foreach -A npm publish": "publish",
      "yarn db:reset": "data-destroy",
    },
  }),
  program({
    names: "bun",
    options: `${MANAGER_OPTIONS} e|eval= p|print= preload= tsconfig-override= env-file=`,
    interprets: "javascript",
    subcommands: [runsPackage("x"), program({ names: "test", job: "test", waits: watchesOnce })],
    launches(run, walk) {
      const { invocation, options, options: { operands } } = run;
      const inline = [...options.values("eval"), ...options.values("print")];
      if (inline.length > 0) {
        const printsValue = options.has("print");
        return codeLaunches(
          { language: "javascript", inline, operands, printsValue },
          invocation,
          walk,
        );
      }
      const steps = scriptLaunches("bun", run, walk);
      return steps.length > 0 ? steps : runsFile(run, walk, operands[0]?.text === "run" ? 1 : 0);
    },
    installs: installer({
      dev: "--dev",
      optional: "--optional",
      exact: "--exact",
      peer: "--peer",
      production: "--production",
      "lockfile-only": "--lockfile-only",
      dir: "--cwd",
    }, { upgradesItself: true }),
    effects: guessFromName,
    publishes: [PUBLISH],
    examples: {
      "bun publish": "publish",
      "bun x rimraf src": "delete-work",
      "bun -e 'fs.unlinkSync(\"README.md\")'": "delete-work",
    },
  }),
  program({
    names: "deno",
    options: `${MANAGER_OPTIONS} entrypoint`,
    interprets: "javascript",
    subcommands: [
      program({ names: "run", options: DENO_OPTIONS, leading: true, launches: runsFile }),
      program({
        names: "task",
        options: "c|config= cwd= f|filter= j|jobs= r|recursive eval",
        leading: true,
        launches({ invocation, options }, walk) {
          const [name, ...args] = options.operands;
          if (!name) return [];
          const members = options.has("filter", "recursive") ? options.values("filter") : undefined;
          const file = options.value("config");
          const steps: Launch[] = options.has("eval")
            ? [{ script: name.text, foreign: true }]
            : taskLaunches(
              { runner: "deno", names: [name], args, file, members },
              invocation,
              walk,
            );
          return steps.map((step) => ({ ...step, folder: options.value("cwd") ?? step.folder }));
        },
        effects: guessFromName,
      }),
      program({
        names: "eval",
        options: `${DENO_OPTIONS} p|print`,
        leading: true,
        launches: ({ invocation, options, options: { operands } }, walk) =>
          codeLaunches(
            {
              language: "javascript",
              inline: operands.slice(0, 1),
              operands: operands.slice(1),
              printsValue: options.has("print"),
            },
            invocation,
            walk,
          ),
      }),
      program({
        names: "fmt",
        options: "c|config= ext= ignore=",
        job: "format",
        noHiddenWrites: true,
        formats: { endings: `${WEB_FILES} .md .yml .yaml` },
        waits: watchesOnce,
      }),
      program({ names: "test", job: "test", waits: watchesOnce }),
      program({ names: "lint", job: "lint", waits: watchesOnce }),
      program({ names: "check", job: "types", waits: watchesOnce }),
    ],
    launches: runsFile,
    publishes: [PUBLISH],
    installs: {
      ecosystem: "javascript",
      upgradesItself: true,
      // Before Deno 2, and with a script's address, `install` puts a program on the user's PATH.
      isElsewhere: (options) =>
        isElsewhere(options) || options.has("entrypoint") ||
        options.operands.some(({ text }) => /^https?:|\.[jt]sx?$/.test(text)),
      // Deno runs no install scripts unless it is asked to.
      flags: { dev: "--dev", frozen: "--frozen", "ignore-scripts": "" },
    },
    examples: {
      "deno eval 'Deno.removeSync(\"README.md\")'": "delete-work",
      "deno eval --ext ts -p 'Deno.env.get(\"API_TOKEN\")'": "secret-read",
      "deno publish": "publish",
      "deno test --watch": "interactive",
    },
  }),
  program({
    names: "corepack",
    leading: true,
    launches: ({ options }, walk) => toolLaunches(options.operands, undefined, walk),
    examples: { "corepack pnpm exec rm -r src": "delete-work" },
  }),
  program({
    names: "turbo",
    options: "F|filter= cwd= concurrency= output-logs= log-order= cache-dir= ui= dry|dry-run graph",
    npmTool: true,
    idleWith: ["dry-run", "graph"],
    launches({ invocation, options }, walk) {
      const names = options.operands.slice(0, options.dashes);
      const args = options.operands.slice(names.length);
      const [folders, members] = [options.values("cwd"), options.values("filter")];
      return taskLaunches({ runner: "pnpm", names, args, folders, members }, invocation, walk);
    },
  }),
  program({ names: "shx", npmTool: true, wraps: {} }),
  program({ names: "nx", npmTool: true }),
];
