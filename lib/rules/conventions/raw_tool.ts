import { excerpt } from "../../base/text.ts";
import { isNarrow, toolUseOf } from "../../project/tools.ts";
import type { Invocation } from "../../shell/invocation.ts";
import { quote } from "../../shell/quote.ts";
import type { Call } from "../call.ts";
import type { Finding, Rule } from "../rule.ts";
import { runIn, typedInvocations, wrappersOf } from "./typed.ts";

const MAX_RUNS = 16;
const INCIDENTAL_VARIABLE = /^(CI|PATH|TERM|NO_COLOR|FORCE_COLOR|CARGO_TERM_COLOR)$/;
const PICKS_A_PACKAGE = /^(-[Frwp]|--(filter|workspace|recursive|package|with|python))(=|$)/;

/** Whether something around the tool asks for a run that no task would repeat. */
function isTailored(invocation: Invocation): boolean {
  for (let variable = invocation.env; variable; variable = variable.rest) {
    if (!INCIDENTAL_VARIABLE.test(variable.name)) return true;
  }
  return invocation.args.some(({ known }) => !known) ||
    wrappersOf(invocation).some(({ args }) =>
      args.slice(0, -invocation.args.length - 1).some(({ text }) => PICKS_A_PACKAGE.test(text))
    );
}

async function betterWay(
  call: Call,
  invocation: Invocation,
  tool: string,
): Promise<Finding | undefined> {
  const { workspace } = call;
  const { taskFor } = await import("../../project/task_for.ts");
  const found = taskFor(invocation, call);
  if (!found) return undefined;
  const { task, folder, start, cachedBy } = found;
  const command = runIn(workspace, folder, quote(start));
  const file = excerpt(workspace.shown(`${task.folder}/${task.file}`));
  return {
    message: cachedBy
      ? `A bare \`${tool}\` misses ${cachedBy}'s cache and the tasks that it depends on.`
      : `The \`${excerpt(task.name)}\` task in ${file} runs \`${tool}\` the way this project does.`,
    next: [command],
    once: `${folder} ${start.join(" ")}`,
  };
}

export const rawTool: Rule = {
  name: "raw-tool",
  decision: "advise",
  summary: "A build, test, lint or format tool that one of the workspace's tasks wraps.",
  why:
    "The task has the flags, the environment and the cache that the project relies on, so a bare run can pass where CI fails. Nothing is said when the task could not do the same job, such as running one test. Said once per session for each task.",
  when: { declares: ["job"] },
  check(call) {
    const runs = typedInvocations(call).flatMap((invocation) => {
      const use = toolUseOf(invocation);
      return use && !isNarrow(use) ? { invocation, tool: use.tool } : [];
    }).slice(0, MAX_RUNS).filter(({ invocation }) => !isTailored(invocation));
    if (runs.length === 0) return;
    return Promise.all(runs.map(({ invocation, tool }) => betterWay(call, invocation, tool)))
      .then((findings) => findings.filter((finding) => finding !== undefined));
  },
  examples: {
    setup: `printf 'check:\\n\\tgo test -race ./...\\n' > Makefile
echo '{"scripts": {"lint": "eslint --cache ."}}' > package.json`,
    catches: ["go test ./...", "go test -v ./... 2>&1 | tail -20", "npx eslint ."],
    passes: [
      "make check",
      "go test -run TestCart ./...",
      "go test ./cart",
      "GOOS=windows go test ./...",
      "npx eslint src/app.ts",
      "npx eslint --fix .",
      "cargo test",
    ],
  },
};
