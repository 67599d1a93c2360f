import assert from "node:assert/strict";
import { whenReady } from "../../lib/base/deferred.ts";
import { stepsOf } from "../../lib/tasks/mod.ts";
import type { Runner, TaskRequest } from "../../lib/tasks/request.ts";
import { Sandbox } from "../support/sandbox.ts";

export function project(files: Record<string, string>) {
  const box = Sandbox.bare();
  for (const [path, text] of Object.entries(files)) box.write(path, text);
  return box;
}

/** The steps for a line such as `clean OUT=x -- src`, as a new call would find them. */
export function steps(box: Sandbox, runner: Runner, line: string, more: Partial<TaskRequest> = {}) {
  const [own, args = []] = line.split(" -- ").map((part) => part.split(" ").filter(Boolean));
  const request = {
    runner,
    folder: box.repo,
    names: own.filter((word) => !word.includes("=")),
    variables: Object.fromEntries(
      own.filter((word) => word.includes("=")).map((w) => w.split("=")),
    ),
    args,
    ...more,
  };
  const workspace = box.workspace();
  return whenReady(() => stepsOf(workspace, request));
}

/** The commands, with `?` for what is unknown and `@` for the project's folder. */
export async function commands(...given: Parameters<typeof steps>) {
  return (await steps(...given)).map(({ command }) =>
    command.replaceAll("${MAGUS_UNKNOWN}", "?").replaceAll(given[0].repo, "@").trim()
  );
}

export async function assertCommands(
  box: Sandbox,
  runner: Runner,
  table: Record<string, string[]>,
) {
  for (const [line, expected] of Object.entries(table)) {
    assert.deepEqual(await commands(box, runner, line), expected, `${runner} ${line}`);
  }
}

export const json = JSON.stringify;
