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
