import { dirname } from "@std/path";
import { attempt, InputError, messageOf } from "../../base/errors.ts";
import { childOf } from "../../base/paths.ts";
import { remember } from "../../base/memo.ts";
import { counted, excerpt, firstNames } from "../../base/text.ts";
import { copyOwner } from "../../harness/files.ts";
import { userPolicyPath } from "../../harness/user_policy.ts";
import { loadPolicies } from "../../rules/policies.ts";
import { POLICY_FILE } from "../../policy/policy.ts";
import { TEMPLATE, USER_TEMPLATE } from "../../policy/template.ts";
import { type Survey, survey } from "../../project/survey.ts";
import { Workspace } from "../../workspace/workspace.ts";
import { type Command, outputFlag } from "../command.ts";
import { paint, print, printJson, table } from "../terminal.ts";

const MAX_ROWS = 15;

function section(title: string, rows: readonly string[][]): string {
  const shown = rows.slice(0, MAX_ROWS).map((row) => row.map((cell) => excerpt(cell, 160)));
  const more = rows.length > MAX_ROWS ? `\nand ${rows.length - MAX_ROWS} more` : "";
  return `${paint("bold", title)}\n${((table(shown) || "none found") + more).replace(/^/gm, "  ")}`;
}

function surveyText({ tasks, package_managers, generated }: Survey): string {
  const wrapping = tasks.filter(({ wraps }) => wraps.length > 0);
  const others = tasks.filter(({ wraps }) => wraps.length === 0).map(({ run }) => run);
  const byCommand = new Map<string, string[]>();
  for (const { path, run = "no command known" } of generated) {
    remember(byCommand, run, () => []).push(path);
  }
  const taskRows = wrapping.map(({ run, wraps }) => [run, `runs ${wraps.join(", ")}`]);
  if (others.length > 0) {
    const noun = wrapping.length > 0 ? "other" : "task";
    taskRows.push([counted(others.length, noun), firstNames(others)]);
  }
  return [
    section("Tasks", taskRows),
    section("Package managers", package_managers.map(({ name, file }) => [name, file])),
    section("Generated files", [...byCommand].map(([run, paths]) => [run, firstNames(paths)])),
  ].join("\n\n");
}

/** Whether the file is new. One that is there, even as a broken link, is never touched. */
function create(path: string, template: string): boolean {
  try {
    Deno.mkdirSync(dirname(path), { recursive: true });
    Deno.writeTextFileSync(path, template, { createNew: true });
    copyOwner(dirname(path), path);
    return true;
  } catch (error) {
    if (error instanceof Deno.errors.AlreadyExists && attempt(() => Deno.lstatSync(path))) {
      return false;
    }
    throw new InputError(`${POLICY_FILE} could not be written: ${messageOf(error)}`);
  }
}

export const commands: Command[] = [{
  name: "init",
  summary: "Show what magus finds in this workspace, and write a starter magus.jsonc",
  details:
    "The tasks, package managers and generated files are read afresh whenever they change, so none of them goes into the file. An existing magus.jsonc is never overwritten.",
  flags: [
    { name: "user", help: "Write your own policy, which holds in every workspace" },
    outputFlag("text", "json"),
  ],
  async run(args) {
    const workspace = new Workspace(Deno.cwd(), { lasting: true });
    const isUsers = args.has("user");
    const found = isUsers
      ? undefined
      : await survey(workspace, (await loadPolicies(workspace)).inForce[0]!);
    const path = isUsers ? userPolicyPath(workspace) : childOf(workspace.root, POLICY_FILE);
    const created = create(path, isUsers ? USER_TEMPLATE : TEMPLATE);
    const file = excerpt(workspace.shown(path), 200);
    const outcome = created ? `Wrote ${file}.` : `${file} is there already, and is left as it is.`;
    if (args.value("output") === "json") printJson({ schema_version: 1, path, created, ...found });
    else if (!found) print(outcome);
    else {print(
        `${surveyText(found)}\n\n${outcome} To guard an agent, run \`magus agent harness apply\`.`,
      );}
    return 0;
  },
}];
