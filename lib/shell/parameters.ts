import type { ParameterExpansionPart, Word as WordNode } from "unbash";
import { prefixLengths, suffixLengths } from "../base/glob.ts";
import { onWindows } from "../base/platform.ts";
import { oneOf } from "../base/text.ts";
import { type Context, spend } from "./context.ts";
import { HOLE_MARK } from "./word.ts";

/** Our own environment is the shell's only for variables that a session does not change. */
const isSharedWithShell = oneOf(`USER LOGNAME TMPDIR TEMP TMP XDG_CACHE_HOME XDG_CONFIG_HOME
  XDG_DATA_HOME XDG_STATE_HOME XDG_RUNTIME_DIR MAGUS_STATE_DIR`);
const isWindowsFolder = oneOf("USERPROFILE APPDATA LOCALAPPDATA PROGRAMDATA SYSTEMROOT WINDIR");
const isNumber = oneOf("$ ! ? # RANDOM BASHPID PPID UID EUID SECONDS LINENO EPOCHSECONDS");

/** A replacement can multiply the length of a value, so only short values are edited. */
const MAX_EDITED_LENGTH = 256;

function inherited(name: string, { walk, scope, place, script }: Context): string | undefined {
  const { workspace, line: { holes } } = walk;
  if (isNumber(name)) return holes.mint({ kind: "number" });
  if (name === "HOME") return place === "here" ? workspace.home : "~";
  if (name === "IFS") return " \t\n";
  if (place !== "here") return undefined;
  if (name === "BASH_SOURCE") return script;
  if (name === "SHELL") return scope.isZsh ? "zsh" : "bash";
  if (name === "PWD" || name === "OLDPWD") {
    const folders = name === "PWD" ? scope.folders : scope.earlier?.folders;
    return folders && holes.either(folders.map((folder) => folder ?? holes.opaque()));
  }
  if (walk.projectVariables.includes(name)) return workspace.env(name);
  if (onWindows() && isWindowsFolder(name)) return workspace.env(name);
  return isSharedWithShell(name) ? workspace.env(name) : undefined;
}

/** A parameter's values: one for a scalar, any number for an array or `$@`. */
export function valuesOf(name: string, context: Context): readonly string[] {
  const { scope, walk: { line: { holes } } } = context;
  const { positional } = scope;
  if (positional) {
    if (name === "@" || name === "*") return positional.slice(1);
    if (name === "#") return [String(positional.length - 1)];
    if (/^\d+$/.test(name)) return positional.slice(Number(name), Number(name) + 1);
  }
  const own = name === "PWD" ? undefined : scope.variable(name);
  if (own) return own.values;
  const value = inherited(name, context);
  if (value !== undefined) return [value];
  if (isSharedWithShell(name) && context.place === "here") return [];
  // Kept, so that a later conditional assignment leaves the unknown value possible.
  const unknown = [holes.mint({ kind: "variable", name })];
  scope.assign(name, unknown);
  return unknown;
}

/** `${value#pattern}` and `${value%pattern}`. A doubled operator removes the longest match. */
function trimmed(value: string, operator: string, pattern: string, context: Context): string {
  const { walk } = context;
  const fromStart = operator.startsWith("#");
  // This much can be done to a value that is partly unknown.
  if (pattern === "/") return value.replace(fromStart ? /^\// : /\/$/, "");
  if (pattern.includes(HOLE_MARK) || value.includes(HOLE_MARK)) return walk.line.holes.opaque();
  // Each wildcard may pass over the whole value once.
  spend(walk, pattern.length + value.length * pattern.split(/[*?[]/).length);
  const lengths = fromStart ? prefixLengths(pattern, value) : suffixLengths(pattern, value);
  const length = lengths.at(operator.length === 2 ? -1 : 0) ?? 0;
  return fromStart ? value.slice(length) : value.slice(0, value.length - length);
}

export interface OperandReader {
  text(node: WordNode): string;
  pattern(node: WordNode): string;
}

/** `${name:?}` met an empty value, so the command it stands in never runs. */
export class AbortedExpansion extends Error {}

function withDefault(
  part: ParameterExpansionPart,
  values: readonly string[],
  isSet: boolean,
  operator: string,
  operand: string,
  { scope, walk: { line: { holes } } }: Context,
): readonly string[] {
  const value = values.join(" ");
  const mayBeEmpty = value.length === 3 && value.startsWith(HOLE_MARK);
  const isMissing = operator.startsWith(":") ? value === "" : !isSet;
  if (operator.endsWith("?")) {
    if (isMissing) throw new AbortedExpansion();
    return values;
  }
  if (operator.endsWith("+")) {
    return [mayBeEmpty ? holes.either(["", operand]) : isMissing ? "" : operand];
  }
  const result = mayBeEmpty ? [holes.either([value, operand])] : isMissing ? [operand] : values;
  if (operator.endsWith("=")) scope.assign(part.parameter, result);
  return result;
}

/** The values of a `${...}` expansion. */
export function expandParameter(
  part: ParameterExpansionPart,
  context: Context,
  read: OperandReader,
): readonly string[] {
  const { holes } = context.walk.line;
  const index = part.index && read.text(part.index);
  let values = valuesOf(part.parameter, context);
  const isSet = values.length > 0;
  if (index !== "@" && index !== "*" && !"@*".includes(part.parameter)) {
    values = [/^\d*$/.test(index ?? "") ? values[Number(index ?? 0)] ?? "" : holes.either(values)];
  }
  if (index === "*" || part.parameter === "*") values = [values.join(" ")];
  if (part.prefix === "#") return [holes.mint({ kind: "number" })];
  if (part.prefix === "!") {
    return /^\w+$/.test(values[0] ?? "") ? valuesOf(values[0]!, context) : [holes.opaque()];
  }
  return applyOperation(part, values, isSet, context, read);
}

/** What the operator of a `${...}` expansion, if it has one, makes of `values`. */
export function applyOperation(
  part: ParameterExpansionPart,
  values: readonly string[],
  isSet: boolean,
  context: Context,
  read: OperandReader,
): readonly string[] {
  const { holes } = context.walk.line;
  const { operation } = part;
  if (!operation) return values;
  if (operation.type === "Default") {
    return withDefault(
      part,
      values,
      isSet,
      operation.operator,
      read.text(operation.operand),
      context,
    );
  }

  // Operands are read whatever the value, since they may run commands.
  if (operation.type === "Remove") {
    const pattern = read.pattern(operation.operand);
    return values.map((value) => trimmed(value, operation.operator, pattern, context));
  }
  let edit: ((value: string) => string) | undefined;
  if (operation.type === "Replace") {
    const [from, to] = [read.pattern(operation.pattern), read.text(operation.replacement)];
    if (/^[\w ./-]+$/.test(from) && operation.operator === "/") {
      edit = (value) => value.replace(from, () => to);
    }
    if (/^[\w ./-]+$/.test(from) && operation.operator === "//") {
      edit = (value) => value.replaceAll(from, () => to);
    }
  } else if (operation.type === "Slice") {
    const start = Number(read.text(operation.offset));
    const length = operation.length ? Number(read.text(operation.length)) : Infinity;
    const list = "@*".includes(part.parameter) ? context.scope.positional : undefined;
    if (start >= 0 && length >= 0) {
      if (list || part.index?.text === "@") return (list ?? values).slice(start, start + length);
      edit = (value) => value.slice(start, start + length);
    }
  } else if (operation.type === "CaseModification" && operation.operator.length === 2) {
    edit = (value) => operation.operator === "^^" ? value.toUpperCase() : value.toLowerCase();
  }
  return values.map((value) =>
    edit && value.length <= MAX_EDITED_LENGTH && !value.includes(HOLE_MARK)
      ? edit(value)
      : holes.opaque()
  );
}
