import { resolve } from "node:path";
import type { Driver } from "./driver.ts";
import { patch, type Script, type Step, type ToolCall } from "./script.ts";

/** One agent's script in a host's own terms, as plain data for the mock. */
export interface Plan {
  /** Ends the agent's prompt, which is how the mock tells the agents' requests apart. */
  tag: string;
  turns: Turn[];
  finish?: ToolCall;
}

export interface Turn {
  calls: ToolCall[];
  subagents: Plan[];
}

export const TAG_PATTERN = /\(script main[\d_]*\)/;

export function usesPatches(script: Script): boolean {
  return script.some((step) =>
    step.kind === "patch" ||
    step.kind === "spawn" && step.subagents.some((subagent) => usesPatches(subagent.script))
  );
}

export function planScript(mainScript: Script, driver: Driver, repo: string): Plan {
  // No host offers the patch tool together with the write and edit tools.
  const patchesOnly = !driver.tools.write || usesPatches(mainScript);

  function planAgent(script: Script, name: string, finish?: ToolCall): Plan {
    const turns = script.map((step, index) => planTurn(step, `${name}_${index}`));
    return { tag: `(script ${name})`, turns, finish };
  }

  function planTurn(step: Step, turnName: string): Turn {
    if (step.kind !== "spawn") return { calls: [toolCall(step)], subagents: [] };
    if (!driver.tools.spawn) throw new Error(`${driver.name} has no spawn tool`);
    const turn: Turn = { calls: [], subagents: [] };
    for (const [index, { prompt, script }] of step.subagents.entries()) {
      const name = `${turnName}_${index}`;
      const subagent = planAgent(script, name, driver.subagentFinish);
      turn.calls.push(driver.tools.spawn(`${prompt}\n\n${subagent.tag}`, name));
      turn.subagents.push(subagent);
    }
    return turn;
  }

  function toolCall(step: Exclude<Step, { kind: "spawn" }>): ToolCall {
    if (step.kind === "call") return step.call;
    if ("path" in step) step = { ...step, path: resolve(repo, step.path) };
    if (patchesOnly && step.kind === "write") {
      step = patch(`*** Add File: ${step.path}`, ...marked("+", step.content));
    } else if (patchesOnly && step.kind === "edit") {
      step = patch(
        `*** Update File: ${step.path}`,
        "@@",
        ...marked("-", step.from),
        ...marked("+", step.to),
      );
    }
    const tool = driver.tools[step.kind] as ((step: Step) => ToolCall) | undefined;
    if (!tool) throw new Error(`${driver.name} has no ${step.kind} tool`);
    return tool(step);
  }

  return planAgent(mainScript, "main", driver.finish);
}

function marked(sign: string, text: string): string[] {
  return text.replace(/\n$/, "").split("\n").map((line) => sign + line);
}
