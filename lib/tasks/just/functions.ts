import { basename, dirname, join } from "@std/path";
import { absolute, isRooted } from "../../base/paths.ts";
import { currentOs } from "../../base/platform.ts";
import { environmentValue, type ReaderInput } from "../reader.ts";
import { shellWord } from "../shell_text.ts";
import { hasUnknown, UNKNOWN } from "../unknown.ts";

/** Where an expression stands. */
export interface Site {
  readonly input: ReaderInput;
  /** The file that it is written in. */
  readonly file: string;
  /** A `.env` file is loaded, which magus does not read, so a default may not be what is used. */
  readonly loadsDotenv: boolean;
}

type JustFunction = (args: readonly string[], site: Site) => string | undefined;

export const OS: string = currentOs() === "darwin" ? "macos" : currentOs();
export const OS_FAMILY: string = OS === "windows" ? "windows" : "unix";

const env: JustFunction = ([name = "", fallback], { input, loadsDotenv }) =>
  environmentValue(input, name) ?? (loadsDotenv ? undefined : fallback);

const FUNCTIONS: ReadonlyMap<string, JustFunction> = new Map(Object.entries<JustFunction>({
  env,
  env_var: env,
  env_var_or_default: env,
  os: () => OS,
  os_family: () => OS_FAMILY,
  just_executable: () => "just",
  require: ([program]) => program,
  justfile: (_, { input }) => input.file,
  justfile_directory: (_, { input }) => dirname(input.file),
  source_file: (_, { file }) => file,
  source_directory: (_, { file }) => dirname(file),
  invocation_directory: (_, { input }) => input.request.folder,
  invocation_directory_native: (_, { input }) => input.request.folder,
  home_directory: (_, { input }) => environmentValue(input, "HOME"),
  absolute_path: ([path = ""], { input }) => absolute(dirname(input.file), path),
  path_exists: ([path = ""], { input }) =>
    String(input.files.exists(absolute(dirname(input.file), path))),
  parent_directory: ([path = ""]) => dirname(path),
  file_name: ([path = ""]) => basename(path),
  join: ([first = "", ...rest]) =>
    rest.reduce((path, part) => isRooted(part) ? part : join(path, part), first),
  quote: ([text = ""]) => text === shellWord(text) ? `'${text}'` : shellWord(text),
  replace: ([text = "", from = "", to = ""], { input }) => input.budget.replaceAll(text, from, to),
  trim: ([text = ""]) => text.trim(),
  uppercase: ([text = ""]) => text.toUpperCase(),
  lowercase: ([text = ""]) => text.toLowerCase(),
}));

export function callFunction(name: string, args: readonly string[], site: Site): string {
  if (args.some(hasUnknown)) return UNKNOWN;
  return FUNCTIONS.get(name.replace(/_dir(?=_native$|$)/, "_directory"))?.(args, site) ?? UNKNOWN;
}
