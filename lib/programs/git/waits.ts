// When git opens an editor, or asks a person.
import { exported, type Invocation } from "../../shell/invocation.ts";
import type { Sources } from "../../shell/output.ts";
import type { Run } from "../../shell/program.ts";
import { gitConfig } from "../../git/config.ts";
import { commandOf, isUnfed, type Wait, without } from "../waiting.ts";
import { gitCommand } from "./command.ts";
import { repositoryOf } from "./pathspecs.ts";

const RETURNS_AT_ONCE = /^(\S*\/)?(true|:|cat)$/;
const ON_MESSAGE = "opens an editor on the message.";

/** Whether the line chooses an editor of its own, or the user's is one that returns at once. */
function hasEditor(git: Invocation, sources: Sources, variable: string, key: string): boolean {
  const { workspace } = sources;
  const onLine = [variable, "GIT_EDITOR", "VISUAL", "EDITOR"].some((name) =>
    exported(git, name)?.value
  );
  if (onLine || [key, "core.editor"].some((name) => gitCommand(git).config.has(name))) return true;
  const config = gitConfig(workspace, repositoryOf(git, sources));
  return RETURNS_AT_ONCE.test(
    workspace.env(variable) ?? config.get(key) ?? workspace.env("GIT_EDITOR") ??
      config.get("core.editor") ?? workspace.env("VISUAL") ?? workspace.env("EDITOR") ?? "",
  );
}

function inEditor(
  why: string,
  instead: string | undefined,
  { invocation }: Run<never>,
  sources: Sources,
): Wait | undefined {
  if (hasEditor(invocation, sources, "GIT_EDITOR", "core.editor")) return undefined;
  return { why, instead, despitePipe: true };
}

function atPrompt(
  why: string,
  instead: string | undefined,
  { invocation }: Run<never>,
): Wait | undefined {
  return isUnfed(invocation) ? { why, instead, despitePipe: true } : undefined;
}

/** The same command, taking the message or the plan as it stands. */
function unedited({ invocation: { name, args } }: Run<never>): string | undefined {
  const command = commandOf(name, ...args);
  return command && `GIT_EDITOR=true ${command}`;
}

/** Another subcommand, in the same repository. */
function gitWith(
  { invocation }: Run<never>,
  ...parts: Parameters<typeof commandOf>
): string | undefined {
  return commandOf("git", ...gitCommand(invocation).globals, ...parts);
}

const ABOUT_HUNKS =
  "asks about each hunk. Name whole files, or give `git apply` a patch of the hunks.";

export function hunkWait(run: Run<"patch">): Wait | undefined {
  return run.options.has("patch") ? atPrompt(ABOUT_HUNKS, undefined, run) : undefined;
}

export function addWait(run: Run<"patch" | "interactive">): Wait | undefined {
  const { options, options: { operands } } = run;
  if (!options.has("patch", "interactive")) return undefined;
  const namesPaths = operands.some(({ text }) => text !== ".");
  return atPrompt(
    ABOUT_HUNKS,
    namesPaths ? gitWith(run, "add", "--", ...operands) : undefined,
    run,
  );
}

export function cleanWait(run: Run<"interactive">): Wait | undefined {
  if (!run.options.has("interactive")) return undefined;
  return atPrompt("asks about each file.", gitWith(run, "clean", "-n"), run);
}

export function toolWait(run: Run<"tool-help">): Wait | undefined {
  if (run.options.has("tool-help")) return undefined;
  return atPrompt("opens a tool for a person.", gitWith(run, "diff"), run);
}

type MessageOption = "message" | "file" | "reuse-message" | "fixup" | "edit" | "no-edit";
type DraftOption = "amend" | "reedit-message" | "squash";

export function commitWait(
  run: Run<MessageOption | DraftOption | "patch" | "interactive">,
  sources: Sources,
): Wait | undefined {
  const { invocation, options } = run;
  if (options.has("patch", "interactive")) return atPrompt(ABOUT_HUNKS, undefined, run);
  if (options.has("no-edit")) return undefined;
  if (options.has("message", "file", "reuse-message", "fixup")) {
    if (!options.has("edit")) return undefined;
    return inEditor("opens an editor.", without(run, "-e --edit"), run, sources);
  }
  const hasDraft = options.has("amend", "reedit-message", "squash") ||
    sources.workspace.disk.exists(`${repositoryOf(invocation, sources)?.gitDir}/MERGE_MSG`);
  return hasDraft
    ? inEditor(ON_MESSAGE, unedited(run), run, sources)
    : inEditor("opens an editor for the message. Give one with `-m`.", undefined, run, sources);
}

/** With no terminal, only `merge --continue` opens an editor that it is not asked for. */
export function mergeWait(run: Run<"continue" | "edit">, sources: Sources): Wait | undefined {
  if (run.subcommand === "merge" && run.options.has("continue")) {
    return inEditor(ON_MESSAGE, unedited(run), run, sources);
  }
  if (!run.options.has("edit")) return undefined;
  return inEditor(ON_MESSAGE, without(run, "-e --edit"), run, sources);
}

export function rebaseWait(
  run: Run<"continue" | "interactive" | "edit-todo" | "autosquash">,
  sources: Sources,
): Wait | undefined {
  const { invocation, options } = run;
  if (options.has("continue")) return inEditor(ON_MESSAGE, unedited(run), run, sources);
  if (!options.has("interactive", "edit-todo")) return undefined;
  if (hasEditor(invocation, sources, "GIT_SEQUENCE_EDITOR", "sequence.editor")) return undefined;
  const why = "opens an editor on its plan.";
  return options.has("autosquash")
    ? { why, instead: unedited(run), despitePipe: true }
    : { why: `${why} Set GIT_SEQUENCE_EDITOR to a command that edits it.`, despitePipe: true };
}

export function tagWait(
  run: Run<"annotate" | "sign" | "local-user" | "message" | "file" | "verify" | "list" | "delete">,
  sources: Sources,
): Wait | undefined {
  const { invocation, options, options: { operands: [name] } } = run;
  if (!options.has("annotate", "sign", "local-user")) return undefined;
  if (options.has("message", "file", "verify", "list", "delete")) return undefined;
  const instead = name && commandOf(invocation.name, ...invocation.args, "-m", name);
  return inEditor("opens an editor for the tag's message.", instead, run, sources);
}

export function configWait(run: Run<"edit">, sources: Sources): Wait | undefined {
  if (!run.options.has("edit") && run.options.operands[0]?.text !== "edit") return undefined;
  return inEditor(
    "opens an editor. Set a value with `git config <key> <value>`.",
    undefined,
    run,
    sources,
  );
}
