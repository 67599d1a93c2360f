// Each test of a program's name here goes once the program's own analyser sets the field.
import type { Change } from "../effects/effect.ts";

export function isWipe({ wipes, by }: Change): boolean {
  return wipes ?? (by?.program === "shred" || by?.program === "truncate");
}

export function isMoved({ moved, by }: Change): boolean {
  return moved ?? by?.program === "mv";
}
