// Ruby, Perl and PHP, read from left to right for their calls and with no regard for control flow.
import { LimitError } from "../../../base/errors.ts";
import { MAX_NESTING } from "../../../base/limits.ts";
import { words } from "../../../base/text.ts";
import {
  assign,
  binary,
  block,
  call,
  type Field,
  literal,
  member,
  name,
  type Node,
  other,
  unescaped,
  UNKNOWN,
} from "../syntax.ts";
import { type Dialect, type Token, tokenize } from "./tokens.ts";

const CLOSERS: Readonly<Record<string, string>> = { "(": ")", "[": "]", "{": "}" };

/** These end the arguments of a call that has no parentheses, and take none themselves. */
const KEYWORDS = new Set(
  words("if unless else elsif then or and not do for foreach in as while until end my our return"),
);

/** PHP's ways to do something only when a file is absent, as the tokens around the file's name. */
const ABSENCE_TESTS = [
  ["file_exists (", ") ||"],
  ["file_exists (", ") or"],
  ["! file_exists (", ") & &"],
  ["if ( ! file_exists (", ") )"],
].map(([before = "", after = ""]) => ({ before: words(before), after: words(after) }));

class Reader {
  #index = 0;

  constructor(
    readonly tokens: readonly Token[],
    readonly dialect: Dialect,
    private depth: number,
  ) {}

  #peek(): Token | undefined {
    return this.tokens[this.#index];
  }

  #sees(text: string, ahead = 0): boolean {
    const token = this.tokens[this.#index + ahead];
    return token?.text === text && (token.kind === "mark" || token.kind === "name");
  }

  #take(...texts: string[]): boolean {
    const found = texts.some((text) => this.#sees(text));
    if (found) this.#index++;
    return found;
  }

  /** Every expression up to `closer`. */
  sequence(closer?: string): Node[] {
    const nodes: Node[] = [];
    while (this.#peek() && !(closer && this.#take(closer))) {
      if (!this.#take(",", ";", "\n")) nodes.push(this.#statement());
    }
    return nodes;
  }

  /** The one piece of control flow that is followed, as installers use it to spare a file. */
  #unlessPresent(): Node | undefined {
    const startsStatement = this.#index === 0 || this.#sees(";", -1) || this.#sees("\n", -1);
    const test = startsStatement &&
      ABSENCE_TESTS.find(({ before, after }) =>
        before.every((text, index) => this.#sees(text, index)) &&
        after.every((text, index) => this.#sees(text, before.length + 1 + index))
      );
    if (!test) return undefined;
    this.#index += test.before.length;
    const exists = call(name("file_exists"), [this.#primary()]);
    this.#index += test.after.length;
    return binary("or", exists, this.#expression());
  }

  #statement(): Node {
    const body = this.#unlessPresent() ?? this.#expression();
    // Perl's `unlink for @files`.
    if (this.dialect !== "perl" || !this.#take("for", "foreach")) return body;
    return { kind: "loop", target: name("$_"), over: this.#expression(), body };
  }

  #expression(): Node {
    if (++this.depth > MAX_NESTING) {
      throw new LimitError(`Inline code nests deeper than ${MAX_NESTING} levels`);
    }
    let node = this.#take("for", "foreach") ? this.#loop() : this.#chain();
    while (this.#take(this.dialect === "perl" ? "." : "+")) node = binary("+", node, this.#chain());
    if (this.#take("=")) node = assign(node, this.#expression(), false);
    else if (this.#take("<<")) node = call(member(node, "write"), [this.#expression()]);
    this.depth--;
    return node;
  }

  /** `for my $x (values) {...}`, `foreach (values as $x) {...}` or `for x in values ... end`. */
  #loop(): Node {
    this.#take("my");
    let target = this.#sees("(") ? name("$_") : name(this.tokens[this.#index++]?.text ?? "");
    if (this.#take("in")) {
      return { kind: "loop", target, over: this.#chain(), body: block(this.sequence("end")) };
    }
    const items = this.#take("(") ? this.sequence(")") : [];
    const [values, keyword, variable] = items;
    const isPhp = keyword?.kind === "name" && keyword.name === "as" && variable;
    if (isPhp) target = variable;
    const over: Node = values && (isPhp || items.length === 1) ? values : { kind: "list", items };
    return { kind: "loop", target, over, body: this.#expression() };
  }

  #string({ kind, text, interpolates }: Token): Node {
    const parts = (interpolates ? text.split(interpolates) : [text]).map((piece, index) =>
      index % 2 === 0 ? literal(unescaped(piece)) : parseOneLiner(piece, this.dialect, this.depth)
    );
    const string: Node = { kind: "template", parts };
    return kind === "backticks" ? call(name("shell_exec"), [string]) : string;
  }

  #primary(): Node {
    this.#take("my", "our");
    const token = this.tokens[this.#index++];
    if (!token) return UNKNOWN;
    if (token.kind === "name") {
      return /^\d+$/.test(token.text) ? literal(Number(token.text)) : name(token.text);
    }
    if (token.kind !== "mark") return this.#string(token);
    // Perl's `<FILE>` is what the file holds.
    if (token.text === "<" && this.#sees(">", 1)) {
      this.#index += 2;
      return assign(name("$_"), name(this.tokens[this.#index - 2]!.text), false);
    }
    const closer = CLOSERS[token.text];
    if (!closer) return UNKNOWN;
    const items = this.sequence(closer);
    return closer === "}" || (closer === ")" && items.length === 1)
      ? block(items)
      : { kind: "list", items };
  }

  #startsArgument(): boolean {
    const next = this.#peek();
    if (next?.kind === "mark") return next.text === "<" && this.#sees(">", 2);
    return next !== undefined &&
      (next.kind !== "name" || next.text === "my" || !KEYWORDS.has(next.text));
  }

  /** The arguments that follow a name, with or without parentheses, and Ruby's block. */
  #call(callee: Node): Node | undefined {
    const args: Node[] = [];
    const named: Field[] = [];
    const isEnclosed = this.#take("(");
    if (isEnclosed ? !this.#sees(")") : this.#startsArgument()) {
      do {
        const key = this.#sees(":", 1) ? this.#peek() : undefined;
        if (key) this.#index += 2;
        if (key) named.push([literal(key.text), this.#expression()]);
        else args.push(this.#expression());
      } while (this.#take(",") || (this.dialect === "perl" && this.#startsArgument()));
    }
    const rest = isEnclosed ? this.sequence(")") : [];
    // With more to it than is followed, such as a conditional, the last argument is unknown.
    if (rest.length > 0) args.push(other(args.pop() ?? UNKNOWN, ...rest));
    if (this.dialect === "ruby" && (this.#sees("{") || this.#sees("do"))) args.push(this.#block());
    return isEnclosed || args.length > 0 ? { kind: "call", callee, args, named } : undefined;
  }

  #block(): Node {
    const closer = this.tokens[this.#index++]!.text === "do" ? "end" : "}";
    const parameters = this.#take("|") ? this.sequence("|").map((target) => ({ target })) : [];
    return { kind: "function", parameters, body: block(this.sequence(closer)) };
  }

  /** A value followed by any number of `.name`, arguments and `[index]`. */
  #chain(): Node {
    let node = this.#primary();
    if (node.kind === "name" && /^[a-z_]/i.test(node.name) && !KEYWORDS.has(node.name)) {
      node = this.#bareCall(node, node.name);
    }
    while (true) {
      if (this.#take("::", "->") || (this.dialect === "ruby" && this.#take("."))) {
        const word = this.tokens[this.#index++]?.text ?? "";
        const method = member(node, word);
        node = this.#call(method) ?? (/^[A-Z]/.test(word) ? method : call(method, []));
      } else if (this.#take("[")) {
        node = { kind: "member", object: node, key: block(this.sequence("]")) };
      } else if (node.kind === "name" && node.name === "$ENV" && this.#take("{")) {
        node = member(node, this.#peek()?.text ?? "");
        this.sequence("}");
      } else return node;
    }
  }

  #bareCall(callee: Node, word: string): Node {
    // A capital starts a class or a file handle.
    const called = /^[A-Z]/.test(word) && !this.#sees("(") ? undefined : this.#call(callee);
    if (this.dialect !== "perl") return called ?? callee;
    if (!called) {
      return ["print", "say", "unlink"].includes(word) ? call(callee, [name("$_")]) : callee;
    }
    if (word !== "open" || called.kind !== "call") return called;
    // Perl's `open(HANDLE, mode, path)`, where the mode may also lead the path.
    const [handle = UNKNOWN, ...rest] = called.args;
    return assign(handle, call(name("perl.open"), rest), false);
  }
}

export function parseOneLiner(code: string, dialect: Dialect, depth = 0): Node {
  return block(new Reader(tokenize(code, dialect), dialect, depth).sequence());
}
