import {
  type DoubleQuotedPart,
  forEachChild,
  type LocaleStringPart,
  type ParameterExpansionPart,
  parse,
  type ParsedScript,
  type SimpleExpansionPart,
  type SyntaxNode,
  type Word as WordNode,
  type WordPart,
} from "unbash";
import { escapeGlob } from "../base/glob.ts";
import { expandBraces } from "./braces.ts";
import { type Context, nested, spend } from "./context.ts";
import { type Input, newStream, type Stream } from "./invocation.ts";
import { substitutedText } from "./output.ts";
import { expandParameter, type OperandReader, valuesOf } from "./parameters.ts";
import { literal, type Word } from "./word.ts";
import { isSharedForm, zshReader } from "./zsh/mod.ts";

/** What an argument costs from the walk's budget, beyond its text. */
const WORD_COST = 8;

/** What the shell does to an unquoted value. */
interface Treatment {
  readonly splits: boolean;
  readonly globs: boolean;
}

type Parameter = SimpleExpansionPart | ParameterExpansionPart;

/** Collects the arguments that one word expands to. */
class Fields {
  readonly words: Word[] = [];
  text = "";
  /** Each piece of the text, and its pattern when it is not literal. */
  #pieces: [text: string, pattern: string | undefined][] = [];
  #isGlob = false;
  #started = false;

  /** Without `splits`, as in an assignment, everything joins into one field. */
  constructor(readonly context: Context, readonly splits: boolean) {}

  get pattern(): string {
    return this.#pieces.map(([text, pattern]) => pattern ?? escapeGlob(text)).join("");
  }

  add(text: string, pattern?: string): void {
    spend(this.context.walk, text.length);
    this.text += text;
    this.#pieces.push([text, pattern]);
    this.#isGlob ||= pattern !== undefined && /[*?]|\[.*\]/.test(pattern.slice(0, 4096));
    this.#started = true;
  }

  end(): void {
    if (!this.splits) return this.add(" ");
    if (!this.#started) return;
    const { walk, scope } = this.context;
    spend(walk, WORD_COST);
    const glob = this.#isGlob ? this.pattern : undefined;
    this.words.push(
      walk.line.holes.word(
        this.text,
        scope.globsDotFiles ? glob?.replace(/(^|\/)\*/g, "$1{.,}*") : glob,
      ),
    );
    this.text = "";
    this.#pieces = [];
    this.#isGlob = this.#started = false;
  }

  /** Each value is a field of its own, unless it is unquoted and `splits` at `IFS`. */
  addValues(values: readonly string[], quoted: boolean, treatment?: Treatment): void {
    const { splits, globs } = treatment ?? { splits: true, globs: !this.context.scope.isZsh };
    const separators = this.context.scope.variable("IFS")?.values[0] ?? " \t\n";
    values.forEach((value, index) => {
      if (index > 0) this.end();
      if (quoted) return this.add(value);
      const pieces = splits && this.splits && separators !== ""
        ? value.split(new RegExp(`[${separators.replace(/[\\\]^-]/g, "\\$&")}]`))
        : [value];
      pieces.forEach((piece, position) => {
        if (position > 0) this.end();
        if (piece !== "") this.add(piece, globs ? piece.replace(/[{}]/g, "\\$&") : undefined);
      });
    });
  }
}

function runSubshell(
  script: ParsedScript | undefined,
  context: Context,
  changes: Partial<Context>,
): void {
  if (!script) return;
  const source = script.source ?? context.source;
  context.scope.subshell((scope) =>
    context.walk.runScript(script, nested(context, { ...changes, source, scope }))
  );
}

function substitute(script: ParsedScript | undefined, context: Context): string {
  const stdout = newStream("substitution");
  runSubshell(script, context, { stdout });
  return substitutedText(stdout, context.walk);
}

/** Runs the substitutions in a piece of syntax whose own value does not matter. */
export function runSubstitutions(node: SyntaxNode, context: Context): void {
  const pending = [node];
  for (const current of pending) {
    if (current.type === "Script") substitute(current, context);
    else forEachChild(current, (child) => pending.push(child));
  }
}

function addQuoted(part: DoubleQuotedPart | LocaleStringPart, fields: Fields): void {
  const { walk: { line }, source } = fields.context;
  // `"$@"` with no arguments is no field at all; any other quoted text is one, even when empty.
  if (!/^"\$(@|\{(@|\w+\[@\]).*\})"$/.test(part.text)) fields.add("");
  for (const child of part.parts) {
    if (child.type === "CommandExpansion" && child.text.startsWith("`") && source === line.source) {
      line.backticks.push({ substitution: child, quoted: part });
    }
    addPart(child, fields, true);
  }
}

export function operandReader(context: Context): OperandReader {
  return {
    text: (node) => expandText(node, nested(context, {})),
    pattern: (node) => expandPattern(node, nested(context, {})),
  };
}

function bashValues(part: Parameter, context: Context): readonly string[] {
  if (part.type === "ParameterExpansion") {
    return expandParameter(part, context, operandReader(context));
  }
  const name = part.text.slice(1);
  const values = valuesOf(name, context);
  return name === "@" ? values : [name === "*" ? values.join(" ") : values[0] ?? ""];
}

/** In zsh a list's name stands for all of it, and a value is neither split nor matched to files. */
function addZshParameter(part: Parameter, fields: Fields, quoted: boolean): void {
  const { context } = fields;
  const { arrays, splitsVariables: splits } = context.scope;
  const isSimple = part.type === "SimpleExpansion";
  const name = isSimple ? part.text.slice(1) : part.parameter;
  const isList = arrays.has(name) || name === "*" || name === "argv";
  const { values, globs } = !isList && (isSimple || isSharedForm(part))
    ? { values: bashValues(part, context), globs: false }
    : zshReader.get().expandZshParameter(isSimple ? `\${${name}}` : part.text, quoted, context);
  fields.addValues(values, quoted, { splits, globs });
}

function addPart(part: WordPart, fields: Fields, quoted: boolean): void {
  const { context } = fields;
  const { holes } = context.walk.line;
  switch (part.type) {
    case "Literal":
    case "SingleQuoted":
    case "AnsiCQuoted":
      return fields.add(part.value);
    case "DoubleQuoted":
    case "LocaleString":
      return addQuoted(part, fields);
    case "SimpleExpansion":
    case "ParameterExpansion":
      return context.scope.isZsh
        ? addZshParameter(part, fields, quoted)
        : fields.addValues(bashValues(part, context), quoted);
    case "CommandExpansion":
      // bash reads backticks only when it runs them, and in quotes they are nearly always prose.
      return fields.addValues([
        substitute(
          part.script,
          quoted && part.text.startsWith("`") ? { ...context, strict: false } : context,
        ),
      ], quoted);
    case "ProcessSubstitution": {
      const stream: Stream = newStream("pipe");
      const input: Input = { kind: "stream", stream };
      if (part.operator === "<") runSubshell(part.script, context, { stdout: stream });
      else {
        context.walk.waitingReaders.push(() => runSubshell(part.script, context, { stdin: input }));
      }
      return fields.add(holes.mint({ kind: "process", input }));
    }
    case "ArithmeticExpansion":
      runSubstitutions(part, context);
      return fields.add(holes.mint({ kind: "number" }));
    case "Glob":
      runSubstitutions(part, context);
      return fields.add(part.value, part.value);
    case "ExtendedGlob":
      // Widened to all that it could match.
      runSubstitutions(part, context);
      return fields.add(part.text, "*");
    case "BraceExpansion":
      runSubstitutions(part, context);
      return fields.add(part.text);
  }
}

function homeOf(user: string, context: Context): string {
  if (user === "+" || user === "-") return valuesOf(user === "+" ? "PWD" : "OLDPWD", context)[0]!;
  if (user === "" || user === context.walk.workspace.env("USER")) {
    return valuesOf("HOME", context)[0] ?? "";
  }
  return user === "root" ? "/root" : `/home/${user}`;
}

function addWord(node: WordNode, fields: Fields): void {
  const { parts } = node;
  // bash also expands the tilde of an argument that looks like an assignment, such as `of=~/x`.
  const tilde = node.text.includes("~") ? /^(\w+=)?~([\w.+-]*)(?=\/|$)/.exec(node.text) : null;
  if (tilde) {
    fields.add((tilde[1] ?? "") + homeOf(tilde[2]!, fields.context));
    const first = parts ? parts[0] : node;
    if (first && "value" in first) fields.add(first.value.slice(tilde[0].length));
  } else if (!parts) fields.add(node.value);
  parts?.forEach((part, index) => {
    if (index > 0 || !tilde) addPart(part, fields, false);
  });
}

function withBracesExpanded(node: WordNode, { walk }: Context): WordNode[] {
  const spellings = expandBraces(node.text, () => walk.line.holes.mint({ kind: "number" }));
  const script = `: ${spellings.join(" ")}`;
  spend(walk, script.length);
  const command = parse(script).commands[0]?.command;
  return command?.type === "Command" ? command.args.filter((arg) => arg.type === "Word") : [node];
}

/** The arguments that words expand to. Globs stay patterns until something needs their files. */
export function expandWords(nodes: readonly WordNode[], context: Context): Word[] {
  const words: Word[] = [];
  for (const node of nodes) {
    const { parts } = node;
    if (!parts && !node.text.includes("~")) {
      words.push(context.via ? context.walk.line.holes.word(node.value) : literal(node.value));
      continue;
    }
    const only = parts?.length === 1 ? parts[0]! : undefined;
    if (
      only?.type === "SingleQuoted" ||
      (only?.type === "DoubleQuoted" && only.parts.every(({ type }) => type === "Literal"))
    ) {
      words.push(context.walk.line.holes.word(node.value));
      continue;
    }
    const hasBraces = parts?.some((part) => part.type === "BraceExpansion");
    const fields = new Fields(hasBraces ? { ...context, source: "" } : context, true);
    for (const spelling of hasBraces ? withBracesExpanded(node, context) : [node]) {
      addWord(spelling, fields);
      fields.end();
    }
    for (const word of fields.words) words.push(word);
  }
  return words;
}

function joined(node: WordNode, context: Context): Fields {
  const fields = new Fields(context, false);
  addWord(node, fields);
  return fields;
}

/** A word's text where the shell neither splits nor globs. */
export function expandText(node: WordNode, context: Context): string {
  return joined(node, context).text;
}

export function expandPattern(node: WordNode, context: Context): string {
  return joined(node, context).pattern;
}

/** The body of a here-document whose delimiter is not quoted. */
export function expandDocument(parts: readonly WordPart[], context: Context): string {
  const fields = new Fields(context, false);
  for (const part of parts) addPart(part, fields, true);
  return fields.text;
}
