// A task's text has two kinds of gap. Neither ever reaches the shell as the empty string, which
// would turn `rm -rf $(OUT)/` into `rm -rf /`.

/** Stands for a value that only running something could give. The shell reads it as unknown. */
export const UNKNOWN = "${MAGUS_UNKNOWN}";

const UNSET = /\0\{\w+\}/g;

export function hasUnknown(text: string): boolean {
  return text.includes(UNKNOWN);
}

/** Stands for a variable that neither the file nor the line sets, though the environment may. */
export function unset(name: string): string {
  return `\0{${/^[A-Za-z_]\w*$/.test(name) ? name : "MAGUS_UNKNOWN"}}`;
}

export function hasUnset(text: string): boolean {
  return text.includes("\0");
}

/** For conditions and defaults, which go the way that they do in a plain environment. */
export function withoutUnset(text: string): string {
  return text.replace(UNSET, "");
}

/** Leaves each unset variable for the shell to expand. */
export function forShell(text: string): string {
  return text.replaceAll("\0", "$");
}
