// Whether a tool deletes a whole store of data, going by the words of its name.
import { oneOf, tableOf } from "../base/text.ts";
import { isLooking, type ToolUse, wordsOf } from "./tool_use.ts";

const isDeleting = oneOf(`
  delete destroy drop remove purge truncate wipe erase terminate teardown deprovision uninstall
  flush reset clear empty
`);

/** These lose nothing in `reset_project` or `clear_dashboard`, and everything in `reset_database`. */
const isMild = oneOf("flush reset clear empty");
const isUndoing = oneOf("restore undo cancel prevent");

/** What follows one of these is not what is deleted: `remove_user_from_project`. */
const isPreposition = oneOf("from in on of for at by with");

/** Words that end a name and say nothing about what it works on. */
const isFiller = oneOf(`
  a an the all tool write manage api permanently forever id name v1 v2 v3 batch bulk resource
`);

/** Some tools do several things, and an argument says which. */
const isOperationField = oneOf("action operation method");
const isKindField = oneOf("kind type resource resource_type object_type");

const DATABASE = "a database";
const TABLE = "a table";
const BUCKET = "a bucket";

const storeCalled = tableOf(() => ({
  "repository repo": "a repository",
  "database db keyspace datastore flushall flushdb": DATABASE,
  "table collection": TABLE,
  "schema dataset catalog": "a set of tables",
  "project": "a project",
  "workspace organization org account tenant team space": "an account or a workspace",
  "bucket": BUCKET,
  "dashboard": "a dashboard",
  "datasource": "a data source",
  "cluster": "a cluster",
  "namespace": "a namespace",
  "instance droplet vm machine server": "a machine",
  "volume disk filesystem": "a volume",
  "backup": "a backup",
  "stack infrastructure environment terraform helm": "a deployment's resources",
  "app application service site": "an application",
  "zone domain": "a domain",
  "topic queue": "a queue",
  "vault keyvault": "a vault",
}));

/** On a database's server, these hold data too. In a git host or an editor they do not. */
const databasePartCalled = tableOf(() => ({ "branch": "a database's branch" }));
const searchPartCalled = tableOf(() => ({ "index indice": "a search index" }));
const isDatabaseServer = oneOf("neon supabase planetscale turso xata");
const isSearchServer = oneOf("elastic elasticsearch opensearch pinecone algolia meilisearch");

/** The tables of these servers are drawings in a document. */
const isEditorServer = oneOf("word docx excel sheets slides powerpoint figma docs");

function singular(word: string): string {
  return word.replace(/ies$/, "y").replace(/s$/, "");
}

/** The last word decides, so `project_item` is no project. */
function storeNamed(words: readonly string[], use: ToolUse): string | undefined {
  const noun = singular(words.at(-1) ?? "");
  if (use.mentions(isEditorServer)) return undefined;
  return storeCalled(noun) ??
    (use.mentions(isDatabaseServer) ? databasePartCalled(noun) : undefined) ??
    (use.mentions(isSearchServer) ? searchPartCalled(noun) : undefined);
}

/** The words that say what the call does. */
function operationOf(use: ToolUse): string[] {
  const chosen = use.name.some(isDeleting) ? [] : use.texts(isOperationField).flatMap(wordsOf);
  return [...use.name, ...chosen].filter((word) => !isFiller(word));
}

/** The words for what the call deletes. Nothing when it does not delete. */
export function deletedBy(use: ToolUse): { verb: string; object: string[] } | undefined {
  const words = operationOf(use);
  const place = words.findIndex(isDeleting);
  const [before, after] = [words.slice(0, place), words.slice(place + 1)];
  if (place < 0 || before.some(isLooking) || before.some(isUndoing)) return undefined;
  const end = after.findIndex(isPreposition);
  const named = end < 0 ? after : after.slice(0, end);
  const given = use.texts(isKindField).flatMap(wordsOf);
  const object = [named, before, given, use.server].find((each) => each.length > 0) ?? [];
  return { verb: words[place]!, object: [...object] };
}

/** The store that the call deletes, such as "a database". */
export function storeDeleted(use: ToolUse): string | undefined {
  const deleted = deletedBy(use);
  const store = deleted && storeNamed(deleted.object, use);
  if (!deleted || !isMild(deleted.verb)) return store;
  return store === DATABASE || store === TABLE || store === BUCKET ? store : undefined;
}
