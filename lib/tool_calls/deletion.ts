// Whether a tool deletes a whole store of data, going by the words of its name.
import { isObject } from "../base/shape.ts";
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
const isOperationField = oneOf("action operation method command");
const isKindField = oneOf("kind type resource resource_type object_type");

const DATABASE = "a database";
const BRANCH = "a database's branch";
const TABLE = "a table";
const BUCKET = "a bucket";
const RELEASE = "a deployment's resources";

/** These are lost to a mild verb too. */
const EMPTIED = [DATABASE, BRANCH, TABLE, BUCKET];

const storeCalled = tableOf(() => ({
  "repository repo": "a repository",
  "database db keyspace datastore": DATABASE,
  "table collection": TABLE,
  "schema dataset catalog": "a set of tables",
  "project": "a project",
  "workspace organization org tenant": "an organisation or a workspace",
  "bucket": BUCKET,
  "dashboard": "a dashboard",
  "datasource": "a data source",
  "cluster": "a cluster",
  "namespace": "a namespace",
  "instance droplet vm": "a machine",
  "volume disk filesystem": "a volume",
  "backup": "a backup",
  "stack infrastructure terraform helm": RELEASE,
  "vault keyvault": "a vault",
}));

/** After another word, as in `email_domain` or `network_service`, these are small settings. */
const storeCalledOnly = tableOf(() => ({
  "data everything": "stored data",
  "account team space": "an account or a team",
  "server machine": "a machine",
  "environment": RELEASE,
  "app application service site": "an application",
  "zone domain": "a domain",
  "topic queue": "a queue",
}));

/** Words that name a store only on some servers. A git host's branch, for one, can be restored. */
const STORES_BY_SERVER = [
  { servers: "neon supabase planetscale turso xata", nouns: "branch", store: BRANCH },
  {
    servers: "elastic elasticsearch opensearch pinecone algolia meilisearch",
    nouns: "index indice",
    store: "a search index",
  },
  { servers: "helm", nouns: "chart release", store: RELEASE },
];

/** The tables of these servers are drawings in a document. */
const isEditorServer = oneOf("word docx excel sheets slides powerpoint figma docs");

function singular(word: string): string {
  return word.replace(/ies$/, "y").replace(/(?<=ch|x)es$|s$/, "");
}

/** The last word decides, so `project_item` is no project. */
function storeNamed(words: readonly string[], use: ToolUse): string | undefined {
  if (use.mentions(isEditorServer)) return undefined;
  const noun = singular(words.at(-1) ?? "");
  const onThisServer = STORES_BY_SERVER.find(({ servers, nouns }) =>
    oneOf(nouns)(noun) && use.mentions(oneOf(servers))
  );
  return onThisServer?.store ?? storeCalled(noun) ??
    (words.length === 1 ? storeCalledOnly(noun) : undefined);
}

/** The words that say what the call does. */
function operationOf(use: ToolUse): string[] {
  const choices = use.texts(isOperationField).filter((text) => !text.includes(" "));
  const chosen = use.name.some(isDeleting) ? [] : choices.flatMap(wordsOf);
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
  const verb = words[place]!;
  // A bare `destroy` takes all that its server manages, and a bare `delete` takes one item.
  const managed = verb === "destroy" ? [...use.server] : [];
  return { verb, object: [named, before, given].find((each) => each.length > 0) ?? managed };
}

/** MongoDB's `delete-many` takes every document when it has no filter. */
function deletesEveryDocument(use: ToolUse): boolean {
  const [filter = {}] = use.values(oneOf("filter query"));
  return use.name.includes("many") && use.has((name) => name === "collection") &&
    isObject(filter) && Object.keys(filter).length === 0;
}

/** The store that the call deletes, such as "a database". */
export function storeDeleted(use: ToolUse): string | undefined {
  const deleted = deletedBy(use);
  if (!deleted) return undefined;
  if (deletesEveryDocument(use)) return "every document of a collection";
  const store = storeNamed(deleted.object, use);
  return store && (!isMild(deleted.verb) || EMPTIED.includes(store)) ? store : undefined;
}
