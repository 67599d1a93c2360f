import { forEachChild, parse, type SyntaxNode } from "unbash";
import { LimitError } from "../base/errors.ts";
import { MAX_COMMANDS, MAX_WORDS } from "../base/limits.ts";

const FIRST_PART_LENGTH = 128 * 1024;

export function checkCommandCount(count: number): void {
  if (count <= MAX_COMMANDS) return;
  throw new LimitError("The call has more commands than the limit of 40,000");
}

export function checkWordCount(count: number): void {
  if (count > MAX_WORDS) throw new LimitError("The call has more words than the limit of 250,000");
}

function checkParsed(script: SyntaxNode): void {
  let [commands, words] = [0, 0];
  const unvisited = [script];
  for (let node = unvisited.pop(); node; node = unvisited.pop()) {
    if (node.type === "Command") checkCommandCount(++commands);
    if (node.type === "Word") checkWordCount(++words);
    forEachChild(node, (child) => unvisited.push(child));
  }
}

/**
 * The parser takes 400 bytes for a command and cannot be stopped, so a long text is first counted in
 * growing parts. Only the parser can tell commands from the lines of a here-document.
 */
export function checkBeforeParsing(text: string): void {
  for (let length = FIRST_PART_LENGTH; length < text.length; length *= 2) {
    checkParsed(parse(text.slice(0, length)));
  }
}
