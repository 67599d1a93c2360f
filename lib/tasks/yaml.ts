import { Deferred } from "../base/deferred.ts";
import { attempt } from "../base/errors.ts";
import { type Fields, fieldsOf } from "./data.ts";

const parser = new Deferred(async () => {
  const { load, CORE_SCHEMA, mergeTag } = await import("js-yaml");
  const schema = CORE_SCHEMA.withTags(mergeTag);
  return (text: string): unknown => load(text, { schema, json: true });
});

/**
 * A YAML file's fields; one that is absent or broken has none. An alias shares its anchor's value,
 * so the result can be far larger than the text, or circular: never walk or copy all of it.
 */
export function parseYaml(text: string | undefined): Fields {
  return fieldsOf(text && attempt(() => parser.get()(text)));
}
