// What the package managers have in common: a change to a project's dependencies.
import { tableOf } from "../base/text.ts";
import type { Invocation } from "../shell/invocation.ts";
import type { OptionName, Options } from "../shell/options.ts";
import { pathOf } from "../shell/output.ts";
import { runOf } from "../shell/run.ts";
import { textsOf, type Word } from "../shell/word.ts";
import { declarationOf } from "./declaration.ts";

export type Verb = "install" | "add" | "remove" | "update" | "audit fix";

/** The options that say what is to be installed. Any other that a manager lists is passed over. */
export const JAVASCRIPT_CHOICES = `D|d|save-dev|dev O|save-optional|optional save-peer|peer
  E|save-exact|exact prod|production omit= frozen-lockfile|immutable|frozen ignore-scripts
  package-lock-only|lockfile-only C|prefix|cwd|dir= F|filter= registry=`;
export const PYTHON_CHOICES = `r|requirement|requirements= e|editable= D|dev G|group=
  C|directory|project|dir= locked|frozen U|upgrade`;

export type InstallChoice = OptionName<typeof JAVASCRIPT_CHOICES | typeof PYTHON_CHOICES>;

/** How a manager spells each choice. One that it has no word for cannot be translated. */
export type InstallFlags = Readonly<Partial<Record<InstallChoice, string>>>;

export interface Installer {
  readonly ecosystem: "javascript" | "python";
  /** Whether this run leaves the project alone, as a global install does. */
  readonly isElsewhere: (options: Options) => boolean;
  readonly flags?: InstallFlags;
  /** With no verb at all it installs. */
  readonly installsBare?: boolean;
  /** Its `upgrade` replaces the manager, and no dependency. */
  readonly upgradesItself?: boolean;
}

/** A change to a project's dependencies, in no manager's terms. */
export interface Install {
  readonly ecosystem: Installer["ecosystem"];
  readonly manager: string;
  readonly verb: Verb;
  readonly packages: readonly Word[];
  readonly options: Options<InstallChoice>;
  /** The lock file must not change. */
  readonly frozen: boolean;
  /** The folder that it acts on. */
  readonly folder: string;
  /** It has no option whose meaning magus does not know. */
  readonly understood: boolean;
}

const verbOf = tableOf<Verb>(() => ({
  "install i in ci clean-install sync": "install",
  "add a": "add",
  "remove rm uninstall un": "remove",
  "update up upgrade": "update",
}));

function verbIn(options: Options, installer: Installer): Verb | undefined {
  const [first, second] = textsOf(options.operands);
  if (first === undefined) return installer.installsBare ? "install" : undefined;
  if (first === "audit") return second === "fix" || options.has("fix") ? "audit fix" : undefined;
  return first === "upgrade" && installer.upgradesItself ? undefined : verbOf(first);
}

/** Reads `npm install x`, `uv sync` and their kin. Nothing when it leaves the project alone. */
export function installOf(invocation: Invocation): Install | undefined {
  const installer = declarationOf(invocation).installs;
  const options: Options<InstallChoice> = runOf(invocation).options;
  if (!installer || installer.isElsewhere(runOf(invocation).options)) return undefined;
  const [first, ...packages] = options.operands;
  const verb = verbIn(runOf(invocation).options, installer);
  const dir = options.value("dir");
  const folder = dir ? pathOf(dir, invocation.cwd) : invocation.cwd;
  if (!verb || folder === undefined) return undefined;
  return {
    ecosystem: installer.ecosystem,
    manager: invocation.program.replace(/(?<![\d.])[\d.]+$/, ""),
    verb: verb === "install" && packages.length > 0 ? "add" : verb,
    packages: verb === "audit fix" ? [] : packages,
    options,
    frozen: options.has("frozen") || /^(ci|clean-install)$/.test(first?.text ?? ""),
    folder,
    understood: options.names.every((name) => options.knows(name) || name.startsWith("no-")),
  };
}
