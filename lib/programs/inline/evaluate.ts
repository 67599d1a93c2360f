import { dirname } from "@std/path";
import { Flow } from "./flow.ts";
import { fieldOf, interpolated } from "./library/data.ts";
import type { Call, Meaning } from "./library/call.ts";
import { functionNamed, libraryValue, methodNamed } from "./library/mod.ts";
import { operate } from "./operators.ts";
import { Scope } from "./scope.ts";
import { type CallNode, type Field, type Node, type Parameter, UNKNOWN } from "./syntax.ts";
import type { Translator } from "./translator.ts";
import {
  ANYTHING,
  boolean,
  isKnown,
  isWhole,
  itemsOf,
  list,
  NULL,
  number,
  record,
  type Source,
  string,
  truthOf,
  type Value,
} from "./value.ts";

/** After this many steps, each function and each loop's body is read only once more. */
const MAX_STEPS_IN_FULL = 30_000;
const STEPS_BETWEEN_CLOCKS = 1024;
/** How deep expressions and calls are followed, which keeps within the stack. */
const MAX_DEPTH = 300;

/** Finds and parses a module of the project's own, as seen from `importer`. */
export type Importer = (
  name: string,
  importer: Source,
) => { file: string; code: Node | undefined } | undefined;

type Of<Kind extends Node["kind"]> = Node & { readonly kind: Kind };

/** Follows what code does with strings, paths and its own functions. It runs none of it. */
export class Evaluator {
  readonly #flow: Flow;
  #scope = new Scope();
  /** What the current function has returned so far. */
  #results: Value[] = [];
  #steps = 0;
  #depth = 0;
  readonly #running = new Set<Node>();
  readonly #entered = new Set<Node>();
  readonly #modules = new Map<string, Value>();
  /** The modules whose names can be used bare. */
  readonly #opened: Value[] = [];

  constructor(readonly translator: Translator, readonly importer: Importer) {
    this.#flow = new Flow(translator);
  }

  get #isOverBudget(): boolean {
    return this.#steps > MAX_STEPS_IN_FULL;
  }

  /** Reads a whole file. Gives its last value, and what another file gets by importing it. */
  run(code: Node, source: Source, isMain: boolean): { value: Value; exports: Value } {
    const file = source.file === undefined ? ANYTHING : string(source.file);
    const folder = string(
      source.file === undefined ? this.translator.folder : dirname(source.file),
    );
    const exports = record([], true);
    const module = { ...record([["exports", exports]], true), text: file.text };
    const meta = record(
      Object.entries({
        url: string(`file://${file.text}`),
        filename: file,
        dirname: folder,
        dir: folder,
        main: boolean(isMain),
      }),
      true,
    );
    const given: Record<string, Value> = source.language === "javascript"
      ? { __filename: file, __dirname: folder, "import.meta": meta, module, exports }
      : { __file__: file, __name__: string(isMain ? "__main__" : file.text) };
    const builtIn = new Scope();
    for (const [name, value] of Object.entries(given)) builtIn.names.set(name, value);
    const scope = new Scope(builtIn);
    const value = this.#within(scope, source, () => this.#evaluate(code));
    const assigned = module.fields!.get("exports")!;
    const whole = {
      ...assigned,
      fields: new Map([...scope.names, ...assigned.fields ?? []]),
      isPartial: true,
    };
    if (!whole.fields.has("default")) whole.fields.set("default", whole);
    return { value, exports: whole };
  }

  #within(scope: Scope, source: Source, read: () => Value): Value {
    const outer = [this.#scope, this.translator.source] as const;
    [this.#scope, this.translator.source] = [scope, source];
    const value = read();
    [this.#scope, this.translator.source] = outer;
    return value;
  }

  #evaluate(node: Node): Value {
    if (this.#flow.leaving || this.#depth > MAX_DEPTH) return ANYTHING;
    if (++this.#steps % STEPS_BETWEEN_CLOCKS === 0) this.translator.walk.workspace.checkDeadline();
    this.#depth++;
    const value = this.#valueOf(node);
    this.#depth--;
    return value;
  }

  #valueOf(node: Node): Value {
    const { translator } = this;
    switch (node.kind) {
      case "literal":
        if (typeof node.value === "string") return { text: node.value };
        if (typeof node.value === "number") return number(node.value);
        return node.value === null ? NULL : boolean(node.value);
      case "template":
        return interpolated(node.parts.map((part) => this.#evaluate(part)), translator);
      case "name":
        return this.#named(node.name);
      case "import": {
        const module = this.#import(node.module);
        if (node.opens) this.#opened.push(module);
        return module;
      }
      case "member":
        return this.#member(this.#evaluate(node.object), this.#evaluate(node.key));
      case "list":
        return this.#list(node.items);
      case "record":
        return this.#record(node.fields);
      case "binary":
        return this.#binary(node);
      case "not": {
        const operand = this.#evaluate(node.operand);
        const truth = truthOf(operand);
        return truth === undefined
          ? { ...ANYTHING, isFileTest: operand.isFileTest }
          : boolean(!truth);
      }
      case "assign": {
        const value = this.#evaluate(node.value);
        this.#bind(node.target, value, node.declares);
        return value;
      }
      case "function":
        return { ...ANYTHING, closure: { node, scope: this.#scope, source: translator.source } };
      case "class":
        return this.#class(node);
      case "call":
        return this.#call(node);
      case "block":
        return this.#block(node);
      case "if":
        return this.#branch(node);
      case "try":
        return this.#try(node);
      case "loop":
        return this.#loop(node);
      case "exit": {
        const value = this.#evaluate(node.value);
        if (node.from === "function") this.#results.push(value);
        this.#flow.leaving ??= node.from;
        return ANYTHING;
      }
      case "spread":
        return this.#evaluate(node.list);
      case "optional":
        return ANYTHING;
      case "other":
        for (const part of node.parts) this.#evaluate(part);
        return ANYTHING;
    }
  }

  #named(name: string): Value {
    const own = this.#scope.get(name);
    if (own) return own;
    const opened = this.#opened.find(({ library, fields }) =>
      fields?.has(name) ?? functionNamed(`${library}.${name}`)
    );
    return opened ? this.#member(opened, { text: name }) : libraryValue(name, this.translator);
  }

  #import(name: string): Value {
    const { source } = this.translator;
    const found = this.importer(name, source);
    if (!found) return libraryValue(name, this.translator);
    const { file, code } = found;
    if (code && !this.#modules.has(file)) {
      this.#modules.set(file, ANYTHING);
      this.#modules.set(file, this.run(code, { language: source.language, file }, false).exports);
    }
    return this.#modules.get(file) ?? ANYTHING;
  }

  #member(object: Value, key: Value): Value {
    if (object.library === "env") return this.translator.variable(key);
    if (object.library) return libraryValue(`${object.library}.${key.text}`, this.translator);
    const field = fieldOf(object, key, this.translator);
    return field.closure && !field.self ? { ...field, self: object } : field;
  }

  #list(nodes: readonly Node[]): Value {
    let isPartial = false;
    const items = nodes.flatMap((node) => {
      const value = this.#evaluate(node);
      if (node.kind !== "spread") return [value];
      isPartial ||= !isWhole(value);
      return itemsOf(value);
    });
    return list(items, isPartial);
  }

  #record(fields: readonly Field[]): Value {
    const result = record();
    const spread: Value[] = [];
    for (const [written, node] of fields) {
      const key = written && this.#evaluate(written);
      const value = this.#evaluate(node);
      const added = key ? [[key.text, value] as const] : value.fields ?? [];
      if (!key) spread.push(value);
      for (const [name, field] of added) result.fields!.set(name, field);
      result.isPartial ||= key ? !isKnown(key) : value.isPartial || !(value.fields || value.type);
    }
    return { ...result, holds: this.translator.heldBy(spread) };
  }

  #binary({ operator, left: leftNode, right }: Of<"binary">): Value {
    const left = this.#evaluate(leftNode);
    if (operator !== "and" && operator !== "or") {
      return operate(operator, left, this.#evaluate(right), this.translator);
    }
    const truth = this.#flow.decide(left, leftNode);
    const endsOn = operator === "or";
    if (truth !== undefined) return truth === endsOn ? left : this.#evaluate(right);
    const value = this.#flow.perhaps(() => this.#evaluate(right));
    if (operator === "or") return this.translator.either([left, value]);
    if (truthOf(value) === false) return value;
    return {
      ...this.translator.madeFrom(value),
      isFileTest: value.isFileTest || (left.isFileTest && truthOf(value)),
    };
  }

  #bind(target: Node, value: Value, declares: boolean): void {
    const { journal } = this.#flow;
    if (target.kind === "name") {
      const scope = declares ? this.#scope : this.#scope.holder(target.name);
      journal.set(scope.names, target.name, value);
    } else if (target.kind === "optional") {
      this.#bind(target.target, value === NULL ? this.#evaluate(target.fallback) : value, declares);
    } else if (target.kind === "member") {
      const [object, key] = [this.#evaluate(target.object), this.#evaluate(target.key)];
      if (object.fields) journal.set(object.fields, key.text, value);
      if (object.items || (object.fields && !isKnown(key))) object.isPartial = true;
    } else if (target.kind === "list") {
      target.items.forEach((item, index) => {
        if (item.kind !== "spread") {
          return this.#bind(item, this.#member(value, number(index)), declares);
        }
        this.#bind(
          item.list,
          value.items ? list(value.items.slice(index), value.isPartial) : ANYTHING,
          declares,
        );
      });
    } else if (target.kind === "record") {
      for (const [key, field] of target.fields) {
        this.#bind(field, key ? this.#member(value, this.#evaluate(key)) : value, declares);
      }
    }
  }

  #block({ body, hasScope }: Of<"block">): Value {
    const scope = hasScope ? new Scope(this.#scope) : this.#scope;
    return this.#within(
      scope,
      this.translator.source,
      () => body.reduce((_, node) => this.#evaluate(node), ANYTHING),
    );
  }

  #branch({ test, then, otherwise }: Of<"if">): Value {
    const value = this.#evaluate(test);
    const { selects } = value;
    if (selects) {
      this.#flow.perhaps(() => this.translator.selecting(selects, () => this.#evaluate(then)));
    }
    const truth = this.#flow.decide(value, test);
    if (truth !== undefined) return this.#evaluate(truth ? then : otherwise);
    if (this.#flow.leaving) return ANYTHING;
    return this.#flow.oneOf(
      [selects ? UNKNOWN : then, otherwise].map((arm) => () => this.#evaluate(arm)),
    );
  }

  #try({ arms, cleanup }: Of<"try">): Value {
    const flow = this.#flow;
    flow.oneOf(arms.map((arm) => () => this.#evaluate(arm)));
    const { leaving } = flow;
    flow.leaving = undefined;
    this.#evaluate(cleanup);
    flow.leaving ??= leaving;
    return ANYTHING;
  }

  #loop({ target, over, body }: Of<"loop">): Value {
    const last = body.kind === "block" ? body.body.at(-1) : body;
    return this.#flow.loop(this.#evaluate(over), (item) => {
      this.#bind(target, item, true);
      const value = this.#evaluate(body);
      return last?.kind === "spread" ? [...itemsOf(value)] : [value];
    }, this.#isOverBudget);
  }

  #class({ bases, body }: Of<"class">): Value {
    const inherited = bases.flatMap((base) => [...this.#evaluate(base).fields ?? []]);
    const [outer, scope] = [this.#scope, new Scope(this.#scope)];
    this.#within(scope, this.translator.source, () => this.#evaluate(body));
    // A method does not see the others by their bare names.
    const members = [...scope.names].map((
      [name, value],
    ): [string, Value] => [
      name,
      value.closure ? { ...value, closure: { ...value.closure, scope: outer } } : value,
    ]);
    return { ...record([...inherited, ...members], true), isClass: true };
  }

  #call({ callee, args: argNodes, named: fields }: CallNode): Value {
    const object = callee.kind === "member" ? this.#evaluate(callee.object) : undefined;
    const key = callee.kind === "member" ? this.#evaluate(callee.key) : undefined;
    const target = object && key ? this.#member(object, key) : this.#evaluate(callee);
    const args = this.#list(argNodes).items ?? [];
    const named = this.#record(fields);
    if (this.#flow.leaving) return ANYTHING;
    if (!object || !key || target.closure || target.isClass) {
      return this.#apply(target, args, named);
    }

    const name = `${object.library}.${key.text}`;
    // The environment and a parser are objects, where other libraries only lend their names.
    const isObject = object.fields ||
      (object.library === "env" && !["get", "fetch"].includes(key.text));
    const ofLibrary = object.library ? functionNamed(name) : undefined;
    if (ofLibrary) {
      return this.#perform(ofLibrary, key.text, isObject ? [object, ...args] : args, named);
    }
    if (target.library && !object.library) return this.#apply(target, args, named);
    const method = methodNamed(key.text, object);
    if (method) return this.#perform(method, key.text, [object, ...args], named);
    this.#escape([object, ...args, ...named.fields!.values()]);
    // What a method of a text gives is mostly some of that text.
    return object.library || object.fields ? ANYTHING : this.translator.madeFrom(object);
  }

  /** A function that is not followed may fill the lists, records and files that it is given. */
  #escape(values: readonly Value[]): Value {
    for (const value of values) {
      value.sink?.append(ANYTHING.text);
      if (value.items || value.fields) value.isPartial = true;
    }
    return ANYTHING;
  }

  #apply(target: Value, args: readonly Value[], named: Value): Value {
    if (target.closure) return this.#invoke(target, args, named);
    if (target.isClass) {
      const instance = record(target.fields, true);
      const setUp = instance.fields!.get("__init__") ?? instance.fields!.get("constructor");
      if (setUp?.closure) this.#invoke({ ...setUp, self: instance }, args, named);
      else for (const [name, value] of named.fields!) instance.fields!.set(name, value);
      return instance;
    }
    const { library = "" } = target;
    if (["require", "__import__", "importlib.import_module"].includes(library)) {
      return args[0] && isKnown(args[0]) ? this.#import(args[0].text) : ANYTHING;
    }
    if (library === "module.createRequire") return libraryValue("require", this.translator);
    const meaning = functionNamed(library);
    if (!meaning) return this.#escape([...args, ...named.fields!.values()]);
    return this.#perform(meaning, library.split(".").at(-1)!, args, named);
  }

  #perform(meaning: Meaning, name: string, args: readonly Value[], named: Value): Value {
    const flow = this.#flow;
    const { language } = this.translator.source;
    const unused = new Set(args.filter(({ closure }) => closure));
    const call: Call = {
      name,
      args,
      options: language === "javascript" ? optionsAmong(args) : named,
      isCertain: !flow.journal.isInBranch,
      apply: (callback = ANYTHING, given) => {
        unused.delete(callback);
        return this.#apply(callback, given, record());
      },
      map: (values, body) => {
        unused.clear();
        return flow.loop(values, (item) => [body(item)], this.#isOverBudget);
      },
      decide: (test, callback) => flow.decide(test, callback?.closure?.node),
      exit: () => void (flow.leaving = "program"),
    };
    const value = meaning(call, this.translator) ?? ANYTHING;
    // Node hands a call's result to its callback after the error, and Ruby hands it to a block.
    const last = args.at(-1);
    if (last && unused.has(last) && last !== value) {
      flow.perhaps(() => call.apply(last, language === "ruby" ? [value] : [ANYTHING, value]));
    }
    return value;
  }

  #invoke({ closure, self }: Value, args: readonly Value[], named: Value): Value {
    const { node, scope: outer, source } = closure!;
    if (this.#running.has(node) || (this.#isOverBudget && this.#entered.has(node))) {
      return this.#escape(args);
    }
    if (this.#isOverBudget) this.#entered.add(node);
    const scope = new Scope(outer);
    if (self) scope.names.set("this", self);
    const [callers, results] = [this.#results, [] as Value[]];
    this.#results = results;
    this.#running.add(node);
    this.#within(scope, source, () => {
      this.#bindParameters(node.parameters, args, named);
      return this.#evaluate(node.body);
    });
    this.#running.delete(node);
    this.#results = callers;
    if (!this.#flow.leaving) results.push(NULL);
    if (this.#flow.leaving !== "program") this.#flow.leaving = undefined;
    return this.translator.either(results);
  }

  #bindParameters(parameters: readonly Parameter[], args: readonly Value[], named: Value): void {
    const [rest, unclaimed] = [[...args], new Map(named.fields)];
    for (const { target, fallback, gathers } of parameters) {
      const name = target.kind === "name" ? target.name : "";
      let value: Value;
      if (gathers === "positional") value = list(rest.splice(0));
      else if (gathers === "named") value = record(unclaimed, named.isPartial);
      else {value = rest.shift() ?? unclaimed.get(name) ??
          (fallback ? this.#evaluate(fallback) : NULL);}
      unclaimed.delete(name);
      this.#bind(target, value, true);
    }
  }
}

/** JavaScript's options object, which follows the other arguments and precedes a callback. */
function optionsAmong(args: readonly Value[]): Value {
  const candidates = args.filter(({ closure }) => !closure);
  const last = candidates.at(-1);
  if (last?.fields) return last;
  const isUnknown = candidates.length > 1 && last?.text === ANYTHING.text && !last.items;
  return record([], isUnknown);
}
