import { basename } from "@std/path";
import { words } from "../../base/text.ts";
import type { Invocation } from "../../shell/invocation.ts";
import { Options } from "../../shell/options.ts";
import type { Sources } from "../../shell/output.ts";
import { standalone } from "../../shell/quote.ts";
import { HOLES, literal, textsOf, type Word } from "../../shell/word.ts";
import { downloadOf } from "../downloads.ts";
import type { Change, Destroy, Effect } from "../effect.ts";
import { databaseDestruction } from "./databases.ts";
import { toolOf } from "./tools.ts";

const DISK_DEVICE = /^\/dev\/([shv]d[a-z]|xvd|nvme|mmcblk|r?disk|md\d|dm-|mapper\/|vg|zvol)/;
const SEARCH_INDEX = /^(\w+:\/\/)?[^/]*(:9200|elastic|opensearch)[^/]*\/[^/]+\/?$/;

/** A framework's command is a script that an interpreter is handed, as in `php artisan`. */
function toolCall({ program, args }: Invocation): [string, readonly Word[]] {
  if (/^(python[\d.]*|php|ruby)$/.test(program) && args[0]) {
    return [basename(args[0].text), args.slice(1)];
  }
  return [/^(mkfs|newfs)[._]/.exec(program)?.[1] ?? program, args];
}

function isDryRun(options: Options): boolean {
  const isOff = /^(none|false)$/.test(options.value("dry-run")?.text ?? "");
  return options.has("h", "help", "version", "dryrun") || (options.has("dry-run") && !isOff) ||
    options.operands[0]?.text === "help";
}

function toolDestruction(by: Invocation, { workspace }: Sources): Destroy | undefined {
  const [name, args] = toolCall(by);
  const tool = toolOf(name);
  if (!tool) return undefined;
  const options = new Options(args, tool.options ?? "", {
    exact: true,
    singleDash: tool.singleDash,
  });
  const operands = textsOf(options.operands).join(" ").slice(0, 1000).replace(HOLES, "…");
  const isGiven = (names: string): boolean =>
    words(names).some((name) => options.has(name) && options.value(name)?.text !== "false");
  const use = tool.uses.find(({ verbs, needs, unless }) =>
    verbs.test(operands) && (!needs || isGiven(needs)) && !(unless && isGiven(unless))
  );
  if (!use || isDryRun(options)) return undefined;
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
