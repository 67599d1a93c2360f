// Which of a line's programs a finding is about.

import { whenReady } from "../base/deferred.ts";
import type { Ruling } from "../judge.ts";
import type { Call } from "../rules/call.ts";
import { without } from "../rules/declared/without.ts";
import { findingsOf } from "../rules/findings.ts";
import type { Finding } from "../rules/rule.ts";
import type { Invocation } from "../shell/invocation.ts";

function outermost(invocation: Invocation): Invocation {
  return invocation.via ? outermost(invocation.via) : invocation;
}

/** What a ruling's rule still finds once the line's programs up to `last` are taken out. */
export async function findingsAfter(
  last: Invocation,
  { origin }: Ruling,
): Promise<readonly Finding[]> {
  const isEarlier = (by: Invocation | undefined): boolean =>
    by !== undefined && outermost(by).index <= last.index;
  return findingsOf(origin.rule, await whenReady(() => without(origin.call, isEarlier)));
}

/** The first of the line's own programs of which `holds` is true. It stays true of the later ones. */
export async function firstProgram(
  { line }: Call,
  holds: (program: Invocation) => Promise<boolean>,
): Promise<Invocation | undefined> {
  const programs = line.invocations.filter(({ via }) => !via);
  let [low, high] = [0, programs.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (await holds(programs[middle]!)) high = middle;
    else low = middle + 1;
  }
  return programs[low];
}
