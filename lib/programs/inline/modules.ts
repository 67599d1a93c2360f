// Finding the project's own modules, with no parser.
import { dirname } from "@std/path";
import { absolute } from "../../base/paths.ts";
import type { Sources } from "../../shell/output.ts";
import type { Language } from "./syntax.ts";

const JAVASCRIPT_ENDINGS = ["", ".js", ".ts", "/index.js", "/index.ts"];
const IMPORTS: Partial<Record<Language, RegExp>> = {
  python: /(?:^|;)[ \t]*(?:from|import)[ \t]+([\w.]+)/gm,
  javascript: /\b(?:from|import|require)[ (]*["'](\.[^"'\n]*)/g,
};

function firstFile(paths: readonly string[], { line, workspace }: Sources): string | undefined {
  return paths.find((path) => line.written.has(path) || workspace.disk.stat(path)?.isFile);
}

/** The file of a Python module, where a package's is `packageFile`. Leading dots lead upwards. */
export function pythonModule(
  name: string,
  folder: string,
  packageFile: string,
  sources: Sources,
): string | undefined {
  const dots = /^\.*/.exec(name)![0].length;
  const path = absolute(
    folder,
    `./${"../".repeat(Math.max(0, dots - 1))}${name.slice(dots).replaceAll(".", "/")}`,
  );
  return firstFile([`${path}.py`, `${path}/${packageFile}`], sources);
}

/** The file that `node NAME` or a relative import means. */
export function javaScriptModule(
  name: string,
  folder: string,
  sources: Sources,
): string | undefined {
  const path = absolute(folder, name);
  // TypeScript's imports name the file that it would be compiled to.
  const paths = [
    ...JAVASCRIPT_ENDINGS.map((ending) => path + ending),
    path.replace(/\.js$/, ".ts"),
  ];
  return firstFile(paths, sources);
}

/** The file behind an import in `importer`, or in code on the line, that runs in `cwd`. */
export function importedFile(
  name: string,
  language: Language,
  importer: string | undefined,
  cwd: string,
  sources: Sources,
): string | undefined {
  const folder = importer === undefined ? cwd : dirname(importer);
  if (language === "python") {
    return pythonModule(name, folder, "__init__.py", sources) ??
      (name.startsWith(".") ? undefined : pythonModule(name, cwd, "__init__.py", sources));
  }
  const isLocal = language === "javascript" && name.startsWith(".") && !name.endsWith(".json");
  return isLocal ? javaScriptModule(name, folder, sources) : undefined;
}

/** The names that `code` seems to import. */
export function importedNames(code: string, language: Language): string[] {
  const pattern = IMPORTS[language];
  return pattern ? [...new Set([...code.matchAll(pattern)].map(([, name]) => name!))] : [];
}
