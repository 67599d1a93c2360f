import { textMatcher } from "../../base/glob.ts";

/** Every way in which a rule could name one of `args`. */
function spellingsOf(singleDash: boolean, args: readonly string[]): string[] {
  const dashes = args.includes("--") ? args.indexOf("--") : args.length;
  return args.flatMap((arg, index) => {
    if (index >= dashes || !arg.startsWith("-")) return arg;
    const equals = arg.indexOf("=");
    if (equals > 0) return [arg, arg.slice(0, equals), arg.slice(equals + 1)];
    const isBundle = /^-[a-zA-Z]\w/.test(arg) && !singleDash;
    const letters = isBundle ? [...arg.slice(1)].map((letter) => `-${letter}`) : [];
    const next = args[index + 1];
    const valued = next === undefined ? [] : [arg, ...letters.slice(-1)].map((o) => `${o}=${next}`);
    const attached = isBundle ? [`${arg.slice(0, 2)}=${arg.slice(2)}`] : [];
    return [arg, ...letters, ...valued, ...attached];
  });
}

/**
 * A test of whether a command has an argument that a rule names, however it is spelled. With
 * `singleDash`, `-force` is one option and no bundle of five letters.
 */
export function argumentTest(
  singleDash: boolean,
  args: readonly string[],
): (pattern: string) => boolean {
  const spellings = spellingsOf(singleDash, args);
  const has = (pattern: string): boolean => {
    // `--env prod` in a rule is an option with its value.
    const matches = textMatcher(pattern.replace(/^(-[\w-]+) /, "$1="));
    return spellings.some(matches);
  };
  return (pattern) =>
    has(pattern) ||
    /^-[a-zA-Z]{2,}$/.test(pattern) && !singleDash &&
      [...pattern.slice(1)].every((letter) => has(`-${letter}`));
}
