import { jsonSchema } from "../../lib/policy/schema.ts";
import { RULES } from "../../lib/rules/mod.ts";
import { cliPage } from "./cli_page.ts";
import { rulesPage } from "./rules_page.ts";

/** Each generated file's text, by its path from the project's root. */
export async function generatedPages(): Promise<Record<string, string>> {
  return {
    "docs/cli.md": await cliPage(),
    "docs/rules.md": rulesPage(),
    "docs/magus.schema.json": `${JSON.stringify(jsonSchema(RULES), null, 2)}\n`,
  };
}
