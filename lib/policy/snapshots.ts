import { parseDuration } from "../base/duration.ts";
import type { Layers } from "./layers.ts";
import type { Policy } from "./policy.ts";

const UNIT_BYTES: Readonly<Record<string, number>> = {
  B: 1,
  KB: 1e3,
  MB: 1e6,
  GB: 1e9,
  TB: 1e12,
  KiB: 2 ** 10,
  MiB: 2 ** 20,
  GiB: 2 ** 30,
  TiB: 2 ** 40,
};

export const SIZE_PATTERN = /^(\d{1,9}(?:\.\d+)?) ?(B|[KMGT]i?B)$/;
export const DURATION_PATTERN = /^(\d{1,6}(\.\d+)?(ms|[smhd]))+$/;

/** Some hosts run the call when its hook times out, so no policy may make a save take longer. */
const MAX_CALL_MS = 5000;

/** The policy's `snapshots` key, in bytes and milliseconds. */
export interface SnapshotSettings {
  readonly enabled: boolean;
  readonly fileSize: number;
  readonly callSize: number;
  readonly totalSize: number;
  readonly freeSpace: number;
  readonly keepFor: number;
  readonly callTime: number;
}

function amountOf(text: string): number {
  const [, amount, unit] = SIZE_PATTERN.exec(text) ?? [];
  return unit ? Math.floor(Number(amount) * UNIT_BYTES[unit]!) : parseDuration(text, "snapshots");
}

/** For each setting, the value that saves the most among the layers that name it. */
export function snapshotSettings(
  { outer, copies }: Layers,
  defaults: SnapshotSettings,
): SnapshotSettings {
  const values = (key: keyof SnapshotSettings): number[] => {
    const namedIn = ({ snapshots: { [key]: value } }: Policy): number[] =>
      value === undefined ? [] : [typeof value === "string" ? amountOf(value) : Number(value)];
    const set = outer.flatMap(({ policy }) => namedIn(policy));
    // One store serves every workspace, so none of them may shrink it for the others.
    const isShared = key === "totalSize" || key === "keepFor";
    const hasDefault = set.length === 0 &&
      (isShared || copies.some((copy) => namedIn(copy).length === 0));
    return [...set, ...copies.flatMap(namedIn), ...hasDefault ? [Number(defaults[key])] : []];
  };
  return {
    enabled: values("enabled").some(Boolean),
    fileSize: Math.max(...values("fileSize")),
    callSize: Math.max(...values("callSize")),
    totalSize: Math.max(...values("totalSize")),
    freeSpace: Math.min(...values("freeSpace")),
    keepFor: Math.max(...values("keepFor")),
    callTime: Math.min(Math.max(...values("callTime")), MAX_CALL_MS),
  };
}
