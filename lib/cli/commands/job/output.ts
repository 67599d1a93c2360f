import { excerpt } from "../../../base/text.ts";
import { boundaryText, isLive, isOpen, type Job } from "../../../leases/job.ts";
import { type Arguments, outputFlag } from "../../command.ts";
import { print, printJson } from "../../terminal.ts";

export const OUTPUT_FLAG = outputFlag("text", "json");

export function pathList(paths: readonly string[]): string {
  return paths.map((path) => excerpt(path, 1024)).join(", ");
}

export function mayWrite(job: Job): string {
  return `It may write ${boundaryText(job, pathList)}.`;
}

/** A row as `-o json` gives it. */
export function jobJson(job: Job): object {
  const live = isLive(job, new Date().toISOString());
  return { schema_version: 1, ...job, live, expired: isOpen(job) && !live };
}

export function report(args: Arguments, json: object, ...lines: string[]): void {
  if (args.value("output") === "json") printJson(json);
  else print(lines.join("\n"));
}
