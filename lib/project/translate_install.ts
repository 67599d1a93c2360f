import { childOf } from "../base/paths.ts";
import { textsOf } from "../shell/word.ts";
import type { Workspace } from "../workspace/workspace.ts";
import type { Install } from "./installs.ts";
import { type Choice, type Manager, memberGlobs } from "./package_managers.ts";

/** How a manager spells each wish. A wish that it has no word for cannot be translated. */
type Spellings = Readonly<Record<string, string>>;

const NPM_LIKE: Spellings = {
  dev: "-D",
  optional: "-O",
  exact: "-E",
  peer: "--save-peer",
  "ignore-scripts": "--ignore-scripts",
  frozen: "--frozen-lockfile",
  registry: "--registry",
};

const SPELLINGS: Record<Manager<"javascript"> | "berry", Spellings> = {
  npm: {
    ...NPM_LIKE,
    production: "--omit=dev",
    "lockfile-only": "--package-lock-only",
    filter: "--workspace",
    dir: "--prefix",
  },
  pnpm: {
    ...NPM_LIKE,
    production: "--prod",
    "lockfile-only": "--lockfile-only",
    filter: "--filter",
    dir: "--dir",
  },
  yarn: { ...NPM_LIKE, peer: "--peer", production: "--production", dir: "--cwd" },
  berry: { dev: "-D", optional: "-O", exact: "-E", peer: "--peer", frozen: "--immutable" },
  bun: {
    ...NPM_LIKE,
    dev: "--dev",
    optional: "--optional",
    exact: "--exact",
    peer: "--peer",
    production: "--production",
    "lockfile-only": "--lockfile-only",
    dir: "--cwd",
  },
  // Deno runs no install scripts unless it is asked to.
  deno: { dev: "--dev", frozen: "--frozen", "ignore-scripts": "" },
};

function wishesOf({ options, frozen, verb }: Install): [wish: string, value?: string][] {
  const wishes = options.names.filter((name) => !/^(noise|tuning|frozen|no-.*)$/.test(name))
    .filter((name) => verb === "add" || !/^(dev|optional|peer|exact)$/.test(name))
    .flatMap((name): [string, string?][] => {
      const values = textsOf(options.values(name));
      if (name === "omit" && values.join() === "dev") return [["production"]];
      return values.length > 0 ? values.map((value) => [name, value]) : [[name]];
    });
  return frozen ? [["frozen"], ...wishes] : wishes;
}

function forJavaScript(
  workspace: Workspace,
  install: Install,
  { managers: [manager], folder }: Choice,
): string[] | undefined {
  const { verb } = install;
  const isBerry = manager === "yarn" &&
    workspace.disk.head(childOf(folder, "yarn.lock"), 512)?.includes("__metadata:");
  const spellings = SPELLINGS[isBerry ? "berry" : manager as Manager<"javascript">];
  const argv: string[] = [manager!];
  const flags: string[] = [];
  for (const [wish, given] of wishesOf(install)) {
    // npm takes a package's folder for its name; pnpm wants that marked, and Yarn cannot.
    const isPath = wish === "filter" && workspace.disk.isFolder(childOf(folder, given!));
    if (isPath && manager === "yarn") return undefined;
    const value = isPath && manager === "pnpm" ? given!.replace(/^(\.\/)?/, "./") : given;
    if (manager === "yarn" && wish === "filter" && verb !== "install") {
      argv.push("workspace", value!);
    } else if (manager !== "npm" || wish !== "frozen") {
      if (spellings[wish] === undefined) return undefined;
      flags.push(...[spellings[wish], value ?? ""].filter(Boolean));
    }
  }
  // pnpm and Yarn 1 refuse to change the top of a monorepo unless that is spelled out.
  const isAtTop = verb !== "install" && install.folder === folder &&
    !install.options.has("filter") &&
    memberGlobs(workspace, folder).length > 0;
  if (isAtTop && manager === "pnpm" && verb === "add") flags.push("-w");
  if (isAtTop && manager === "yarn" && !isBerry) flags.push("-W");

  const npmVerbs = {
    install: install.frozen ? "ci" : "install",
    add: "install",
    remove: "uninstall",
  };
  const packages = textsOf(install.packages).map((name) => {
    if (manager !== "deno") return name.replace(/^npm:/, "");
    return verb === "add" && !/^(npm|jsr):/.test(name) ? `npm:${name}` : name;
  });
  return [...argv, manager === "npm" ? npmVerbs[verb] : verb, ...flags, ...packages];
}

function forPython(
  { verb, options, packages, frozen }: Install,
  to: Manager,
): string[] | undefined {
  const isUv = to === "uv";
  const valued = (flag: string, name: string): string[] =>
    textsOf(options.values(name)).flatMap((value) => [flag, value]);
  const upgrades = isUv && options.has("upgrade")
    ? textsOf(packages).flatMap((name) => ["--upgrade-package", name.replace(/[[<>=!~].*/, "")])
    : [];
  const place = valued("--directory", "dir");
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
