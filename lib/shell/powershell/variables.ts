import { dirname } from "@std/path";
import type { Context } from "../context.ts";
import { valuesOf } from "../parameters.ts";
import { environmentValue } from "../windows.ts";
import { anyNumber, FALSE, TRUE, unknown, type Value } from "./values.ts";

/** The `$` keeps a variable apart from those of the environment, which share the scope. */
export function keyOf(name: string): string {
  const bare = name.toLowerCase().replace(/^(script|global|local|private|using|variable):/, "");
  return bare === "psitem" ? "$_" : `$${bare}`;
}

function environmentName(name: string): string | undefined {
  return /^env:\\?(.+)/i.exec(name)?.[1];
}

function automaticValue(key: string, context: Context): Value | undefined {
  const { script } = context;
  switch (key) {
    case "$null":
      return [];
    case "$true":
      return [TRUE];
    case "$false":
      return [FALSE];
    case "$home":
      return valuesOf("HOME", context);
    case "$pwd":
      return valuesOf("PWD", context);
    case "$psscriptroot":
      return script === undefined ? [] : [dirname(script)];
    case "$pscommandpath":
      return script === undefined ? [] : [script];
    case "$pid":
    case "$lastexitcode":
      return anyNumber(context);
  }
}

/** A variable that the line does not set is unknown, since the session may have. */
export function variableValue(name: string, context: Context): Value {
  const inEnvironment = environmentName(name);
  if (inEnvironment) return environmentValue(inEnvironment, context);
  const key = keyOf(name);
  const value = automaticValue(key, context) ?? context.scope.variable(key)?.values;
  if (value) return value;
  // Kept, so that a later conditional assignment leaves the unknown value possible.
  const inherited = /^\$\w+$/.test(key)
    ? [context.walk.line.holes.mint({ kind: "variable", name: key.slice(1) })]
    : unknown(context);
  context.scope.assign(key, inherited);
  return inherited;
}

export function setVariable(name: string, value: Value, { scope }: Context): void {
  const inEnvironment = environmentName(name);
  if (inEnvironment) scope.assign(inEnvironment.toUpperCase(), value, true);
  else scope.assign(keyOf(name), value);
  if (keyOf(name) === "$erroractionpreference") scope.exitsOnError = /^stop$/i.test(value[0] ?? "");
}
