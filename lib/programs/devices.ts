// Phones, simulators and backups.
import type { Options } from "../shell/options.ts";
import { textsOf } from "../shell/word.ts";
import { type Declaration, program } from "./declaration.ts";

const APP_DATA = "an app's data on a device";
const DEVICE_DATA = "all the data on a device";
const BACKUPS = "backups";

/** Agents put screenshots on a device and remove them by name. A folder or a glob is another matter. */
function sweepsStorage({ operands }: Options<never>): boolean {
  const command = textsOf(operands).join(" ");
  return /(^| )-[a-z]*r|\*/i.test(command) && !command.includes("/data/local/tmp/");
}

export const DEVICES: readonly Declaration[] = [
  program({
    names: "adb",
    options: "s= t= H= P= L= k",
    subcommands: [program({
      names: "shell exec-out",
      options: "e= t",
      wraps: { joins: true, place: "throwaway", mounts: sweepsStorage },
      destroys: [{ what: APP_DATA, operands: /^cmd package clear / }],
    })],
    destroys: [{ what: APP_DATA, operands: /^uninstall /, unless: ["k"] }],
    examples: {
      "adb uninstall com.example.shop": "data-destroy",
      "adb shell rm -rf /sdcard/DCIM": "delete-work",
      "adb shell rm /data/local/tmp/ui.xml": "pass",
      "adb install -r shop.apk": "pass",
    },
  }),
  program({
    names: "run-as",
    wraps: { skips: 1 },
    examples: { "adb shell run-as com.example.shop rm -r databases": "delete-work" },
  }),
  program({
    names: "pm",
    options: "user= k cache-only",
    destroys: [{ what: APP_DATA, operands: /^(clear|uninstall) /, unless: ["k", "cache-only"] }],
    examples: {
      "adb -s phone shell pm clear --user 0 com.example.shop": "data-destroy",
      "adb shell pm uninstall -k com.example.shop": "pass",
    },
  }),
  program({
    names: "fastboot",
    options: "s= w",
    destroys: [
      { what: DEVICE_DATA, operands: /^(erase |format[ :]|(flashing|oem) (un)?lock$)/ },
      { what: DEVICE_DATA, needs: ["w"] },
    ],
    examples: { "fastboot -w": "data-destroy", "fastboot devices": "pass" },
  }),
  program({
    names: "emulator",
    options: "wipe-data",
    singleDash: true,
    destroys: [{ what: DEVICE_DATA, needs: ["wipe-data"] }],
    examples: { "emulator -avd pixel -wipe-data": "data-destroy" },
  }),
  program({
    names: "simctl devicectl",
    destroys: [
      { what: DEVICE_DATA, operands: /^(erase|delete) (?!unavailable)/ },
      { what: APP_DATA, operands: /^(device )?uninstall / },
    ],
    examples: { "simctl erase all": "data-destroy", "simctl delete unavailable": "pass" },
  }),
  program({
    names: "xcrun",
    options: "sdk= toolchain= f|find",
    singleDash: true,
    idleWith: ["find"],
    wraps: {},
    examples: { "xcrun simctl uninstall booted com.example.shop": "data-destroy" },
  }),
  program({
    names: "tmutil",
    destroys: [{ what: BACKUPS, operands: /^(delete(localsnapshots)?|thinlocalsnapshots)\b/ }],
    examples: { "tmutil thinlocalsnapshots / 9999999999 4": "data-destroy" },
  }),
  program({
    names: "restic borg",
    options: "r|repo= p|password-file= n|dry-run",
    destroys: [{ what: BACKUPS, operands: /^(forget|delete|repo-delete)\b/, preview: "--dry-run" }],
    examples: { "restic forget --keep-last 1 --prune": "data-destroy", "restic forget -n": "pass" },
  }),
  program({
    names: "timeshift snapper",
    options: "c|config= delete delete-all",
    destroys: [
      { what: BACKUPS, needs: ["delete", "delete-all"] },
      { what: BACKUPS, operands: /^(delete|remove|rm) / },
    ],
    examples: { "timeshift --delete-all": "data-destroy", "snapper list": "pass" },
  }),
];
