/** Comments and quoted values, whose words are no SQL. A `DO $$ ... $$` body is, so it stays. */
const INERT = /--.*|\/\*(?!!)[^]*?(?:\*\/|$)|'(?:[^'\\]|\\[^]|'')*'?/g;

const HOLDS_DATA = [
  "database|schema|table|keyspace|owned|tablespace|collection|dataset",
  "measurement|series|shard|retention\\s+policy",
].join("|");
const DROPS_DATA = new RegExp(String.raw`^(drop\s+(${HOLDS_DATA})\b|truncate\s)`, "i");
/** Cypher's way to delete every node. */
const EMPTIES_GRAPH = /^match\s*\(\w+\)\s*(detach\s+)?delete\s/i;
/** What `ALTER TABLE` can drop without losing a row's content. */
const NO_DATA = "constraint|index|key|primary|foreign|default|not\\b|check|identity|expression";
const DROPS_COLUMN = new RegExp(String.raw`^alter\s+table\b[^]*\bdrop\s+(?!${NO_DATA})`, "i");
const CHANGES_ROWS = /^(delete\s+from|update)\s/i;
const HAS_CONDITION = /\b(where\s+(?!(true|1|1\s*=\s*1)\s*$)|limit\s|join\s)/i;

/** The statements that drop data, or that delete or update every row of a table. */
export function destructiveStatements(sql: string): string[] {
  const statements = sql.replace(INERT, (inert) => inert.startsWith("'") ? "''" : " ")
    .split(/;|^\s*(?:\\\w.*|\.\w.*|go\s*)$|\$\w*\$|\b(?:then|loop|begin)\b/im).map((statement) =>
      statement.trim()
    );
  const isRolledBack = /\bbegin\b|\bstart\s+transaction\b/i.test(sql) &&
    /^rollback$/i.test(statements.findLast(Boolean) ?? "") && !/\bcommit\b/i.test(sql);
  if (isRolledBack) return [];
  return statements
    .map((statement) => statement.replace(/^explain\s+analyze\s+/i, ""))
    .filter((statement) =>
      DROPS_DATA.test(statement) || EMPTIES_GRAPH.test(statement) || DROPS_COLUMN.test(statement) ||
      (CHANGES_ROWS.test(statement) && !HAS_CONDITION.test(statement))
    )
    .map((statement) => statement.replace(/\s+/g, " "));
}

export function destructiveStatement(sql: string): string | undefined {
  return destructiveStatements(sql)[0];
}
