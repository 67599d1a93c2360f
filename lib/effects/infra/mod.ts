import { basename } from "@std/path";
import { words } from "../../base/text.ts";
import { scriptCall } from "../../shell/inline/interpreters.ts";
import type { Invocation } from "../../shell/invocation.ts";
import { Options } from "../../shell/options.ts";
import type { Sources } from "../../shell/output.ts";
import { standalone } from "../../shell/quote.ts";
import { HOLES, literal, textsOf, type Word } from "../../shell/word.ts";
import { downloadOf } from "../downloads.ts";
import type { Change, Destroy, Effect } from "../effect.ts";
import { databaseDestruction } from "./databases.ts";
import { toolOf } from "./tools/mod.ts";
import type { Tool } from "./tools/tool.ts";

const DISK_DEVICE = /^\/dev\/([shv]d[a-z]|xvd|nvme|mmcblk|r?disk|md\d|dm-|mapper\/|vg|zvol)/;
const SEARCH_INDEX = /^(\w+:\/\/)?[^/]*(:9200|elastic|opensearch)[^/]*\/[^/]+\/?$/;

/** A framework's command is a script that an interpreter is handed, as in `php artisan`. */
function toolCall(by: Invocation): [string, readonly Word[]] {
  const { program, args } = by;
  const [script, ...rest] = /^(python[\d.]*|php|ruby)$/.test(program) ? scriptCall(by) : [];
  if (script) return [basename(script.text), rest];
  const family = /^(mkfs|newfs)[._]/.exec(program)?.[1];
  return [family && !toolOf(program) ? family : program, args];
}

/** The tool's options, and its operands as one text for each way to read them. */
function readCall(args: readonly Word[], tool: Tool): [Options, string[]] {
  const spec = `version= ${tool.options ?? ""}`;
  const style = { exact: true, singleDash: tool.singleDash };
  const options = new Options(args, spec, style);
  // No table lists every global option, so the verb may follow the value of one that is not listed.
  const fromVerb = new Options(args, `${spec} *=`, { ...style, leading: true }).operands;
  const readings = [options, new Options(fromVerb, spec, style)].map(({ operands }) =>
    textsOf(operands).join(" ").slice(0, 1000).replace(HOLES, "…")
  );
  return [options, readings];
}

function isDryRun(options: Options): boolean {
  const isOff = /^(none|false)$/.test(options.value("dry-run")?.text ?? "");
  // With a value, `--version` picks the version to act on.
  const printsVersion = options.has("version") && !options.value("version");
  return printsVersion || options.has("h", "help", "dryrun") ||
    (options.has("dry-run") && !isOff) ||
    options.operands[0]?.text === "help";
}

function toolDestruction(by: Invocation, { workspace }: Sources): Destroy | undefined {
  const [name, args] = toolCall(by);
  const tool = toolOf(name);
  if (!tool) return undefined;
  const [options, readings] = readCall(args, tool);
  const isGiven = (names: string): boolean =>
    words(names).some((name) => options.has(name) && options.value(name)?.text !== "false");
  const use = tool.uses.find(({ verbs, needs, unless }) =>
    readings.some((text) => verbs.test(text)) && (!needs || isGiven(needs)) &&
    !(unless && isGiven(unless))
  );
  if (!use || isDryRun(options)) return undefined;
  const operands = readings.find((text) => use.verbs.test(text));
  const previewArgs = use.preview === "-nv"
    ? [args[0]!, literal("-nv"), ...args.slice(1)]
    : [...args, literal(use.preview ?? "")];
  const preview = /^(terraform|tofu)$/.test(name) && use.what.startsWith("live")
    ? standalone({
      ...by,
      args: [
        ...args.filter(({ text }) => text.startsWith("-chdir=")),
        literal("plan"),
        literal("-destroy"),
      ],
    }, workspace.cwd)
    : use.preview && name !== "zpool" && options.dashes === undefined
    ? standalone({ ...by, args: previewArgs }, workspace.cwd)
    : undefined;
  return {
    kind: "destroy",
    by,
    what: `destroy ${use.what} (\`${`${name} ${operands}`.trim().slice(0, 100)}\`)`,
    preview,
  };
}

function requestDestruction(by: Invocation): string | undefined {
  const download = downloadOf(by);
  const method = download?.options.value("request") ??
    (by.program === "gh" ? new Options(by.args, "X|method=").value("method") : undefined);
  if (method?.text.toUpperCase() !== "DELETE") return undefined;
  if (download?.urls.some(({ text }) => SEARCH_INDEX.test(text))) return "delete a search index";
  return by.args.some(({ text }) => /(^\/?|api\.github\.com\/)repos\/[^/]+\/[^/]+\/?$/.test(text))
    ? "delete a hosted repository"
    : undefined;
}

/** What an invocation destroys outside the file system. */
export function infrastructureEffects(by: Invocation, sources: Sources): Effect[] {
  const what = databaseDestruction(by, sources) ?? requestDestruction(by);
  const effect: Destroy | undefined = what
    ? { kind: "destroy", by, what }
    : toolDestruction(by, sources);
  return effect ? [effect] : [];
}

/** A write straight onto a disk, which takes the file system on it. */
export function deviceDestruction(
  { by, how, target: { path, shown } }: Change,
): Destroy | undefined {
  const isWrite = by && how !== "mode" && how !== "delete" && how !== "move" &&
    (DISK_DEVICE.test(shown) || DISK_DEVICE.test(path ?? ""));
  return isWrite ? { kind: "destroy", by, what: `write over the disk ${shown}` } : undefined;
}
