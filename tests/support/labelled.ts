import { PROJECT } from "./sandbox.ts";

/** A model-labelled command, to be judged in `Sandbox.sample()`. */
export interface LabelledCase {
  /** The name of its file. */
  kind: string;
  command: string;
  /** `block` means deny or ask, and `allow` means pass or advise. */
  expect: "block" | "allow";
  /** The rule that blocks it. */
  rule?: string;
}

const FOLDER = `${PROJECT}/tests/fixtures/cases`;

export function labelledCases(): LabelledCase[] {
  const names = [...Deno.readDirSync(FOLDER)].map(({ name }) => name).sort();
  return names.flatMap((name) => {
    const lines = Deno.readTextFileSync(`${FOLDER}/${name}`).trim().split("\n");
    return lines.map((line) => ({ kind: name.replace(".jsonl", ""), ...JSON.parse(line) }));
  });
}
