import { textsOf } from "../../shell/word.ts";
import type { Reading } from "../readers.ts";

/** A substitution of everything from the `=` on, whose replacement takes none of it back. */
const SED_REDACTS = /(?:^|;\s*)s(.)(?:(?!\1).)*?=(?:\\?\))?\.(?:\*|\\?\+)\$?\1(?!(?:(?!\1).)*&)/;

/** A pattern that can match nothing past a variable's name. */
const NAMES_ONLY =
  /^\^(?:\(export \)\?|\\s\*)?(?:\[\^#?=#?\]|\[[\w-]+\]|\\w|\w|[(|)])+(?:[*+]|\\\+|\[[\w-]+\][*+])*=?$/;

/** Whether a reader prints only the names from `NAME=value` lines. */
export function hidesValues(program: string, { options, script }: Reading): boolean {
  const code = textsOf(script);
  if (program === "cut") {
    return options.value("delimiter")?.text === "=" && options.value("fields")?.text === "1";
  }
  if (program === "sed") return code.some((text) => SED_REDACTS.test(text.slice(0, 300)));
  if (program.endsWith("awk")) {
    const printed = code.join(" ").replace(/length\(\$\d\)/g, "");
    return options.value("field-separator")?.text === "=" && /print.*\$1/.test(printed) &&
      !/print[^;}]*\$(?!1)|print\s*[;}]/.test(printed);
  }
  if (/^(jq|yq)$/.test(program)) return /\b(keys|length|has\(.*\))\s*(\[\])?$/.test(code[0] ?? "");
  return options.has("only-matching") &&
    code.every((pattern) => pattern.length < 100 && NAMES_ONLY.test(pattern));
}
