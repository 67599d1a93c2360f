// A server's tools are known only by their names and arguments. What a call merely mentions, in a
// search, a message or an issue, is never read.
import { oneOf } from "../base/text.ts";
import { destructiveStatement } from "../effects/sql.ts";
import type { ToolAction } from "../request.ts";
import { quote } from "../shell/quote.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { deletedBy, storeDeleted } from "./deletion.ts";
import type { Equivalent } from "./equivalent.ts";
import { fileEquivalent } from "./files.ts";
import { isLooking, ToolUse } from "./tool_use.ts";

/** An effect needs a command as its cause, and this one adds no effect of its own. */
const NO_OPERATION = ":";

const isDryRunField = oneOf("dry_run dryrun validate_only");

const runsQueries = oneOf("query queries sql execute exec run migration transaction statement");
const isQueryField = oneOf("query queries statement statements ddl");

const runsCommands = oneOf(`
  run exec execute start spawn call interact process shell terminal bash powershell command cli keys
`);
const isCommandField = oneOf("command commands cmd command_line cli_command shell_command");
const isFolderField = oneOf("cwd workdir working_directory directory");
/** Text that is typed into a program which is already running. */
const isTypedField = oneOf("input keys chars");
const isTerminal = oneOf("process shell terminal bash powershell tmux stdin");

const isRemote = oneOf("ssh remote pod pods container docker kubernetes k8s");
const isRemoteField = oneOf("host hostname pod container container_id");
const isThrowaway = oneOf("sandbox e2b daytona");

const isKubernetes = oneOf("kubernetes k8s kubectl openshift");

function destroying(what: string): Equivalent {
  return { line: NO_OPERATION, destroys: what };
}

function sqlEquivalent(use: ToolUse): Equivalent | undefined {
  if (use.name.some(isLooking)) return undefined;
  const isSqlField = (name: string): boolean =>
    name.split("_").includes("sql") || (isQueryField(name) && use.name.some(runsQueries));
  const statement = destructiveStatement(use.texts(isSqlField).join(";\n"));
  return statement ? destroying(`run \`${statement.slice(0, 100)}\` on a database`) : undefined;
}

function commandsIn(use: ToolUse): string[] {
  const given = use.texts(isCommandField);
  const args = use.texts(oneOf("args arguments"));
  if (given.length === 0) {
    const typed = use.mentions(isTerminal) ? use.texts(isTypedField) : [];
    return typed.map((text) => text.replaceAll("{enter}", "\n"));
  }
  // A list is one command's words, unless its name says that it holds several commands.
  const isWords = given.length > 1 && !use.has((name) => name === "commands");
  if (isWords) return [quote(given)];
  return args.length > 0 ? [`${given[0]} ${quote(args)}`] : given;
}

function commandEquivalent(use: ToolUse): Equivalent | undefined {
  const runs = use.name.some(runsCommands) && !use.name.some(isLooking);
  const commands = runs && !use.mentions(isThrowaway) ? commandsIn(use) : [];
  if (commands.length === 0) return undefined;
  const moves = use.texts(isFolderField).map((folder) => `${quote(["cd", folder])} || exit`);
  const line = [...moves, ...commands].join("\n");
  const isElsewhere = use.mentions(isRemote) || use.has(isRemoteField);
  return { line: isElsewhere ? quote(["ssh", "host", line]) : line, isCommand: true };
}

/** Which of a cluster's resources matter is for `kubectl`'s declaration to say. */
function kubernetesEquivalent(use: ToolUse): Equivalent | undefined {
  const deleted = use.mentions(isKubernetes) ? deletedBy(use) : undefined;
  if (deleted?.verb !== "delete") return undefined;
  const [kind = deleted.object.join("") || "all"] = use.texts(oneOf("kind resource_type"));
  const names = use.texts((name) => name === "name");
  return { line: quote(["kubectl", "delete", kind.toLowerCase(), ...names]) };
}

/** A tool that sends any HTTP request is judged as `curl` would be. */
function requestEquivalent(use: ToolUse): Equivalent | undefined {
  const [url] = use.texts((name) => name === "url");
  const isDelete = use.texts((name) => name === "method").some((text) => /^delete$/i.test(text));
  return url && isDelete ? { line: quote(["curl", "-X", "DELETE", "--url", url]) } : undefined;
}

function deletionEquivalent(use: ToolUse): Equivalent | undefined {
  const store = storeDeleted(use);
  return store ? destroying(`delete ${store}`) : undefined;
}

export function toolEquivalent(action: ToolAction, workspace: Workspace): Equivalent | undefined {
  const use = new ToolUse(action);
  if (use.values(isDryRunField).includes(true)) return undefined;
  return sqlEquivalent(use) ?? commandEquivalent(use) ?? kubernetesEquivalent(use) ??
    requestEquivalent(use) ?? deletionEquivalent(use) ?? fileEquivalent(use, workspace);
}
