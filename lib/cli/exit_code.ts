/** Misuse and failure share the code of a deny, so that a hook fails closed on both. */
export const REFUSED = 2;
