import { MAX_PATH_LENGTH } from "../base/limits.ts";
import type { Holes, Word } from "./word.ts";

/** With more possible spellings than this, a command keeps its choices as unknowns. */
const MAX_SPELLINGS = 32;

/** Whether a choice could change what the command does. What `echo` prints keeps its choices. */
export function turnsOnChoice(argv: readonly Word[]): boolean {
  return argv.some(({ origins }) => origins.some(({ kind }) => kind === "choice")) &&
    !/^(echo|printf)$/.test(argv[0]!.text);
}

/** Each way of settling the choices that earlier branches left in `argv`. */
export function spellingsOf(argv: Word[], holes: Holes): Word[][] {
  const spellings = [argv];
  for (let index = 0; index < spellings.length;) {
    const words = spellings[index]!;
    const choice = words.map((word) => holes.firstChoice(word)).find(Boolean);
    if (!choice) {
      index++;
      continue;
    }
    const { hole, values } = choice;
    if (spellings.length + values.length > MAX_SPELLINGS) return [argv];
    // A value that holds an earlier choice twice doubles with each one that is settled.
    const isHuge = ({ text }: Word): boolean =>
      text.length > MAX_PATH_LENGTH && text.includes(hole);
    if (words !== argv && words.some(isHuge)) return [argv];
    const settled = values.map((value) =>
      words.flatMap((word) => {
        if (!word.text.includes(hole)) return [word];
        if (word.text === hole && /^-\S+( +\S+)+$/.test(value)) {
          return value.split(/ +/).map((text) => holes.word(text));
        }
        return word.text === hole && value === "" ? [] : [holes.filled(word, hole, value)];
      })
    );
    spellings.splice(index, 1, ...settled);
  }
  return spellings;
}
