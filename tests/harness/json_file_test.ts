import assert from "node:assert/strict";
import { handlersIn, setEntries } from "../../lib/harness/handlers.ts";
import { JsonFile } from "../../lib/harness/json_file.ts";
import { Random, rounds } from "../support/random.ts";

const OURS = { hooks: [{ command: "magus hook --agent-name codex" }] };
const THEIRS = { hooks: [{ command: "lint" }] };

/** `value` with spaces, line breaks, comments and trailing commas anywhere that they can go. */
function scrawled(value: unknown, random: Random): string {
  const isOurs = value === OURS;
  if (isOurs || typeof value !== "object") return JSON.stringify(value);
  const gap = () => random.pick(["", "", " ", "\n", "\n\t", " /* note, ] */ ", " // note, }\n"]);
  const members = Object.entries(value!).map(([key, member]) =>
    gap() + (Array.isArray(value) ? "" : `"${key}": `) + scrawled(member, random) + gap()
  );
  const body = members.join(",") + (members.length > 0 ? random.pick(["", "", ","]) : "") + gap();
  return Array.isArray(value) ? `[${body}]` : `{${body}}`;
}

Deno.test("however a file is laid out, edits keep its other entries and every comment", () => {
  const random = new Random(1);
  const list = () =>
    Array.from({ length: random.pick([0, 1, 2, 3]) }, () => random.pick([OURS, THEIRS]));
  const notes = (text: string) => text.match(/note/g)?.length;
  const theirs = (file: JsonFile) => file.text.match(/lint/g)?.length;
  for (let round = 0; round < rounds(2000); round++) {
    const text = scrawled(
      random.pick([{ a: 1 }, { hooks: { A: list(), B: list() }, a: 1 }, {
        a: 1,
        hooks: { B: list() },
      }]),
      random,
    );
    const file = new JsonFile("settings.json", text);
    const kept = theirs(file);
    for (const wanted of [[["A", OURS], ["A", OURS], ["C", OURS]], []] as const) {
      setEntries(file, wanted);
      assert.deepEqual(
        handlersIn(file).map(({ event }) => event).sort(),
        wanted.map(([event]) => event),
        text,
      );
      assert.deepEqual(
        [notes(file.text), theirs(file), file.get(["a"])],
        [notes(text), kept, 1],
        text,
      );
    }
  }
});
