import { tableOf, words } from "../base/text.ts";
import type { Invocation } from "../shell/invocation.ts";
import { Options } from "../shell/options.ts";
import { pathOf } from "../shell/output.ts";
import { textsOf, type Word } from "../shell/word.ts";
import type { Ecosystem, Manager } from "./package_managers.ts";

export type Verb = "install" | "add" | "remove";

/** A change to a project's dependencies, in no manager's terms. */
export interface Install {
  readonly ecosystem: Ecosystem;
  readonly manager: Manager;
  readonly verb: Verb;
  readonly packages: readonly Word[];
  /** By the last names in the option lists below. */
  readonly options: Options;
  /** The lock file must not change. */
  readonly frozen: boolean;
  /** The folder that it acts on. */
  readonly folder: string;
  /** It has no option whose meaning magus does not know. */
  readonly understood: boolean;
}

/** `elsewhere` leaves the project alone, and `noise` has no bearing on what is installed. */
const JAVASCRIPT_OPTIONS = `D|d|save-dev|dev O|save-optional|optional save-peer|peer
  E|save-exact|exact prod|production omit= frozen-lockfile|immutable|frozen ignore-scripts
  package-lock-only|lockfile-only C|prefix|cwd|dir= F|filter= registry=
  g|global|dry-run|h|help|ignore-workspace|entrypoint|elsewhere location=
  S|P|f|s|y|W|r|save|save-prod|force|silent|quiet|verbose|yes|legacy-peer-deps|prefer-offline|workspaces|recursive|workspace-root|noise
  loglevel|reporter|include|audit|fund|tuning=`;

const PYTHON_OPTIONS = `r|requirement|requirements= e|editable= D|dev G|group=
  C|directory|project|dir= frozen|locked
  user|system|dry-run|h|help|isolated|script|elsewhere t|target|prefix|root|python|location=
  U|upgrade q|v|n|quiet|verbose|y|yes|force-reinstall|all-extras|disable-pip-version-check|break-system-packages|noise`;

const verbOf = tableOf<Verb>(() => ({
  "install i in ci clean-install sync": "install",
  "add a": "add",
  "remove rm uninstall un": "remove",
}));

function optionsFor(manager: Manager): string {
  if (manager === "pip" || manager === "uv" || manager === "poetry") return PYTHON_OPTIONS;
  // `-w` takes a package in npm, and means the monorepo's top in pnpm.
  return `${JAVASCRIPT_OPTIONS} ${manager === "npm" ? "w|workspace|filter=" : "w|workspace|noise"}`;
}

/** Reads `npm install x`, `uv sync` and their kin. Nothing when it leaves the project alone. */
export function installOf({ program, args, cwd }: Invocation): Install | undefined {
  const manager = program.replace(/[\d.]+$/, "") as Manager;
  const spec = optionsFor(manager);
  const options = new Options(args, spec, { exact: true });
  const [first, ...packages] = options.operands;
  const isBareYarn = manager === "yarn" && !first && !options.has("v", "version");
  const given = isBareYarn ? "install" : verbOf(first?.text ?? "");
  const dir = options.value("dir");
  const folder = dir ? pathOf(dir, cwd) : cwd;
  if (!given || folder === undefined || options.has("elsewhere", "location")) return undefined;
  // Before Deno 2, and with a script's address, these put a program on the user's PATH.
  const isScript = (text: string): boolean => /^https?:|\.[jt]sx?$/.test(text);
  if (manager === "deno" && textsOf(packages).some(isScript)) return undefined;
  const known = words(spec).map((entry) => entry.replace("=", "").split("|").at(-1));
  return {
    ecosystem: spec === PYTHON_OPTIONS ? "python" : "javascript",
    manager,
    verb: given === "install" && packages.length > 0 ? "add" : given,
    packages,
    options,
    frozen: options.has("frozen", "locked") || /^(ci|clean-install)$/.test(first?.text ?? ""),
    folder,
    understood: options.names.every((name) => known.includes(name) || name.startsWith("no-")),
  };
}
