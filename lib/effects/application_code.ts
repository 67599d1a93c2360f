// Code for a framework's console that empties a table or a database.
import { destructiveStatements } from "./sql.ts";

/** Comments too, whose apostrophes open no string. */
const STRINGS = /#.*|"(?:[^"\\]|\\.)*"?|'(?:[^'\\]|\\.)*'?/g;

/** A call with a condition before it, such as `.where(...)`, matches none of these. */
const WIPES = [
  // Active Record and Ecto
  /\b[A-Z]\w*(\.(all|unscoped))?\.(delete|destroy)_all\b(?!\((?![A-Z][\w.]*\)|\)))/,
  /\b[A-Z]\w*\.(all\.each|find_each)\(&:(destroy|delete)/,
  /\.(truncate_tables|truncate_all|drop_table|connection\.truncate)\b/,
  // Django and SQLAlchemy
  /\.objects\.all\(\)\.delete\(\)/,
  /\.(drop_all\(|query(\(\w+\))?\.delete\(\))/,
  // Eloquent
  /(::|->)truncate\(\)|\bSchema::drop\w*/,
  /::(query|all|table)\((""|)\)->(each->)?(delete|forceDelete)\(\)/,
];

/** The strings that are handed to the database as they are. */
const RAW_SQL = /\b(?:execute|exec_query|statement|unprepared|query!?)[( ]\s*(["'])(.*?)\1/g;

/** The calls in Ruby, Python, PHP or Elixir that take every row of a table. */
export function wipingCalls(code: string): string[] {
  const withoutStrings = code.replace(STRINGS, '""');
  return [
    ...WIPES.flatMap((wipe) => wipe.exec(withoutStrings)?.[0] ?? []),
    ...[...code.matchAll(RAW_SQL)].flatMap(([, , sql = ""]) => destructiveStatements(sql)),
  ];
}
