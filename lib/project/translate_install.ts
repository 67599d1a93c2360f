import { childOf } from "../base/paths.ts";
import type { Install, InstallChoice } from "../programs/installs.ts";
import { YARN_BERRY_FLAGS } from "../programs/javascript.ts";
import { programNamed } from "../programs/mod.ts";
import { textsOf } from "../shell/word.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { memberGlobs } from "../tasks/packages/member_globs.ts";
import type { Choice, Manager } from "./package_managers.ts";

const CHOICES: readonly InstallChoice[] = [
  "dev",
  "optional",
  "peer",
  "exact",
  "production",
  "omit",
  "ignore-scripts",
  "lockfile-only",
  "dir",
  "filter",
  "registry",
];

/** What an install asks for, in the order in which it was typed. */
function choicesOf({ options, frozen, verb }: Install): [choice: InstallChoice, value?: string][] {
  const choices = options.names.flatMap((name) => CHOICES.filter((choice) => choice === name))
    .filter((choice) => verb === "add" || !/^(dev|optional|peer|exact)$/.test(choice))
    .flatMap((choice): [InstallChoice, string?][] => {
      const values = textsOf(options.values(choice));
      if (choice === "omit" && values.join() === "dev") return [["production"]];
      return values.length > 0 ? values.map((value) => [choice, value]) : [[choice]];
    });
  return frozen ? [["frozen"], ...choices] : choices;
}

/** A manager's own words for a verb, where it has any. */
function verbWords(
  { verb, frozen, packages }: Install,
  manager: Manager,
  isBerry: boolean,
): string[] | undefined {
  if (verb === "audit fix") {
    if (manager === "npm") return ["audit", "fix"];
    return manager === "pnpm" ? ["audit", "--fix"] : undefined;
  }
  if (verb === "update" && manager === "yarn") {
    if (!isBerry) return ["upgrade"];
    // Without `-R`, `yarn up` goes past the ranges in package.json.
    return packages.length > 0 ? ["up", "-R"] : undefined;
  }
  if (manager !== "npm" || verb === "update") return [verb];
  if (verb === "remove") return ["uninstall"];
  return [verb === "install" && frozen ? "ci" : "install"];
}

function forJavaScript(
  workspace: Workspace,
  install: Install,
  { managers: [manager], folder }: Choice,
): string[] | undefined {
  const { verb } = install;
  const isBerry = manager === "yarn" &&
    workspace.disk.head(childOf(folder, "yarn.lock"), 512)?.includes("__metadata:");
  const spellings = isBerry ? YARN_BERRY_FLAGS : programNamed(manager!)?.installs?.flags ?? {};
  const argv: string[] = [manager!];
  const flags: string[] = [];
  for (const [choice, given] of choicesOf(install)) {
    // npm takes a package's folder for its name; pnpm wants that marked, and Yarn cannot.
    const isPath = choice === "filter" && workspace.disk.isFolder(childOf(folder, given!));
    if (isPath && manager === "yarn") return undefined;
    const value = isPath && manager === "pnpm" ? given!.replace(/^(\.\/)?/, "./") : given;
    if (manager === "yarn" && choice === "filter" && verb !== "install") {
      argv.push("workspace", value!);
    } else if (manager !== "npm" || choice !== "frozen") {
      if (spellings[choice] === undefined) return undefined;
      flags.push(...[spellings[choice], value ?? ""].filter(Boolean));
    }
  }
  // pnpm and Yarn 1 refuse to change the top of a monorepo unless that is spelled out.
  const isAtTop = (verb === "add" || verb === "remove") && install.folder === folder &&
    !install.options.has("filter") &&
    memberGlobs(workspace, folder).length > 0;
  if (isAtTop && manager === "pnpm" && verb === "add") flags.push("-w");
  if (isAtTop && manager === "yarn" && !isBerry) flags.push("-W");

  const packages = textsOf(install.packages).map((name) => {
    if (manager !== "deno") return name.replace(/^npm:/, "");
    return verb === "add" && !/^(npm|jsr):/.test(name) ? `npm:${name}` : name;
  });
  const verbs = verbWords(install, manager!, isBerry === true);
  return verbs && [...argv, ...verbs, ...flags, ...packages];
}

function forPython(
  { verb, options, packages, frozen }: Install,
  to: Manager,
): string[] | undefined {
  const isUv = to === "uv";
  const valued = (flag: string, name: InstallChoice): string[] =>
    textsOf(options.values(name)).flatMap((value) => [flag, value]);
  const upgrades = isUv && options.has("upgrade")
    ? textsOf(packages).flatMap((name) => ["--upgrade-package", name.replace(/[[<>=!~].*/, "")])
    : [];
  const place = valued("--directory", "dir");
  if (verb === "audit fix") return undefined;
  if (verb === "update") {
    const names = textsOf(packages);
    if (!isUv) return [to, "update", ...place, ...names];
    const chosen = names.flatMap((name) => ["--upgrade-package", name]);
    return ["uv", "sync", ...place, ...names.length > 0 ? chosen : ["--upgrade"]];
  }
  if (options.has("requirements")) {
    const rest = [
      ...valued("-r", "requirements"),
      ...valued("-e", "editable"),
      ...textsOf(packages),
    ];
    return isUv && verb !== "remove" ? ["uv", "pip", "install", ...rest] : undefined;
  }
  const named = textsOf([...options.values("editable"), ...packages]);
  const itself = named.length === 1 && /^\.\/?(?:\[(.*)\])?$/.exec(named[0]!);
  if (named.length === 0 || itself) {
    const extras = (itself && itself[1]?.split(",") || [])
      .flatMap((extra) => [isUv ? "--extra" : "--extras", extra.trim()]);
    const locked = frozen && isUv ? ["--locked"] : [];
    return [to, isUv ? "sync" : "install", ...place, ...locked, ...extras];
  }
  const dev = isUv ? ["--dev"] : ["--group", "dev"];
  return [
    to,
    verb === "remove" ? "remove" : "add",
    ...place,
    ...options.has("dev") ? dev : valued("--group", "group"),
    ...options.has("editable") ? ["--editable"] : [],
    ...upgrades,
    ...named,
  ];
}

/** The same install in the words of the project's own manager, when it has them. */
export function translated(
  workspace: Workspace,
  install: Install,
  choice: Choice,
): string[] | undefined {
  if (!install.understood) return undefined;
  return install.ecosystem === "python"
    ? forPython(install, choice.managers[0]!)
    : forJavaScript(workspace, install, choice);
}
