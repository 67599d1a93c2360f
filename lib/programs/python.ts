// Python's package and environment managers.
import type { Use } from "../effects/uses.ts";
import type { OptionName, Options } from "../shell/options.ts";
import { type Declaration, program } from "./declaration.ts";
import { type Installer, PYTHON_CHOICES } from "./installs.ts";
import { confirms } from "./waiting.ts";

const INSTALL_OPTIONS =
  `${PYTHON_CHOICES} user system dry-run isolated script t|target= prefix= root= python=
  h|help q|quiet v|verbose n y|yes force-reinstall all-extras disable-pip-version-check
  break-system-packages` as const;

const INSTALLER: Installer = {
  ecosystem: "python",
  isElsewhere: (options: Options<OptionName<typeof INSTALL_OPTIONS>>) =>
    options.has(
      "user",
      "system",
      "dry-run",
      "isolated",
      "script",
      "target",
      "prefix",
      "root",
      "python",
    ),
};

const PYTHON_SCRIPTS = { ending: ".py", interpreter: "python" };

/** `uv run`, or with `packaged`, `uvx`. */
function uvRun(names: string, packaged: boolean): Declaration {
  return program({
    names,
    options:
      `with= w= with-editable= with-requirements= p|python= project= directory|dir= package= extra= group=
      only-group= no-group= env-file= from= index= i|index-url= default-index= config-file= no-extra=
      extra-index-url= f|find-links= P|upgrade-package= C|config-setting= cache-dir= color= link-mode=
      resolution= prerelease= exclude-newer= index-strategy= python-platform= reinstall-package=
      refresh-package=`,
    wraps: { packaged, folder: "dir", runsScripts: PYTHON_SCRIPTS },
  });
}

const RUN_IN_PROJECT = program({
  names: "run",
  options: "e|env|environment= manifest-path= C|directory|dir= P|p|project=",
  wraps: { folder: "dir", runsScripts: PYTHON_SCRIPTS },
});

const PUBLISH: Use<never> = { what: "a package", operands: /^publish( |$)/ };

const CONDA_OPTIONS = "n|name= p|prefix= r|root-prefix= cwd=";

export const PYTHON: readonly Declaration[] = [
  program({
    names: "pip pip3",
    namePattern: /^pip[\d.]+$/,
    options: INSTALL_OPTIONS,
    installs: INSTALLER,
    noHiddenWrites: ({ operands }) => /^(list|show|freeze|check)$/.test(operands[0]?.text ?? ""),
    waits: confirms(/^uninstall /),
    examples: { "pip uninstall requests": "interactive", "pip3.12 uninstall -y requests": "pass" },
  }),
  program({
    names: "uv",
    options: INSTALL_OPTIONS,
    subcommands: [
      uvRun("run", false),
      program({ names: "tool", subcommands: [uvRun("run", true)] }),
    ],
    installs: INSTALLER,
    publishes: [PUBLISH],
    examples: {
      "uv publish": "publish",
      "uv --directory src run --with x rm app.ts": "delete-work",
    },
  }),
  { ...uvRun("uvx", true), examples: { "uvx alembic==1.13 downgrade base": "data-destroy" } },
  program({
    names: "poetry",
    options: `${INSTALL_OPTIONS} P|project=`,
    subcommands: [RUN_IN_PROJECT],
    installs: INSTALLER,
    publishes: [{ ...PUBLISH, preview: "--dry-run" }],
    examples: {
      "poetry publish --build": "publish",
      "poetry run alembic downgrade base": "data-destroy",
    },
  }),
  program({
    names: "pipenv pdm hatch rye pixi",
    options: "C|directory|dir= P|project= e|env=",
    subcommands: [RUN_IN_PROJECT],
    publishes: [PUBLISH],
    examples: { "hatch publish": "publish", "pixi run -e test rm -r src": "delete-work" },
  }),
  program({
    names: "pipx",
    switchesPython: true,
    subcommands: [program({ names: "run", options: "spec= python=", wraps: {} })],
  }),
  program({
    names: "conda mamba micromamba",
    options: CONDA_OPTIONS,
    switchesPython: true,
    subcommands: [program({ names: "run", options: CONDA_OPTIONS, wraps: { folder: "cwd" } })],
    waits: confirms(/^(\S+ )?(install|upgrade|create)( |$)/),
    examples: { "conda run -n dev rm -r src": "delete-work", "conda install numpy": "interactive" },
  }),
  program({
    names: "pyenv",
    switchesPython: true,
    subcommands: [program({ names: "exec", wraps: {} })],
  }),
];
