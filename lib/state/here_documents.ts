// This reads text and not syntax, so that it also works inside `bash -c '...'`, in advice, and on
// a line that does not parse.

const LEFT_OUT = "[content left out]";

const OPERATOR = /(?<!<)<<-?[ \t]*[\\'"]*([A-Za-z_][\w.-]*)/g;
const COMMAND_BREAK = /&&|\|\||;/;

/** These put what they read into a file. */
const WRITER = /(?<![\w.-])(tee|sponge|dd|apply_?patch|patch|git apply)(?![\w./-])|\/dev\/stdin \S/;

/** These pass on what they read, changed or not. */
const FILTER = /(?<![\w.-])(cat|envsubst|base64|sed|tr|sort|jq)(?![\w./-])/;
const TO_FILE = /(?<![2>])>>?(?![&>])(?! ?\/dev\/)/;

/** Whether the here-document in a pipeline goes to a file, through nothing but filters. */
function fillsFile(pipeline: string): boolean {
  const stages = pipeline.split("|");
  const fromDocument = stages.slice(stages.findIndex((stage) => stage.includes("<<")));
  for (const stage of fromDocument) {
    if (WRITER.test(stage)) return true;
    if (!FILTER.test(stage)) return false;
    if (TO_FILE.test(stage)) return true;
  }
  // Unless its output is captured, a plain `cat` prints, or the group around it is redirected.
  return !/[$<]\(|`/.test(pipeline);
}

/** Where the line that holds `position` ends, along with the lines that continue it. */
function lineEnd(text: string, position: number): number {
  let end = text.indexOf("\n", position);
  while (end > 0 && text[end - 1] === "\\") end = text.indexOf("\n", end + 1);
  return end < 0 ? text.length : end;
}

/** The delimiter of each here-document that a line opens to fill a file. */
function delimitersIn(line: string): string[] {
  return line.split(COMMAND_BREAK)
    .filter((command) => command.includes("<<") && fillsFile(command))
    .flatMap((command) => [...command.matchAll(OPERATOR)].map((match) => match[1]!));
}

/** Where the line that closes a here-document starts. A script's closing quote may follow it. */
function bodyEnd(text: string, start: number, delimiter: string): number {
  const closing = new RegExp(`^\\t*${delimiter.replaceAll(".", "\\.")}(?=$|\\\\?['")])`, "gm");
  closing.lastIndex = start;
  return closing.exec(text)?.index ?? text.length;
}

/** `text` less the here-documents that are files' contents. */
export function withoutFileContents(text: string): string {
  if (!text.includes("<<")) return text;
  let kept = "";
  for (let position = 0; position < text.length;) {
    const line = text.slice(position, lineEnd(text, position) + 1);
    kept += line;
    position += line.length;
    for (const delimiter of delimitersIn(line)) {
      if (position >= text.length) break;
      const end = bodyEnd(text, position, delimiter);
      if (end > position) kept += `${LEFT_OUT}\n`;
      // What follows the delimiter is read as a line of its own.
      const rest = /^\t*[\w.-]+\r?\n?|/.exec(text.slice(end))![0];
      kept += rest;
      position = end + rest.length;
    }
  }
  return kept;
}
