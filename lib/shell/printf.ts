import { MAX_COMMAND_BYTES } from "../base/limits.ts";

const ESCAPES: Record<string, string> = { n: "\n", t: "\t", r: "\r", "\\": "\\" };

function unescaped(text: string): string {
  return text.replace(
    /\\(?:x([\da-f]{1,2})|(0?[0-7]{1,3})|(.))/gi,
    (escape, hex, octal, letter) => {
      if (letter) return ESCAPES[letter] ?? escape;
      return String.fromCharCode(hex ? parseInt(hex, 16) : parseInt(octal, 8));
    },
  );
}

/** What bash's `echo` prints. */
export function echoed(args: readonly string[]): string {
  const firstText = args.findIndex((arg) => !/^-[neE]+$/.test(arg));
  const count = firstText < 0 ? args.length : firstText;
  const flags = args.slice(0, count).join("");
  const text = args.slice(count).join(" ");
  return (flags.includes("e") ? unescaped(text) : text) + (flags.includes("n") ? "" : "\n");
}

/** What zsh's `print` prints: `separator` between the texts, and escapes read unless `isRaw`. */
export function printed(texts: readonly string[], separator: string, isRaw: boolean): string {
  return texts.map((text) => isRaw ? text : unescaped(text)).join(separator);
}

/** What `printf` prints, widths aside. */
export function formatted(args: readonly string[]): string | undefined {
  const [template = "", ...values] = args[0] === "--" ? args.slice(1) : args;
  if (template === "-v") return "";
  const format = unescaped(template);
  let [output, used] = ["", 0];
  do {
    output += format.replace(/%[-+ #\d.]{0,16}([a-z%])/gi, (_, conversion) => {
      if (conversion === "%") return "%";
      const value = values[used++] ?? "";
      return conversion === "b" ? unescaped(value) : value;
    });
    if (output.length > MAX_COMMAND_BYTES) return undefined;
  } while (used > 0 && used < values.length);
  return output;
}
