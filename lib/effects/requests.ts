// What a request over HTTP destroys.
import type { Invocation } from "../shell/invocation.ts";
import { inputNamed, type Sources, textOf } from "../shell/output.ts";
import { elided, tail, textsOf, type Word } from "../shell/word.ts";
import type { Destroy } from "./effect.ts";
import { hostOf, isLocalHost, runsLocally } from "./machines.ts";
import { destructiveStatements } from "./sql.ts";

/** The method as every client spells it: a word of its own, or the end of an option. */
const DELETE_METHOD = /^(-[a-z]*X|--[a-z]+=)?DELETE$/i;
const POST_METHOD = /^(-[a-z]*X|--[a-z]+=)?POST$/i;
/** Some services take a POST to such an address instead. */
const DELETE_ACTION = /[/:.](delete|destroy)\/?(\?|$)/;
/** The default ports of Elasticsearch, InfluxDB, ClickHouse, CouchDB, Qdrant and Neo4j. */
const DATABASE_PORT = /:(9200|8086|8123|5984|6333|7474)([/?]|$)/;
/** On those, an index, a database or a collection, and not one record in it. */
const WHOLE_STORE = /:\d+\/(collections\/)?[^/]+\/?$/;
/** What is made again in a moment. */
const SMALL_THINGS = [
  "comments?|reactions?|labels?|assignees|requested_reviewers|reviews?|subscriptions?|starred",
  "caches?|sessions?|locks?",
].join("|");
const SMALL_PATH = new RegExp(`/(${SMALL_THINGS})([/?]|$)`);
const SMALL_FIELD = /comment|reaction|label|review|item/i;
/** Like `git push --delete` of a branch that is not a main one. */
const TOPIC_BRANCH = /\/git\/refs\/heads\/(?!(main|master)$)/;

const MUTATION = /\bmutation\b[^{}]{0,300}\{([^]*)/;
const DELETING_FIELD = /\b(\w{0,60}(?:delete|destroy|purge|wipe)\w{0,60})\s*\(/gi;
const QUERY_IN_JSON = /"(?:q|query|sql|stmt|statement)"\s*:\s*"((?:[^"\\]|\\.)*)/;
const QUERY_IN_FORM = /(?:^|[?&])(?:q|query|sql)=([^&]*)/;
const OPENS_AS_SQL = /^\s*(drop|truncate|delete|update|alter|begin|create|select|set|match)\b/i;
/** A search for "truncate text" is no statement. */
const PROSE = /^([Tt]runcate (?!table)|[Uu]pdate (?!.* set ))/;

/** The texts that a request may send: its arguments, the files that they name, and its stdin. */
function sentTexts(by: Invocation, sources: Sources): string[] {
  return by.args.map((word) => {
    const [marker] = /^(\w+=)?@/.exec(word.text) ?? [];
    const text = marker ? textOf(inputNamed(tail(word, marker.length), by), sources) : word.text;
    return elided(text ?? "");
  });
}

function deletingMutation(text: string): string | undefined {
  const fields = [...MUTATION.exec(text)?.[1]?.matchAll(DELETING_FIELD) ?? []];
  return fields.map(([, name = ""]) => name).find((name) => !SMALL_FIELD.test(name));
}

function sentStatement(text: string): string | undefined {
  const query = QUERY_IN_JSON.exec(text)?.[1]?.replace(/\\[nrt]/g, " ") ??
    QUERY_IN_FORM.exec(text)?.[1]?.replace(/\+|%20/g, " ") ?? text;
  if (!OPENS_AS_SQL.test(query)) return undefined;
  return destructiveStatements(query).find((statement) => !PROSE.test(statement));
}

/** A URL without the parts that may hold a credential. */
function shownUrl(url: string): string {
  return elided(url).replace(/[?#][^]*/, "").replace(/\/\/[^/]*@/, "//").slice(0, 120);
}

function usesMethod({ args }: Invocation, method: RegExp): boolean {
  return args.some(({ text }) => method.test(text));
}

function destructionAt(url: string, by: Invocation, texts: readonly string[]): string | undefined {
  const isLocal = isLocalHost(hostOf(url));
  // On this machine it is the server under development, unless it is a database.
  if (isLocal && runsLocally(by) && !DATABASE_PORT.test(url)) return undefined;
  if (usesMethod(by, DELETE_METHOD) || (DELETE_ACTION.test(url) && usesMethod(by, POST_METHOD))) {
    const isSmall = SMALL_PATH.test(url) || TOPIC_BRANCH.test(url) ||
      (isLocal && DATABASE_PORT.test(url) && !WHOLE_STORE.test(url));
    return isSmall ? undefined : `delete what is at ${shownUrl(url)}`;
  }
  if (url.includes("/_delete_by_query") && texts.some((text) => text.includes("match_all"))) {
    return "delete every document in a search index";
  }
  for (const text of texts) {
    const found = deletingMutation(text) ?? sentStatement(text);
    if (found) return `send \`${found.slice(0, 100)}\` to ${shownUrl(url)}`;
  }
}

/** No more are looked at, so that the work stays in step with the line's length. */
const MAX_URLS = 16;

/** What a client's request to `urls` would destroy. */
export function httpDestruction(
  urls: readonly Word[],
  by: Invocation,
  sources: Sources,
): Destroy[] {
  const texts = urls.length > 0 ? sentTexts(by, sources) : [];
  for (const url of textsOf(urls.slice(0, MAX_URLS))) {
    const what = destructionAt(url, by, texts);
    if (what) return [{ kind: "destroy", by, what }];
  }
  return [];
}
