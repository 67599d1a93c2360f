import { escapeGlob } from "../base/glob.ts";
import { HOLES, type Holes, type Word } from "./word.ts";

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
    const hole = words.flatMap((word) => word.known ? [] : word.text.match(HOLES) ?? [])
      .find((candidate) => holes.originOf(candidate).kind === "choice");
    const origin = hole === undefined ? undefined : holes.originOf(hole);
    if (hole === undefined || origin?.kind !== "choice") {
      index++;
      continue;
    }
    if (spellings.length + origin.values.length > MAX_SPELLINGS) return [argv];
    const settled = origin.values.map((value) =>
      words.flatMap((word) => {
        if (!word.text.includes(hole)) return [word];
        if (word.text === hole && /^-\S+( +\S+)+$/.test(value)) {
          return value.split(/ +/).map((text) => holes.word(text));
        }
        if (word.text === hole && value === "") return [];
        return [holes.word(
          word.text.replaceAll(hole, () => value),
          word.glob?.replaceAll(hole, () => escapeGlob(value)),
        )];
      })
    );
    spellings.splice(index, 1, ...settled);
  }
  return spellings;
}
