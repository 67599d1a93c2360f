// What the hosts' declarations of their off switches have in common.

import { slashed } from "../base/paths.ts";
import { currentOs } from "../base/platform.ts";

export const isTrue = (value: unknown): boolean => value === true;
export const isFalse = (value: unknown): boolean => value === false;

/** Whether a variable's text means yes. */
export function isSetOn(value: unknown): boolean {
  return /^(1|true|yes|on)$/i.test(String(value).trim());
}

/** The folder in which an administrator puts a host's settings for the whole machine. */
export function systemFolder(folders: { linux: string; darwin: string; windows: string }): string {
  const os = currentOs();
  return slashed(os === "darwin" || os === "windows" ? folders[os] : folders.linux);
}
