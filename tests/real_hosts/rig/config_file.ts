import type { Config } from "./driver.ts";

/** Tables merge, lists are joined, and any other value in `extra` wins. */
export function mergeConfig(base: Config, extra: Config): Config {
  const merged = { ...base };
  for (const [key, value] of Object.entries(extra)) {
    const old = base[key];
    if (isTable(old) && isTable(value)) merged[key] = mergeConfig(old, value);
    else merged[key] = Array.isArray(old) ? old.concat(value) : value;
  }
  return merged;
}

export function formatConfig(path: string, config: Config): string {
  return path.endsWith(".toml") ? toml(config) : JSON.stringify(config, null, 2) + "\n";
}

/** Handles tables, scalars and lists of scalars. */
export function toml(table: Config, path: string[] = []): string {
  let values = "";
  let tables = "";
  for (const [name, value] of Object.entries(table)) {
    const key = /^[\w-]+$/.test(name) ? name : JSON.stringify(name);
    if (isTable(value)) tables += toml(value, [...path, key]);
    else values += `${key} = ${JSON.stringify(value)}\n`;
  }
  const header = values && path.length > 0 ? `\n[${path.join(".")}]\n` : "";
  return header + values + tables;
}

function isTable(value: unknown): value is Config {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}
