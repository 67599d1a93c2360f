export const MAX_INPUT_BYTES = 16 * 1024 * 1024;
export const MAX_COMMAND_BYTES = 1024 * 1024;
export const MAX_NESTING = 64;

/** These keep a call that fits the limits above to about 250 MB of memory. */
export const MAX_COMMANDS = 40_000;
export const MAX_INLINE_CODE_LENGTH = 512 * 1024;
export const MAX_WORDS = 250_000;

/** No system call takes a longer path. */
export const MAX_PATH_LENGTH = 4096;

/** The largest workspace file that is read as a script, a policy or a list. */
export const MAX_FILE_BYTES = 4 * 1024 * 1024;

/** All the time one verdict may spend waiting for git; hooks are wired with a 10 s timeout. */
export const GIT_BUDGET_MS = 4000;

/** Some hosts run the call when a hook times out, so magus refuses it itself before then. */
export const VERDICT_BUDGET_MS = 8000;
