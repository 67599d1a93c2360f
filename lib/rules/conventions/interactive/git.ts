import { ADD_OPTIONS, COMMIT_OPTIONS } from "../../../effects/git/saving.ts";
import { repositoryOf } from "../../../effects/git/pathspecs.ts";
import { gitCommand } from "../../../shell/git_command.ts";
import { exported, type Invocation } from "../../../shell/invocation.ts";
import { Options } from "../../../shell/options.ts";
import type { Sources } from "../../../shell/output.ts";
import { gitConfig } from "../../../workspace/git_config.ts";
import { commandOf, isUnfed, type Wait, without } from "./wait.ts";

const NO_EDITOR = /^(\S*\/)?(true|:|cat)$/;
const TAG_OPTIONS = "a|s|sign|annotate u|local-user= m|message= F|file= l|d|v|list|delete|verify";

/** Whether the line chooses an editor of its own, or the user's is one that returns at once. */
function hasEditor(git: Invocation, sources: Sources, variable: string, key: string): boolean {
  const { workspace } = sources;
  const onLine = [variable, "GIT_EDITOR", "VISUAL", "EDITOR"].some((name) =>
    exported(git, name)?.value
  );
  if (onLine || [key, "core.editor"].some((name) => gitCommand(git).config.has(name))) return true;
  const config = gitConfig(workspace, repositoryOf(git, sources));
  return NO_EDITOR.test(
    workspace.env(variable) ?? config.get(key) ?? workspace.env("GIT_EDITOR") ??
      config.get("core.editor") ?? workspace.env("VISUAL") ?? workspace.env("EDITOR") ?? "",
  );
}

function prefixed(setting: string, { name, args }: Invocation): string | undefined {
  const command = commandOf(name, ...args);
  return command && `${setting} ${command}`;
}

function commitEditor(git: Invocation, sources: Sources): Wait | undefined {
  const options = new Options(gitCommand(git).args, COMMIT_OPTIONS);
  if (options.has("no-edit", "dry-run", "short", "porcelain", "long")) return undefined;
  if (options.has("message", "file", "reuse-message", "fixup")) {
    return options.has("edit")
      ? { why: "opens an editor.", instead: without(git, /^(-e|--edit)$/) }
      : undefined;
  }
  const gitDir = repositoryOf(git, sources)?.gitDir;
  const hasDraft = options.has("amend", "reedit-message", "squash") ||
    sources.workspace.disk.exists(`${gitDir}/MERGE_MSG`);
  return hasDraft
    ? { why: "opens an editor on the message.", instead: prefixed("GIT_EDITOR=true", git) }
    : { why: "opens an editor for the message. Give one with `-m`." };
}

function editorWait(git: Invocation, sources: Sources): Wait | undefined {
  const { subcommand, args } = gitCommand(git);
  const has = (pattern: RegExp): boolean => args.some(({ text }) => pattern.test(text));
  if (subcommand === "commit") return commitEditor(git, sources);
  // cherry-pick, revert and a merge that starts afresh open no editor without a terminal.
  if (/^(rebase|merge)$/.test(subcommand) && has(/^--continue$/)) {
    return { why: "opens an editor on the message.", instead: prefixed("GIT_EDITOR=true", git) };
  }
  if (/^(merge|pull|revert|cherry-pick)$/.test(subcommand) && has(/^(-e|--edit)$/)) {
    return { why: "opens an editor on the message.", instead: without(git, /^(-e|--edit)$/) };
  }
  if (subcommand === "config" && has(/^(-e|--edit|edit)$/)) {
    return { why: "opens an editor. Set a value with `git config <key> <value>`." };
  }
  const tag = subcommand === "tag" ? new Options(args, TAG_OPTIONS) : undefined;
  if (!tag?.has("annotate", "local-user") || tag.has("message", "file", "verify")) return undefined;
  return {
    why: "opens an editor for the tag's message.",
    instead: tag.operands[0] && commandOf(git.name, ...git.args, "-m", tag.operands[0]),
  };
}

function rebaseWait(git: Invocation, sources: Sources): Wait | undefined {
  const options = new Options(gitCommand(git).args, "i|interactive edit-todo x|exec= s= X= onto=");
  if (!options.has("interactive", "edit-todo")) return undefined;
  if (hasEditor(git, sources, "GIT_SEQUENCE_EDITOR", "sequence.editor")) return undefined;
  return options.has("autosquash")
    ? { why: "opens an editor on its plan.", instead: prefixed("GIT_EDITOR=true", git) }
    : { why: "opens an editor on its plan. Set GIT_SEQUENCE_EDITOR to a command that edits it." };
}

function promptWait(git: Invocation): Wait | undefined {
  const { subcommand, args, globals } = gitCommand(git);
  if (!isUnfed(git)) return undefined;
  if (/^(merge|diff)tool$/.test(subcommand) && !args.some(({ text }) => text === "--tool-help")) {
    return { why: "opens a tool for a person.", instead: commandOf("git", ...globals, "diff") };
  }
  if (!/^(add|commit|checkout|restore|reset|stash|clean)$/.test(subcommand)) return undefined;
  if (subcommand === "stash" && /^(show|list)$/.test(args[0]?.text ?? "")) return undefined;
  const options = new Options(
    args,
    /^(add|clean)$/.test(subcommand) ? ADD_OPTIONS : COMMIT_OPTIONS,
  );
  if (!options.has("patch", "interactive")) return undefined;
  if (subcommand === "clean") {
    return { why: "asks about each file.", instead: commandOf("git", ...globals, "clean", "-n") };
  }
  const namesPaths = subcommand === "add" && options.operands.some(({ text }) => text !== ".");
  return {
    why: "asks about each hunk. Name whole files, or give `git apply` a patch of the hunks.",
    instead: namesPaths
      ? commandOf("git", ...globals, "add", "--", ...options.operands)
      : undefined,
  };
}

export function gitWait(git: Invocation, sources: Sources): Wait | undefined {
  const direct = gitCommand(git).subcommand === "rebase"
    ? rebaseWait(git, sources)
    : promptWait(git);
  if (direct) return direct;
  const wait = editorWait(git, sources);
  return wait && !hasEditor(git, sources, "GIT_EDITOR", "core.editor") ? wait : undefined;
}
