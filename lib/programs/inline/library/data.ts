// Calls on strings, lists and records, and those that call a function which they are given.
import { isSecretName } from "../../../secrets/names.ts";
import type { Translator } from "../translator.ts";
import {
  ANYTHING,
  boolean,
  isKnown,
  isWhole,
  itemsOf,
  list,
  MAX_ITEMS,
  NULL,
  number,
  record,
  string,
  type Value,
} from "../value.ts";
import { type Meaning, type Meanings, option } from "./call.ts";
import { pathProperty } from "./paths.ts";

/** A few characters from either end are how a secret is shown safely. */
const MASKED_LENGTH = 12;

/** The properties under which a result keeps its content. */
const CONTENT = new Set(["stdout", "parsed", "text", "content", "body"]);

/** Whether replacing `pattern` may hide values, as `=.*` does. A regular expression is unknown. */
function isMask(pattern: Value): boolean {
  return !isKnown(pattern) || /[*+]/.test(pattern.text);
}

export function lengthOf(value: Value): Value {
  if (isWhole(value)) return number(value.items!.length);
  return isKnown(value) ? number(value.text.length) : ANYTHING;
}

/** `object[key]`, for an object that is no module. */
export function fieldOf(object: Value, key: Value, translator: Translator): Value {
  const { items, fields, isPartial } = object;
  const field = fields?.get(key.text) ??
    (object.isPath ? pathProperty(object, key.text) : undefined);
  if (field) return field;
  if (key.text === "length") return lengthOf(object);
  if (items && key.type === "number") {
    return items.at(Number(key.text)) ?? (isPartial ? translator.madeFrom(object) : NULL);
  }
  if (fields && isKnown(key) && !isPartial) return NULL;
  if (!fields && CONTENT.has(key.text)) return object;
  // One setting out of a file of secrets is a secret when its name says so.
  const name = key.text.replace(/(?<=[a-z])(?=[A-Z])/g, "_").toUpperCase();
  const mayBeSecret = key.type === "number" || !isKnown(key) || isSecretName(name);
  return mayBeSecret && object.library !== "env" ? translator.madeFrom(object) : ANYTHING;
}

export function concatenated(parts: readonly Value[], translator: Translator): Value {
  if (parts.some(({ items }) => items)) {
    return list(parts.flatMap(itemsOf), !parts.every(isWhole));
  }
  return interpolated(parts, translator);
}

export function interpolated(parts: readonly Value[], translator: Translator): Value {
  const text = parts.reduce((sum, part) => string(sum + part.text).text, "");
  return { text, holds: translator.heldBy(parts) };
}

/** `template` with each match of `placeholder` replaced by the value that `fill` gives for it. */
export function formatted(
  template: Value,
  placeholder: RegExp,
  fill: (name: string, index: number) => Value | undefined,
  translator: Translator,
): Value {
  const parts = template.text.split(placeholder).map((text, index) =>
    index % 2 === 0 ? { text } : fill(text, (index - 1) / 2) ?? ANYTHING
  );
  return interpolated(parts, translator);
}

function pairsOf(value: Value, translator: Translator): Value {
  if (!value.fields?.size) return list([list([ANYTHING, translator.madeFrom(value)])], true);
  return list([...value.fields].map(([key, field]) => list([string(key), field])), value.isPartial);
}

export function contains(whole: Value, part: Value): boolean | undefined {
  if (!isKnown(part)) return undefined;
  if (!whole.items && !whole.fields) {
    return isKnown(whole) ? whole.text.includes(part.text) : undefined;
  }
  const entries = whole.items ?? [...whole.fields!.keys()].map(string);
  if (entries.some(({ text }) => text === part.text)) return true;
  return whole.isPartial || !entries.every(isKnown) ? undefined : false;
}

function adds(added: (args: readonly Value[]) => readonly Value[]): Meaning {
  return ({ args: [target, ...args], isCertain }) => {
    if (!target?.items) return;
    if (target.items.length < MAX_ITEMS) target.items.push(...added(args));
    target.isPartial ||= !isCertain || args.some((arg) => arg.isPartial);
  };
}

const first: Meaning = ({ args }) => args[0];

export const DATA: Meanings = {
  "str String repr #{toString,to_s}": ({ args: [value = ANYTHING] }, translator) =>
    interpolated([value], translator),
  [
    `#{decode,encode,read,readline,text,output,outputSync,quiet,nothrow,catch} Promise.resolve
    Promise.all Object.freeze util.promisify shlex.quote textwrap.dedent asyncio.run env.copy
    env.toObject env.to_h`
  ]: first,
  "#{strip,trim,rstrip,lstrip,trimEnd,chomp}": (
    { args: [value, characters] },
    translator,
  ) => {
    if (!isKnown(value!)) return value;
    return characters ? translator.madeFrom(value!) : string(value!.text.trim());
  },
  // What these give has the content of their first argument.
  [
    `json.{load,loads,dumps} JSON.{parse,stringify} yaml.{load,safe_load} tomllib.load dotenv.parse
    base64.b64encode btoa Buffer.from util.inspect`
  ]: ({ args }, translator) => translator.madeFrom(...args.slice(0, 1)),
  "re.{findall,finditer,search,match,split}": ({ args }, translator) =>
    translator.madeFrom(...args.slice(1, 2)),
  "re.sub": ({ args: [pattern = ANYTHING, to = ANYTHING, text = ANYTHING] }, translator) =>
    translator.madeFrom(...isMask(pattern) ? [to] : [to, text]),
  "#{replace,replaceAll}"(
    { name, args: [text, from = ANYTHING, to = ANYTHING] },
    translator,
  ) {
    if (![text!, from, to].every(isKnown)) {
      return isMask(from) ? translator.madeFrom(to) : translator.madeFrom(text!, to);
    }
    const isOnce = name === "replace" && translator.source.language === "javascript";
    const pieces = text!.text.split(from.text);
    if (isOnce) return string(text!.text.replace(from.text, () => to.text));
    return interpolated(
      pieces.flatMap((piece, index) => index ? [to, { text: piece }] : [{ text: piece }]),
      translator,
    );
  },
  "shlex.split #{split,splitlines,readlines,lines,partition}"(
    { args: [text = ANYTHING, separator] },
    translator,
  ) {
    if (separator && /^\s*[=:]\s*$/.test(separator.text) && !isKnown(text)) {
      return list([ANYTHING, translator.madeFrom(text), translator.madeFrom(text)], true);
    }
    if (translator.isOutput(text) || text.text === ANYTHING.text) return list([text], true);
    if (separator) {
      return isKnown(separator)
        ? list(text.text.split(separator.text).map(string), !isKnown(text))
        : undefined;
    }
    const words = text.text.match(/(?:"[^"]*"|'[^']*'|\S)+/g) ?? [];
    return list(words.map((word) => string(word.replace(/["']/g, ""))), !isKnown(text));
  },
  "shlex.join #join"({ args: [one = ANYTHING, another] }, translator) {
    const [values = ANYTHING, separator = { text: " " }] = one.items
      ? [one, another]
      : [another, one];
    // A list that seems empty has more likely been filled in a way that is not followed.
    if (!values.items?.length) return translator.madeFrom(values);
    return interpolated(
      values.items.flatMap((item, index) => index ? [separator, item] : [item]),
      translator,
    );
  },
  "#format": (call, translator) =>
    formatted(
      call.args[0]!,
      /\{(\w*)[^{}]*\}/,
      (name, index) => option(call, name) ?? call.args[1 + (name === "" ? index : Number(name))],
      translator,
    ),
  "#{slice,substring}"({ args: [value, ...bounds] }, translator) {
    const [start, end] = bounds.map((bound) => bound.type === "number" ? Number(bound.text) : NaN);
    const isKnownRange = !Number.isNaN(start) && !Number.isNaN(end);
    if (value!.items && isKnownRange && !value!.isPartial) {
      return list(value!.items.slice(start, end));
    }
    if (value!.items) {
      return list(value!.items.length > 1 ? value!.items.slice(start) : value!.items, true);
    }
    const length = end ?? -(start ?? 0);
    return length > 0 && length <= MASKED_LENGTH ? undefined : translator.madeFrom(value!);
  },
  "#{startswith,startsWith}": ({ args: [text, start = ANYTHING] }) =>
    boolean(isKnown(text!) && isKnown(start) ? text!.text.startsWith(start.text) : undefined),
  "#{endswith,endsWith}"({ args: [text, ending = ANYTHING] }, translator) {
    if (!isKnown(ending)) return undefined;
    return isKnown(text!)
      ? boolean(text!.text.endsWith(ending.text))
      : translator.endingTest(text!, ending.text);
  },
  // These tell nothing of a text's content.
  "#{count,find,index,indexOf,isdigit,exist?,include?,length,size,hexdigest,digest,wait,poll}":
    () => ANYTHING,
  "Object.keys env.keys #keys": ({ args: [value = ANYTHING] }) =>
    list(value.fields || value.library ? [...itemsOf(value)] : [ANYTHING], true),
  "#{includes,has}": ({ args: [whole, part = ANYTHING] }) => boolean(contains(whole!, part)),
  len: ({ args: [value = ANYTHING] }) => lengthOf(value),

  "list tuple set sorted reversed Set Array.from": ({ args: [value] }) =>
    value && list([...itemsOf(value)], !isWhole(value)),
  enumerate: ({ args: [values = ANYTHING] }) =>
    list(itemsOf(values).map((item) => list([ANYTHING, item])), !isWhole(values)),
  dict: ({ args: [value], options }, translator) =>
    value ? translator.madeFrom(value, options) : record(options.fields, options.isPartial),
  "Object.entries env.items #items": ({ args: [value = ANYTHING] }, translator) =>
    pairsOf(value, translator),
  "Object.values env.values #values"({ args: [value = ANYTHING] }, translator) {
    const pairs = pairsOf(value, translator);
    return list(itemsOf(pairs).map((pair) => pair.items?.[1] ?? ANYTHING), pairs.isPartial);
  },
  "#get"({ args: [object, key = ANYTHING, fallback = NULL] }, translator) {
    const value = fieldOf(object!, key, translator);
    return value === NULL ? fallback : value;
  },
  "#{append,push,add}": adds((args) => args),
  "#extend": adds((args) => args.flatMap(itemsOf)),
  "#concat": ({ args }, translator) => concatenated(args, translator),

  "#{forEach,map,flatMap,each,each_line}": ({ args: [values, callback], map, apply }) =>
    map(values!, (item) => apply(callback, [item, ANYTHING])),
  map: ({ args: [callback, values = ANYTHING], map, apply }) =>
    map(values, (item) => apply(callback, [item])),
  "#filter"({ args: [values, callback], map, apply, decide }, translator) {
    const kept = map(values!, (item) => {
      const holds = callback?.library ? true : decide(apply(callback, [item, ANYTHING]), callback);
      return list(holds === false ? [] : [item], holds === undefined);
    });
    return concatenated([list([], kept.isPartial), ...itemsOf(kept)], translator);
  },
  "#then": ({ args: [value, callback], apply }) => apply(callback, [value!]),
  "#on": ({ args: [source, event, callback], apply }) =>
    ["data", "line", "end", "close"].includes(event?.text ?? "")
      ? apply(callback, [source!])
      : undefined,
  "setTimeout setImmediate process.nextTick Promise atexit.register typer.run #finally": (
    { args, apply },
  ) => apply(args.find(({ closure }) => closure), [ANYTHING, ANYTHING]),
  "threading.Thread multiprocessing.Process": (call) => {
    call.apply(option(call, "target"), option(call, "args")?.items ?? []);
  },
};
