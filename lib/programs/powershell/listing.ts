// The cmdlets that list files, or filter what is piped to them.
import { pathOf } from "../../shell/output.ts";
import { PATH } from "../../shell/powershell/builtins.ts";
import { type Call, type Cmdlet, cmdlet } from "../../shell/powershell/cmdlet.ts";
import { property } from "../../shell/powershell/members.ts";
import { blockOf, isKnown, type Value } from "../../shell/powershell/values.ts";
import { variableValue } from "../../shell/powershell/variables.ts";
import { runOnEach } from "../../shell/powershell/walk.ts";
import { type Invocation, newStream } from "../../shell/invocation.ts";
import { literal, type Word } from "../../shell/word.ts";
import { comparison, type Condition, conditionOf, findTest, linePattern } from "./conditions.ts";

export const FILTERS = `${PATH} Filter= Include= Exclude=`;
type FilterName = "Filter" | "Include" | "Exclude";
type Argv = (string | Word)[];

function anyName(patterns: readonly Word[]): Argv {
  return ["(", ...patterns.flatMap((pattern) => ["-o", "-iname", pattern]).slice(1), ")"];
}

/** `-Filter`, `-Include` and `-Exclude`, as tests for `find`. */
export function nameTests(call: Call<FilterName>): Argv {
  const patterns = (name: FilterName): Word[] =>
    call.values(name).map((each) => call.path(each, true));
  return [
    ...call.has("Filter") ? anyName(patterns("Filter")) : [],
    ...call.has("Include") ? anyName(patterns("Include")) : [],
    ...call.has("Exclude") ? ["!", ...anyName(patterns("Exclude"))] : [],
  ];
}

/** The `find` that lists what lies in `path`, to a depth, or what a wildcard at its end matches. */
export function finding(path: Word, depth: number, tests: Argv, call: Call<never>): Argv {
  const { scope: { folders: [cwd] }, walk: { workspace, line: { holes } } } = call.context;
  const [, folder, leaf = ""] = /^(.*\/)?([^/]*)$/s.exec(path.text) ?? [];
  const isPattern = path.glob !== undefined && /[*?]/.test(leaf);
  const root = isPattern ? call.path(folder ?? ".", true) : path;
  const isFile = workspace.disk.entry(pathOf(path, cwd) ?? "")?.isFile;
  return [
    "find",
    root,
    ...isFile ? [] : ["-mindepth", "1"],
    ...depth < Infinity ? ["-maxdepth", String(depth)] : [],
    // Git for Windows hides this one folder, and other dot files are not hidden there.
    ...call.bound.has("Force") || call.bound.has("Hidden")
      ? []
      : ["-path", "*/.git", "-prune", "-o"],
    ...isPattern ? ["-iname", holes.word(leaf)] : [],
    ...tests,
    "-print",
  ];
}

/** Prints what the items on the `env:` drive hold. */
export function printVariables(call: Call<never>): void {
  for (const item of call.items) {
    const name = /^env:[\\/]?(.*)/i.exec(item)?.[1];
    if (name === undefined) continue;
    if (!/^$|[*?]/.test(name)) {
      call.print(variableValue(`env:${name}`, call.context));
    } else if (/^\*?$/.test(name)) {
      call.run(["printenv"]);
    } else {
      const stream = newStream("pipe");
      call.run(["printenv"], { stdout: stream });
      const pattern = linePattern(comparison("name", "-like", [name])) ?? ".";
      call.run(["grep", "-iE", "-e", pattern], { stdin: { kind: "stream", stream } });
    }
  }
}

/** The `find` commands whose paths are piped in, when nothing else is. */
function pipedListings({ context: { stdin } }: Call<never>): Invocation[] | undefined {
  const writers = stdin.kind === "stream" ? stdin.stream.writers : [];
  const isListing = ({ args }: Invocation): boolean => args.at(-1)?.text === "-print";
  return writers.length > 0 && writers.every(isListing) ? [...writers] : undefined;
}

/** Passes on what is piped in. With `picksFew`, any one item may be among those, but not all. */
function passOn(call: Call<never>, picksFew: boolean): void {
  call.run([picksFew && !isKnown(call.piped) ? "head" : "tee"]);
}

/** Lets through what is piped in, as far as it meets `condition`. */
function narrow(condition: Condition, call: Call<never>): void {
  const listings = pipedListings(call);
  for (const { name, args } of listings ?? []) {
    call.run([name, ...args.slice(0, -1), ...findTest(condition), "-print"]);
  }
  if (listings) return;
  const pattern = linePattern(condition);
  if (pattern !== undefined) call.run(["grep", "-iE", "-e", pattern]);
  else passOn(call, condition.kind !== "not");
}

const OPERATORS =
  "EQ NE Like NotLike Match NotMatch In NotIn Contains NotContains GT GE LT LE Is Not";

function filterOf(call: Call): Condition {
  const { context } = call;
  const [subject = "", ...values] = call.values("Property");
  const block = blockOf(subject, context);
  if (block) {
    runOnEach(block, call.piped, { ...context, stdout: newStream("nowhere") });
    return conditionOf(block, context);
  }
  const operator = OPERATORS.split(" ").find((name) => call.has(name));
  const wanted: Value = [...values, ...call.values("Value")];
  if (!operator) return comparison(subject.toLowerCase(), "-eq", ["True"]);
  return isKnown(wanted)
    ? comparison(subject.toLowerCase(), `-${operator.toLowerCase()}`, wanted)
    : { kind: "unknown" };
}

/** Passes on the given properties of what is piped in. Names alone give away no value. */
function select(call: Call<"Property">): void {
  const names = call.values("Property");
  const isOnlyNames = names.length > 0 && names.every((name) => /^(name|key)$/i.test(name));
  if (isOnlyNames) call.run(["cut", "-d=", "-f1"]);
  else passOn(call, call.bound.has("First") || call.bound.has("Last"));
}

export const LISTING: readonly Cmdlet[] = [
  cmdlet({
    names: "get-childitem gci ls dir",
    parameters: `${FILTERS} Recurse|s Depth= Force Name File|af Directory|ad Hidden|ah|h ReadOnly|ar
      System|as FollowSymlink`,
    positional: ["Path", "Filter"],
    run(call) {
      printVariables(call);
      const levels = Number(call.values("Depth")[0]) + 1;
      const depth = levels ||
        (call.has("Recurse") || call.values("Depth").length > 0 ? Infinity : 1);
      const tests = [
        ...nameTests(call),
        ...call.has("File") ? ["-type", "f"] : [],
        ...call.has("Directory") ? ["-type", "d"] : [],
      ];
      for (const path of call.items.length > 0 ? call.paths : [literal(".")]) {
        call.run(finding(path, depth, tests, call));
      }
    },
  }),
  cmdlet({
    names: "[io.directory]::getfiles [io.directory]::enumeratefiles",
    parameters: `${FILTERS} Option=`,
    positional: ["Path", "Filter", "Option"],
    run(call) {
      const tests = [...nameTests(call), "-type", "f"];
      for (const path of call.paths) {
        call.run(finding(path, call.has("Option") ? Infinity : 1, tests, call));
      }
    },
  }),
  cmdlet({
    names: "get-item gi resolve-path rvpa convert-path cvpa [io.path]::getfullpath",
    parameters: `${PATH} Force Relative`,
    positional: ["Path"],
    run(call) {
      printVariables(call);
      for (const path of call.paths) {
        if (path.glob) call.run(["ls", "-d", path]);
        else call.print([pathOf(path, call.context.scope.folders[0]) ?? path.text]);
      }
    },
  }),
  cmdlet({
    names: "where-object where ?",
    parameters: `${OPERATORS} Property|FilterScript= Value=`,
    positional: ["Property"],
    run: (call) => narrow(filterOf(call), call),
  }),
  cmdlet({
    names: "select-object select",
    parameters: "Property= First= Last= Skip= Index= ExpandProperty= Unique Wait",
    positional: ["Property"],
    run(call) {
      const [expanded] = call.values("ExpandProperty");
      if (expanded) call.print(property(call.piped, expanded.toLowerCase(), call.context));
      else select(call);
    },
  }),
  cmdlet({
    names: "format-table ft format-list fl format-wide fw",
    parameters: "Property= AutoSize Wrap HideTableHeaders Force",
    positional: ["Property"],
    run: select,
  }),
  cmdlet({
    names: `sort-object sort group-object group get-unique gu out-string more convertto-json
      convertfrom-json convertto-csv convertfrom-csv convertfrom-stringdata`,
    run: (call) => call.run(["tee"]),
  }),
  cmdlet({ names: "measure-object measure get-member gm", run: (call) => call.run(["wc"]) }),
  cmdlet({
    names: "select-string sls",
    parameters: `Pattern= ${PATH} InputObject= SimpleMatch CaseSensitive Quiet List NotMatch
      AllMatches Raw NoEmphasis`,
    positional: ["Pattern", "Path"],
    run(call) {
      const options = [
        call.has("SimpleMatch") ? "-F" : "-E",
        ...call.has("CaseSensitive") ? [] : ["-i"],
        ...call.has("NotMatch") ? ["-v"] : [],
        ...call.has("Quiet") ? ["-q"] : [],
        ...call.words("Pattern").flatMap((pattern) => ["-e", pattern]),
      ];
      // Files that are piped in are searched, and not their names.
      const paths = !call.isPiped || pipedListings(call) || call.has("Path") ? call.paths : [];
      call.run(["grep", ...options, ...paths], { stdin: call.input("InputObject") });
    },
  }),
];
