// What a stopped call is known by. Only a call that is stopped loads this.

import { sha256 } from "../base/sha256.ts";
import type { Judgement, Ruling } from "../judge.ts";
import type { Call } from "../rules/call.ts";
import { textsOf } from "../shell/word.ts";
import { REF_LENGTH } from "../state/grants.ts";
import { stops } from "../verdict.ts";
import { findingsAfter, firstProgram } from "./cause.ts";
import { recordStop } from "./records.ts";
import { remediesOf } from "./remedies.ts";

/** A command as far as its last stopped program. What follows that, such as `| tail`, is free. */
async function stoppedPart(call: Call, rulings: readonly Ruling[]): Promise<unknown> {
  const last = await firstProgram(call, async (program) => {
    for (const ruling of rulings) {
      const findings = await findingsAfter(program, ruling);
      if (findings.some(({ weight }) => weight !== "notice")) return false;
    }
    return true;
  });
  const { source, invocations } = call.line;
  if (!last?.span) return source;
  // A here-document, or the words of a function's call, may stand later in the text.
  const programs = invocations.filter((each) => !each.via && each.index <= last.index)
    .map(({ name, args, stdin, redirects }) => [
      textsOf([name, ...args, ...redirects.map(({ target }) => target)]),
      "word" in stdin ? stdin.word.text : "",
    ]);
  return [source.slice(0, last.span.end).replace(/\s2>&1$/, "").trimEnd(), programs];
}

/** A digest, so that it holds none of the call's text, which may have a credential in it. */
async function refOf(call: Call, rulings: readonly Ruling[]): Promise<string> {
  const { request: { action }, workspace } = call;
  const subject = action.kind === "command" ? await stoppedPart(call, rulings) : action;
  const rules = [...new Set(rulings.map(({ rule }) => rule))].sort();
  const what = action.kind === "write" ? action.writes : subject;
  return (await sha256(JSON.stringify([workspace.cwd, rules, what]))).slice(0, REF_LENGTH);
}

/** The ref of a stopped call, under which `magus allow` will find it. */
export async function noteStop({ call, rulings }: Judgement): Promise<string> {
  const stopping = rulings.filter(({ decision }) => stops(decision));
  const ref = await refOf(call, stopping);
  recordStop(call.workspace, ref, await remediesOf(stopping));
  return ref;
}
