import { roughDuration } from "../../base/duration.ts";
import { InputError, messageOf } from "../../base/errors.ts";
import { excerpt, printable } from "../../base/text.ts";
import { recordEvent } from "../../record.ts";
import { grant, GRANT_MS, REF_PATTERN } from "../../state/grants.ts";
import { eventsBackwards, type TrailEvent } from "../../state/trail.ts";
import { Workspace } from "../../workspace/workspace.ts";
import { misuse } from "../arguments.ts";
import type { Command } from "../command.ts";
import { print, table } from "../terminal.ts";

const DENIES_LISTED = 10;

/** Newest first, each ref once. */
function denies(workspace: Workspace, mentioning: string, limit: number): TrailEvent[] {
  const found = new Map<string, TrailEvent>();
  for (const event of eventsBackwards(workspace, mentioning)) {
    if (event.decision === "deny" && event.ref && !found.has(event.ref)) {
      found.set(event.ref, event);
    }
    if (found.size === limit) break;
  }
  return [...found.values()];
}

function subjectOf({ kind, input, writes, truncated }: TrailEvent): string {
  if (kind === "command") return truncated ? `${input}…` : input;
  return writes?.map(({ how, path }) => `${how} ${path}`).join("\n") ?? `${kind} ${input}`;
}

function list(workspace: Workspace): void {
  const rows = denies(workspace, '"ref":', DENIES_LISTED).map((event) => [
    excerpt(event.ref!),
    `${roughDuration(Date.now() - Date.parse(event.time))} ago`,
    excerpt(event.rule ?? "-"),
    excerpt(subjectOf(event)),
  ]);
  print(
    rows.length > 0
      ? table([["REF", "WHEN", "RULE", "INPUT"], ...rows])
      : "Nothing has been denied here.",
  );
}

function clear(workspace: Workspace, ref: string): void {
  const [denied] = denies(workspace, `"ref":"${ref}"`, 1);
  if (!denied) {
    throw new InputError(
      `No denied call here has the ref ${ref}. Run this in the repository where it was denied; \`magus allow\` lists the latest.`,
    );
  }
  try {
    grant(workspace, ref);
  } catch (error) {
    throw new InputError(`The grant could not be stored: ${messageOf(error)}`);
  }
  const { rule, input, cwd } = denied;
  recordEvent(workspace, { caller: {}, cwd }, {
    kind: "allow",
    decision: "observed",
    rule,
    input,
    ref,
  });
  print(printable(
    `Cleared for one call in ${cwd}, within ${GRANT_MS / 60_000} minutes:\n${
      subjectOf(denied).replace(/^/gm, "  ")
    }`,
  ));
}

const allow: Command = {
  name: "allow",
  summary: "Clear one denied call, by the ref in its message",
  operands: "[ref]",
  details:
    "The grant covers that exact command, or a write to those same paths, in that directory, for one tool call within ten minutes. It is for a person to run: the guard denies it to an agent. With no ref, the latest denies are listed.",
  flags: [],
  examples: ["magus allow"],
  run({ operands: [ref] }) {
    if (ref !== undefined && !REF_PATTERN.test(ref)) {
      throw misuse(
        allow,
        `"${excerpt(ref, 40)}" is not a ref, which is the 12 hex digits in a deny`,
      );
    }
    const workspace = new Workspace(Deno.cwd());
    if (ref === undefined) list(workspace);
    else clear(workspace, ref);
    return 0;
  },
};

export const commands = [allow];
