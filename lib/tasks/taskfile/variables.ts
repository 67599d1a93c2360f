import { entriesOf, fieldsOf, textOf } from "../data.ts";
import { environmentValue, type ReaderInput } from "../reader.ts";
import { UNKNOWN, unset } from "../unknown.ts";
import { evaluate, render, type TemplateInput, type Value } from "./template.ts";

/** The variables that a template sees. Each is worked out from those set before it. */
export class Scope implements TemplateInput {
  readonly #values = new Map<string, Value>();

  /** With `loadsDotenv`, a variable that is not set here may come from a file that is not read. */
  constructor(
    readonly input: ReaderInput,
    readonly loadsDotenv: boolean,
    readonly parent?: Scope,
  ) {}

  get budget(): ReaderInput["budget"] {
    return this.input.budget;
  }

  inner(values: Iterable<readonly [string, Value]> = []): Scope {
    const scope = new Scope(this.input, this.loadsDotenv, this);
    for (const [name, value] of values) scope.set(name, value);
    return scope;
  }

  set(name: string, value: Value): void {
    this.#values.set(name, value);
  }

  variable(name: string): Value {
    return this.#values.get(name) ?? this.parent?.variable(name) ?? this.environment(name);
  }

  environment(name: string): string {
    return environmentValue(this.input, name) ?? (this.loadsDotenv ? UNKNOWN : unset(name));
  }

  /** A template's text; nothing for what is no text. */
  render(template: unknown): string | undefined {
    const text = textOf(template);
    return text === undefined ? undefined : render(text, this);
  }

  /** Sets the variables of a `vars` or `env` mapping, and returns them. */
  declare(declarations: unknown): [string, Value][] {
    return entriesOf(declarations).map(([name, declared]) => {
      this.budget.spend(name.length);
      const value = this.valueOf(declared);
      this.set(name, value);
      return [name, value];
    });
  }

  valueOf(declared: unknown): Value {
    if (typeof declared === "boolean") return declared;
    if (Array.isArray(declared)) {
      this.budget.spend(declared.length);
      return declared.map((item) => this.render(item) ?? UNKNOWN);
    }
    const reference = textOf(fieldsOf(declared).ref);
    if (reference !== undefined) return evaluate(reference, this);
    return this.render(declared ?? "") ?? UNKNOWN;
  }
}
