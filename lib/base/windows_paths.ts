// The many ways in which a Windows path can start. Each path here already has forward slashes.

/** A folder in normal form, and the way from there to a path. */
export type Route = readonly [start: string, rest: string];

/** `\\?\` and `\\.\` only switch off Windows's own tidying of the path that follows. */
const VERBATIM_DRIVE = /^\/\/[?.]\/(?=[a-z]:)/i;
const VERBATIM_SHARE = /^\/\/[?.]\/UNC\//i;

const DRIVE_SPELLINGS = [
  // Windows's own, also with the slash that a file URL puts before it.
  /^\/?([a-z]):(?:\/|$)/i,
  // Git Bash, Cygwin and WSL.
  /^(?:\/cygdrive|\/mnt)?\/([a-z])(?:\/|$)/i,
  /^\/\/(?:localhost|127\.0\.0\.1)\/([a-z])\$(?:\/|$)/i,
];

/** `C:notes`, which starts from that drive's working folder. */
const FROM_DRIVE = /^([a-z]):/i;
const SHARE = /^\/\/([^/]+)\/([^/]+)\/?/;
const WSL_SHARE = /^\/\/wsl(?:\$|\.localhost)\/([^/]+)(?=\/|$)/i;

/** Git Bash shows the user's temp folder here. */
const GIT_BASH_TEMP = /^\/tmp(?:\/|$)/;
/** The trees that Git Bash and WSL have of their own, which are on no drive. */
const POSIX_TREE = /^\/(?:bin|cygdrive|dev|etc|home|lib|mnt|opt|proc|root|sbin|sys|usr|var)(\/|$)/;

/** The root of a path in normal form: `C:/`, `//server/share/`, `/`, or none for a relative one. */
export function windowsRootOf(path: string): string {
  return /^(?:[a-z]:\/|\/\/[^/]+\/[^/]+\/|\/)/i.exec(path)?.[0] ?? "";
}

/** The route from a drive's root, for a path that spells out a drive in any way. */
export function driveRoute(path: string): Route | undefined {
  for (const spelling of DRIVE_SPELLINGS) {
    const [start, letter] = spelling.exec(path) ?? [];
    if (start && letter) return [`${letter.toUpperCase()}:/`, path.slice(start.length)];
  }
  return undefined;
}

/** The path within a WSL distribution, for one that leads there from Windows. */
export function insideWsl(path: string): string | undefined {
  return WSL_SHARE.test(path) ? path.replace(WSL_SHARE, "") || "/" : undefined;
}

/** A path that is spelled as only Windows does, as WSL would spell it. */
export function asSeenFromWsl(path: string): string | undefined {
  const plain = path.replace(VERBATIM_DRIVE, "");
  const [, letter, rest = ""] = /^([a-z]):(\/.*)?$/is.exec(plain) ?? [];
  return letter ? `/mnt/${letter.toLowerCase()}${rest}` : insideWsl(plain);
}

function shareRoute(path: string): Route | undefined {
  const [start, server, share] = SHARE.exec(path.replace(WSL_SHARE, "//wsl.localhost/$1")) ?? [];
  if (!start) return undefined;
  return [`//${server}/${share}/`, path.replace(SHARE, "")];
}

function rootlessRoute(base: string, path: string): Route {
  const temp = GIT_BASH_TEMP.test(path) ? Deno.env.get("TEMP") : undefined;
  if (temp) return [temp.replaceAll("\\", "/"), path.replace(GIT_BASH_TEMP, "")];
  const rest = path.replace(/^\/+/, "");
  if (POSIX_TREE.test(path)) return ["/", rest];
  const root = windowsRootOf(base);
  return [root.length > 1 ? root : windowsRootOf(Deno.cwd().replaceAll("\\", "/")), rest];
}

/** Where `path` starts when it is typed in the folder `base`. */
export function windowsRoute(base: string, path: string): Route {
  const plain = path.replace(VERBATIM_DRIVE, "").replace(VERBATIM_SHARE, "//");
  const route = driveRoute(insideWsl(plain) ?? plain) ?? shareRoute(plain);
  if (route) return route;
  if (plain.startsWith("/")) return rootlessRoute(base, plain);
  const drive = FROM_DRIVE.exec(plain)?.[0].toUpperCase();
  if (!drive) return [base, plain];
  return [base.startsWith(drive) ? base : `${drive}/`, plain.slice(drive.length)];
}

/** A route's end, with `.` and `..` taken out as Windows does it: without a look at the disk. */
export function windowsPathOf([start, rest]: Route): string {
  const root = windowsRootOf(start);
  const names: string[] = [];
  for (const name of `${start.slice(root.length)}/${rest}`.split("/")) {
    if (name === "..") names.pop();
    else if (name !== "" && name !== ".") names.push(name);
  }
  return root + names.join("/");
}
