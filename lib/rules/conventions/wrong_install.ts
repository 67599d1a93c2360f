import { basename } from "@std/path";
import { childOf, isWithin } from "../../base/paths.ts";
import { excerpt } from "../../base/text.ts";
import { programOf } from "../../programs/declaration.ts";
import { type Install, installOf } from "../../programs/installs.ts";
import { type Choice, managerChoice } from "../../project/package_managers.ts";
import { translated } from "../../project/translate_install.ts";
import { exported, type Invocation } from "../../shell/invocation.ts";
import { pathOf } from "../../shell/output.ts";
import { quote } from "../../shell/quote.ts";
import type { Call } from "../call.ts";
import type { Finding } from "../rule.ts";
import { type Edit, edited, runIn, typedInvocations, wordsSpan } from "./typed.ts";

/** What pip is used for before a project's own manager can run. */
const BOOTSTRAP = /^(pip|pipx|uv|poetry|setuptools|wheel|virtualenv)([^\w.]|$)/i;

/** Each is weighed against the rest of the line, which must not take quadratic time. */
const MAX_INSTALLS = 32;

interface Mismatch {
  readonly invocation: Invocation;
  readonly install: Install;
  readonly choice: Choice;
}

/** `python -m pip` is one command to the caller. */
function asTyped(invocation: Invocation): Invocation {
  return invocation.via && programOf(invocation.via).interprets ? invocation.via : invocation;
}

/** Whether pip is aimed at an environment that is not the project's. */
function isForAnotherPython(call: Call, pip: Invocation, { folder }: Choice): boolean {
  const { name, cwd, via } = asTyped(pip);
  const activations = call.invocationsOf("source", ".").filter(({ index }) => index < pip.index);
  const paths = [
    ...name.text.includes("/") ? [pathOf(name, cwd)] : [],
    ...activations.flatMap(({ args: [file], cwd }) =>
      file?.text.endsWith("activate") ? [pathOf(file, cwd)] : []
    ),
  ];
  return paths.some((path) => path === undefined || !isWithin(path, folder)) ||
    exported(pip, "VIRTUAL_ENV") !== undefined ||
    call.line.invocations.some((other) => programOf(other).switchesPython) ||
    // Run by another manager, or as another user, it is not this shell's pip.
    via !== undefined && Boolean(programOf(via).installs ?? programOf(via).switchesUser);
}

/** Whether the line itself starts a new project, or takes the lock file away to change manager. */
function startsAfresh(call: Call, { invocation, choice }: Mismatch): boolean {
  const lock = childOf(choice.folder, choice.evidence);
  return call.invocationsOf(invocation.program)
    .some(({ args }) => /^(init|create|import)$/.test(args[0]?.text ?? "")) ||
    call.effectsOf("change").some(({ how, target: { path = "" } }) =>
      path === lock && /delete|move|git/.test(how) ||
      basename(path) === "package.json" && !call.workspace.disk.exists(path)
    );
}

function mismatchOf(call: Call, invocation: Invocation): Mismatch | undefined {
  const { workspace } = call;
  const install = installOf(invocation);
  if (!install || !workspace.disk.isFolder(install.folder)) return undefined;
  const folder = workspace.disk.real(install.folder);
  const choice = managerChoice(workspace, folder, install.ecosystem);
  if (!choice || choice.managers.some((manager) => manager === install.manager)) return undefined;
  return { invocation, install: { ...install, folder }, choice };
}

function isExcused(call: Call, mismatch: Mismatch): boolean {
  const { invocation, install: { manager, packages }, choice } = mismatch;
  const bootstraps = packages.length > 0 && packages.every(({ text }) => BOOTSTRAP.test(text));
  return startsAfresh(call, mismatch) ||
    manager === "pip" && (bootstraps || isForAnotherPython(call, invocation, choice));
}

/** The whole line put right, or failing that its first install alone. */
function corrected(call: Call, mismatches: readonly Mismatch[]): string | undefined {
  const { workspace, line } = call;
  const commands = mismatches.map(({ invocation, install, choice }) => {
    const isKnown = invocation.args.every(({ known }) => known);
    const argv = isKnown ? translated(workspace, install, choice) : undefined;
    return argv && quote(argv);
  });
  const edits = mismatches.flatMap(({ invocation }, index): Edit[] => {
    const [span, text] = [wordsSpan(call, asTyped(invocation)), commands[index]];
    return span && text && !invocation.loop ? [{ ...span, text }] : [];
  });
  if (edits.length === mismatches.length) return edited(line.source, edits);
  return commands[0] && runIn(workspace, mismatches[0]!.invocation.cwd, commands[0]);
}

/** An install on the line that goes past the project's own package manager. */
export function wrongInstall(call: Call): Finding | undefined {
  const mismatches = typedInvocations(call).flatMap((typed) => mismatchOf(call, typed) ?? [])
    .slice(0, MAX_INSTALLS).filter((mismatch) => !isExcused(call, mismatch));
  if (!mismatches[0]) return;
  const { install: { manager }, choice: { managers, folder, evidence } } = mismatches[0];
  const file = excerpt(call.workspace.shown(childOf(folder, evidence)));
  const command = corrected(call, mismatches);
  return {
    message: `This project uses ${
      managers[0]
    } (see ${file}), and ${manager} would ignore the versions that it has locked.`,
    next: command ? [command] : undefined,
    weight: command ? undefined : "notice",
  };
}
