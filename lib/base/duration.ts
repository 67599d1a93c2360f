import { InputError } from "./errors.ts";
import { excerpt } from "./text.ts";

const UNIT_MS: Record<string, number> = { ms: 1, s: 1000, m: 60_000, h: 3_600_000, d: 86_400_000 };

/** Reads `90s`, `30m`, `1h30m` or `2d` as milliseconds. */
export function parseDuration(text: string, flag: string): number {
  const parts = [...text.matchAll(/(\d{1,6}(?:\.\d+)?)(ms|[smhd])/gy)];
  if (parts.length === 0 || parts.map(([part]) => part).join("") !== text) {
    throw new InputError(
      `--${flag} is "${excerpt(text, 40)}", and must be a duration such as 90s, 30m, 1h30m or 2d.`,
    );
  }
  return parts.reduce((sum, [, amount, unit]) => sum + Number(amount) * UNIT_MS[unit!]!, 0);
}

/** A duration in its largest whole unit, such as `12m`. */
export function roughDuration(ms: number): string {
  const [unit, size] =
    Object.entries(UNIT_MS).findLast(([name, size]) => ms >= size && name !== "ms") ?? ["s", 1000];
  return `${Math.max(0, Math.floor(ms / size))}${unit}`;
}

/**
 * Reads a duration back from now, or a local date with an optional time, as milliseconds since 1970.
 * `edge` says which end of the day a bare date stands for.
 */
export function parseMoment(text: string, flag: string, edge: "start" | "end"): number {
  if (!/^\d{4}-/.test(text)) return Date.now() - parseDuration(text, flag);
  const [day = "", time = edge === "start" ? "00:00" : "23:59:59.999"] = text.split(/[T ]/);
  const moment = Date.parse(`${day}T${time}`);
  // JavaScript rolls the 30th of February over into March.
  if (Number.isNaN(moment) || !new Date(`${day}T00:00Z`).toJSON()?.startsWith(day)) {
    throw new InputError(
      `--${flag} is "${excerpt(text, 40)}", and is no date such as 2027-01-31 or 2027-01-31T09:30.`,
    );
  }
  return moment;
}
