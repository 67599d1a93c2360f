// Programs that run a command on each item of a list.
import type { Walk } from "../shell/context.ts";
import type { Input } from "../shell/invocation.ts";
import { inputNamed, substitutedText } from "../shell/output.ts";
import { literal, startsUnknown, textsOf, type Word } from "../shell/word.ts";
import { type Declaration, program } from "./declaration.ts";

const NO_INPUT: Input = { kind: "closed" };
/** With more items, the command is read once, for any one of them. */
const MAX_ITEMS_READ = 32;

function textOn(input: Input, walk: Walk): string {
  if (input.kind === "stream") return substitutedText(input.stream, walk);
  return input.kind === "text" ? input.word.text : walk.line.holes.mint({ kind: "output", input });
}

/** The items that come in on `input`, or one unknown that stands for any of them. */
function itemsOf(input: Input, separator: RegExp, walk: Walk): string[] {
  return textOn(input, walk).split(separator).filter(Boolean)
    .map((item) => item.replace(/^(["'])(.*)\1$/, "$2"));
}

/** `argv` with `item` in place of each placeholder. */
export function withItem(
  argv: readonly Word[],
  placeholder: string,
  item: string,
  { line }: Walk,
): Word[] {
  return argv.map((word) =>
    word.text.includes(placeholder)
      ? line.holes.word(word.text.replaceAll(placeholder, () => item))
      : word
  );
}

export const XARGS: readonly Declaration[] = [
  program({
    names: "xargs",
    aliases: "gxargs",
    options: `a|arg-file= d|delimiter= E= e|eof=? I|J= i|replace=? L= l|max-lines=? n|max-args=
      P|max-procs= s|max-chars= R= S= process-slot-var= 0|null r|no-run-if-empty`,
    abbreviates: true,
    leading: true,
    noHiddenWrites: true,
    reads: { onlyStdin: true, unless: ["arg-file"] },
    launches({ invocation, options }, walk) {
      const { holes } = walk.line;
      const file = options.value("arg-file");
      const placeholder = (options.value("I") ?? options.value("replace"))?.text ??
        (options.has("replace") ? "{}" : "");
      const separator = placeholder ? /\s*\n\s*/ : /\s+/;
      const input = file ? inputNamed(file, invocation) : invocation.stdin;
      const items = itemsOf(input, options.has("null") ? /\0/ : separator, walk);
      const argv = options.operands.length > 0 ? options.operands : [literal("echo")];
      if (!placeholder) {
        return [{ argv: [...argv, ...items.map((item) => holes.word(item))], stdin: NO_INPUT }];
      }
      const each = items.length > MAX_ITEMS_READ || items.length === 0
        ? [holes.either(items)]
        : items;
      return each.map((item) => ({
        argv: withItem(argv, placeholder, item, walk),
        stdin: NO_INPUT,
        aside: each.length > 1,
      }));
    },
    examples: { "echo src | xargs -I @ rm -r @": "delete-work", "echo dist | xargs rm -r": "pass" },
  }),
  program({
    names: "parallel",
    options:
      `a|arg-file= j|P|max-procs|jobs= n|max-args= N|max-replace-args= I= d|delimiter= S|sshlogin=
      joblog= C|colsep= E= J= L= s= halt= timeout= res|results= ssh= delay= retries= load= memfree= nice=
      env= tmpdir= block= wd|workdir= slf|sshloginfile= tag tagstring= dryrun|dry-run`,
    abbreviates: true,
    leading: true,
    idleWith: ["dry-run"],
    launches({ invocation, options }, walk) {
      const { holes } = walk.line;
      const { operands } = options;
      const listed = operands.findIndex(({ text }) => text.startsWith(":::"));
      const command = textsOf(listed < 0 ? operands : operands.slice(0, listed)).join(" ");
      const items = listed < 0
        ? itemsOf(invocation.stdin, /\n/, walk)
        : operands.slice(listed + 1).map((word) => holes.asValue(word));
      const common = { foreign: true, stdin: NO_INPUT };
      if (command === "") {
        return items.filter((item) => !startsUnknown(item)).map((script) => ({
          ...common,
          script,
        }));
      }
      const placeholder = options.value("I")?.text ?? "{}";
      const script = command.includes(placeholder)
        ? command.replaceAll(placeholder, '"$1"')
        : `${command} "$1"`;
      return [{ ...common, script, positional: ["sh", holes.either(items)] }];
    },
    examples: {
      "parallel rm -r ::: dist src": "delete-work",
      "parallel --dry-run rm -r ::: src": "pass",
    },
  }),
];
