import { tableOf } from "../../base/text.ts";
import type { Reading } from "../context.ts";
import { isEveryday } from "../everyday.ts";
import { interpreterLaunches, isInterpreter } from "../inline/interpreters.ts";
import type { Invocation } from "../invocation.ts";
import { findLaunches } from "./find.ts";
import { gitLaunches } from "./git.ts";
import type { Launch, Launcher } from "./launcher.ts";
import { scriptLaunches, shellLaunches } from "./shells.ts";
import { wrapperLaunches } from "./wrapper.ts";
import { fdLaunches, parallelLaunches, xargsLaunches } from "./xargs.ts";

const launcherOf = tableOf<Launcher>(() => ({
  "sh bash dash ash zsh ksh mksh fish csh tcsh": shellLaunches,
  find: findLaunches,
  "fd fdfind": fdLaunches,
  xargs: xargsLaunches,
  parallel: parallelLaunches,
  git: gitLaunches,
  "awk gawk mawk": ({ args }) =>
    args.flatMap(({ text }) => [...text.matchAll(/\bsystem\("([^"\\]*)"\)/g)])
      .map(([, script = ""]) => ({ script, foreign: true, translated: true })),
}));

/** What a program runs in turn. */
export function launchesOf(invocation: Invocation, reading: Reading): Launch[] {
  const launcher = launcherOf(invocation.program);
  if (launcher) return launcher(invocation, reading);
  const wrapped = isEveryday(invocation.program) ? [] : wrapperLaunches(invocation, reading);
  if (wrapped.length > 0) return wrapped;
  if (isInterpreter(invocation.program)) return interpreterLaunches(invocation, reading);
  return invocation.name.text.includes("/") ? scriptLaunches(invocation, reading) : [];
}
