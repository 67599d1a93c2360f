// Picks the packages of a monorepo that `--workspace` and `--filter` select.
import { dirname } from "@std/path";
import { escapeGlob, pathMatcher, textMatcher } from "../../base/glob.ts";
import { absolute, childOf, seenFrom } from "../../base/paths.ts";
import { fieldsOf } from "../data.ts";
import type { ReaderInput } from "../reader.ts";
import { readMemberGlobs } from "./member_globs.ts";
import { type Package, readPackage } from "./package.ts";

const DEPENDENCY_FIELDS = ["dependencies", "devDependencies", "optionalDependencies"];

/** The nearest folder, from the task file's up, that lists a monorepo's packages. */
export function monorepoTop({ file, files }: ReaderInput): string | undefined {
  return files.upFrom(dirname(file)).find((folder) => readMemberGlobs(files, folder).length > 0);
}

function allMembers(input: ReaderInput, top: string): Package[] {
  const { files, budget } = input;
  const globs = readMemberGlobs(files, top);
  const excluded = globs.filter((glob) => glob[0] === "!").map((glob) =>
    pathMatcher(glob.slice(1))
  );
  const manifests = globs.filter((glob) => glob[0] !== "!").flatMap((glob) =>
    ["package.json", "deno.json*"].flatMap((name) =>
      files.glob(childOf(absolute(escapeGlob(top), budget.paid(glob)), name)) ?? []
    )
  );
  return [...new Set(manifests.map(dirname))]
    .filter((folder) => !excluded.some((matches) => matches(budget.paid(seenFrom(top, folder)))))
    .map((folder) => readPackage(input, folder));
}

function dependsOn({ manifest }: Package, { name = "" }: Package): boolean {
  return DEPENDENCY_FIELDS.some((field) => Object.hasOwn(fieldsOf(manifest[field]), name));
}

function selectedBy(input: ReaderInput, filter: string, members: readonly Package[]): Package[] {
  const { runner, folder } = input.request;
  // pnpm's `[main]` keeps the packages that have changed, which may be any of them.
  const selector = filter.replace(/^\.\.\.\^?|\^?\.\.\.$/g, "").replace(/\[[^[]*\]$|[{}]/g, "");
  const isNamed = textMatcher(selector || "*");
  const isAt = pathMatcher(absolute(escapeGlob(folder), selector));
  const direct = members.filter(({ name = "", folder }) => {
    if (isNamed(name) || isAt(folder)) return true;
    // npm takes a folder of packages, and pnpm and Deno a name without its scope.
    return runner === "npm" ? isAt(dirname(folder)) : isNamed(name.replace(/^@.*\//, ""));
  });
  const selected = new Set(direct);
  for (const one of filter.includes("...") ? selected : []) {
    input.budget.spend(members.length);
    for (const other of members) {
      if (filter.endsWith("...") && dependsOn(one, other)) selected.add(other);
      if (filter.startsWith("...") && dependsOn(other, one)) selected.add(other);
    }
  }
  return [...selected].filter((one) => !filter.includes("^") || !direct.includes(one));
}

/** The packages that `filters` select, in the order that the monorepo lists them. */
export function selectMembers(input: ReaderInput, filters: readonly string[]): Package[] {
  const top = monorepoTop(input);
  if (top === undefined) return [readPackage(input, dirname(input.file))];
  const members = allMembers(input, top);
  const select = (list: readonly string[]): Set<Package> =>
    new Set(list.flatMap((filter) => selectedBy(input, filter.replace(/^!/, ""), members)));
  const positive = filters.filter((filter) => !filter.startsWith("!"));
  const wanted = positive.length > 0 ? select(positive) : new Set(members);
  const unwanted = select(filters.filter((filter) => filter.startsWith("!")));
  return members.filter((member) => wanted.has(member) && !unwanted.has(member));
}
