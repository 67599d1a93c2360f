import { findStop, isStop } from "../../activity/events.ts";
import { guardedWorkspaces } from "../../activity/workspaces.ts";
import { roughDuration } from "../../base/duration.ts";
import { InputError, messageOf } from "../../base/errors.ts";
import { excerpt, printable } from "../../base/text.ts";
import { addExceptions, entryText } from "../../harness/user_policy.ts";
import { layerFolder, portablePath } from "../../policy/locations.ts";
import { POLICY_FILE } from "../../policy/policy.ts";
import { recordEvent } from "../../record.ts";
import { grant, GRANT_MS, REF_PATTERN } from "../../state/grants.ts";
import { eventsBackwards, type TrailEvent } from "../../state/trail.ts";
import { isUsersToMake, remediesFor } from "../../stops/records.ts";
import { Workspace } from "../../workspace/workspace.ts";
import { misuse } from "../arguments.ts";
import type { Command } from "../command.ts";
import { print, table } from "../terminal.ts";

const STOPS_LISTED = 10;

/** Newest first, each ref once. */
function latestStops(workspace: Workspace): TrailEvent[] {
  const found = new Map<string, TrailEvent>();
  for (const event of eventsBackwards(workspace, '"ref":')) {
    const { ref } = event;
    if (isStop(event) && ref && !found.has(ref)) {
      found.set(ref, event);
    }
    if (found.size === STOPS_LISTED) break;
  }
  return [...found.values()];
}

function subjectOf({ kind, input, writes, truncated }: TrailEvent): string {
  if (kind === "command") return truncated ? `${input}…` : input;
  return writes?.map(({ how, path }) => `${how} ${path}`).join("\n") ?? `${kind} ${input}`;
}

function indented(text: string): string {
  return text.replace(/^/gm, "  ");
}

function list(here: Workspace): void {
  const rows = guardedWorkspaces(here)
    .flatMap(latestStops)
    .sort((a, b) => Date.parse(b.time) - Date.parse(a.time))
    .slice(0, STOPS_LISTED)
    .map((event) => [
      excerpt(event.ref!),
      `${roughDuration(Date.now() - Date.parse(event.time))} ago`,
      excerpt(portablePath(here, event.cwd), 40),
      excerpt(event.rule ?? "-"),
      excerpt(subjectOf(event)),
    ]);
  print(
    rows.length > 0
      ? table([["REF", "WHEN", "WHERE", "RULE", "INPUT"], ...rows])
      : "Nothing has been stopped.",
  );
}

function clearOnce(workspace: Workspace, ref: string, stop: TrailEvent): string {
  try {
    grant(workspace, ref);
  } catch (error) {
    throw new InputError(`The grant could not be stored: ${messageOf(error)}`);
  }
  const minutes = GRANT_MS / 60_000;
  return `Cleared for one call in ${stop.cwd}, within ${minutes} minutes:\n${
    indented(subjectOf(stop))
  }`;
}

function clearAlways(workspace: Workspace, ref: string, given: string | undefined): string {
  const reason = given ?? `Allowed on ${new Date().toISOString().slice(0, 10)}.`;
  const remedies = remediesFor(workspace, ref);
  if (remedies.length === 0) {
    throw new InputError(
      "No exception names this call narrowly: it depends on its input or on a variable, holds a " +
        `credential, or was stopped over a week ago. \`magus allow ${ref}\` clears it once.`,
    );
  }
  const foreign = remedies.find((remedy) => !isUsersToMake(remedy));
  if (foreign) {
    const { layer, exception } = foreign;
    const folder = layer === "workspace" ? workspace.root : layerFolder(workspace, "organisation");
    throw new InputError(
      `The ${layer} sets ${exception.rule}, so an exception of yours would not lift it. ` +
        `This one would, under "exceptions" in ${folder}/${POLICY_FILE}:\n` +
        indented(entryText({ ...exception, in: undefined, reason })),
    );
  }
  const exceptions = remedies.map(({ exception }) => ({ ...exception, reason }));
  const { file, isChanged } = addExceptions(workspace, exceptions);
  const entries = new Set(exceptions.map(entryText));
  return `${isChanged ? "Added to" : "Already in"} ${file}:\n${indented([...entries].join("\n"))}`;
}

const allow: Command = {
  name: "allow",
  summary: "Clear a stopped call by its ref, once or for good",
  operands: "[ref]",
  details:
    "A grant covers that command, or a write to those same paths, in that directory, for one tool call within ten minutes. The command may gain an ending that no rule stops, such as `2>&1 | tail`. This works from any folder, and is for a person to run: the guard denies it to an agent. With no ref, the latest stops are listed.",
  flags: [
    { name: "always", help: "Write the narrowest exception for it into your own magus.jsonc" },
    { name: "reason", value: "text", help: "With --always, the reason that the exception gives" },
  ],
  examples: ["magus allow"],
  run(args) {
    const [ref] = args.operands;
    const here = new Workspace(Deno.cwd());
    if (args.has("reason") && !args.has("always")) throw misuse(allow, "--reason needs --always");
    if (ref === undefined) {
      if (args.has("always")) throw misuse(allow, "--always needs a ref");
      list(here);
      return 0;
    }
    if (!REF_PATTERN.test(ref)) {
      throw misuse(
        allow,
        `"${excerpt(ref, 40)}" is not a ref, which is the 12 hex digits in a deny`,
      );
    }
    const { workspace, stop } = findStop(here, ref);
    const outcome = args.has("always")
      ? clearAlways(workspace, ref, args.value("reason"))
      : clearOnce(workspace, ref, stop);
    const { rule, input, cwd } = stop;
    recordEvent(workspace, { caller: {}, cwd }, {
      kind: "allow",
      decision: "observed",
      rule,
      input,
      ref,
    });
    print(printable(outcome));
    return 0;
  },
};

export const commands = [allow];
