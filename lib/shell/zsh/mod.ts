// zsh is read by the walker for bash. Syntax that only zsh has is first respelled as bash, and
// `Scope.isZsh` makes the walker expand words as zsh does.
import {
  forEachChild,
  type ParameterExpansionPart,
  parse,
  type ParsedScript,
  type SyntaxNode,
} from "unbash";
import { Deferred } from "../../base/deferred.ts";
import type { Context } from "../context.ts";
import type { SyntaxFault } from "../invocation.ts";

export const zshReader = new Deferred(() => import("./reader.ts"));

/** Signs of the forms that bash's parser accepts, and takes for something else. */
const MISREAD = [
  /\$(?:[=~^+#]+[\w@*]|[\w@]+(?:\[|:[aAehlPqQrtu])|\d\d)/,
  /[*?]\(|\s=\(|<\d*-\d*>/,
  /[>&]!|>>[&|]/,
  /(?:^|[\n;&|({])[ \t]{0,40}(?:=\w|\{[^\s"'])/,
  /\b(?:repeat|foreach|nocorrect|setopt)\s/,
];

/** The first syntax error in a script, or in a substitution inside it. */
function firstError(script: ParsedScript, source: string): SyntaxFault | undefined {
  const pending: SyntaxNode[] = [script];
  for (const node of pending) {
    const error = node.type === "Script" ? node.errors?.[0] : undefined;
    if (error) return { ...error, source };
    if (node === script && !/[$<>]\(/.test(source)) return undefined;
    // Backticks in quotes are mostly prose, whose errors the walker passes over.
    if (node.type === "CommandExpansion" && node.text.startsWith("`")) continue;
    forEachChild(node, (child) => pending.push(child));
  }
}

export interface Parsed {
  readonly script: ParsedScript;
  /** The text that the script's positions index. */
  readonly source: string;
  /** Why it could not be read, when that may be no fault of the text. */
  readonly unread?: SyntaxFault;
}

export function parseZsh(source: string, { walk }: Context): Parsed {
  const script = parse(source);
  const error = firstError(script, source);
  if (!error && !MISREAD.some((sign) => sign.test(source))) return { script, source };
  const { respelled, Unreadable } = zshReader.get();
  try {
    const text = respelled(source, () => walk.line.holes.opaque());
    const asBash = text === source ? script : parse(text);
    const left = firstError(asBash, text);
    const unread = left && { ...error ?? { ...left, pos: 0 }, source, mayBeZsh: true };
    return { script: asBash, source: text, unread };
  } catch (thrown) {
    if (!(thrown instanceof Unreadable)) throw thrown;
    if (thrown.isSyntaxError) return { script, source };
    const { message, pos } = thrown;
    return { script, source, unread: { message, pos, source, mayBeZsh: true } };
  }
}

/** Whether zsh reads a `${...}` as bash does, given a scalar. */
export function isSharedForm(part: ParameterExpansionPart): boolean {
  const { parameter, prefix, index, operation } = part;
  return /^\w+$/.test(parameter) && !prefix && !index &&
    (!operation || /^(Default|Remove|Replace)$/.test(operation.type));
}
