import { parse as parseLeniently, type ParseError, printParseErrorCode } from "jsonc-parser";

export function parse(text: string): unknown {
  const errors: ParseError[] = [];
  const value: unknown = parseLeniently(text, errors, { allowTrailingComma: true });
  if (errors[0]) {
    throw new SyntaxError(`Cannot parse JSONC: ${printParseErrorCode(errors[0].error)}`);
  }
  return value;
}
