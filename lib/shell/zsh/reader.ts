// The part of the zsh front end that only zsh's own syntax needs. mod.ts loads it on demand.
export { Unreadable } from "./cursor.ts";
export { respelled } from "./grammar.ts";
export { expandZshParameter } from "./parameters.ts";
