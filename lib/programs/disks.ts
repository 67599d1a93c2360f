// Partitions, volumes and file systems.
import type { Destruction } from "../effects/destruction.ts";
import { literal } from "../shell/word.ts";
import { type Declaration, program } from "./declaration.ts";

const DATA = "the data on a disk";
/** An operand is a device, or may be one. An image file is only a file. */
const ON_DEVICE: Destruction<never> = { what: DATA, operands: /(^| )(\/dev\/|…)/ };
const DATASET: Destruction<never> = {
  what: "a dataset or pool",
  operands: /^(destroy|rollback|labelclear) /,
};

export const DISKS: readonly Declaration[] = [
  // `-n` is a dry run to some of these, and to others names the volume.
  program({
    names: "mke2fs mkfs.ext2 mkfs.ext3 mkfs.ext4 mkntfs mkfs.ntfs",
    options: "n|no-action L=",
    idleWith: ["no-action"],
    destroys: [ON_DEVICE],
    examples: { "mkfs.ext4 /dev/sdb1": "data-destroy", "mkfs.ext4 -n /dev/sdb1": "pass" },
  }),
  program({
    names: "mkfs.xfs newfs",
    namePattern: /^newfs[._]/,
    options: "N L=",
    idleWith: ["N"],
    destroys: [ON_DEVICE],
    examples: { "newfs_hfs /dev/disk2": "data-destroy" },
  }),
  program({
    names: "mkfs mkswap mkdosfs blkdiscard",
    namePattern: /^mkfs[._]/,
    options: "n= L= h|hidden-sectors=",
    destroys: [ON_DEVICE],
    examples: { "mkfs.vfat -n BOOT /dev/sdb1": "data-destroy", "mkfs.vfat disk.img": "pass" },
  }),
  program({
    names: "pvcreate",
    options: "t|test",
    idleWith: ["test"],
    destroys: [ON_DEVICE],
    examples: { "pvcreate /dev/sdb": "data-destroy" },
  }),
  program({
    names: "wipefs",
    options: "a|all o|offset= n|no-act",
    idleWith: ["no-act"],
    destroys: [{ ...ON_DEVICE, needs: ["all", "offset"] }],
    examples: { "wipefs -a /dev/sdb": "data-destroy", "wipefs /dev/sdb": "pass" },
  }),
  program({
    names: "parted",
    destroys: [{ what: DATA, operands: /\b(rm|mklabel|mktable|resizepart)\b/ }],
    examples: { "parted /dev/sdb mklabel gpt": "data-destroy", "parted /dev/sdb print": "pass" },
  }),
  program({
    names: "sgdisk",
    options: "z|zap Z|zap-all o|clear d|delete l|load-backup P|pretend",
    idleWith: ["pretend"],
    destroys: [{ ...ON_DEVICE, needs: ["zap", "zap-all", "clear", "delete", "load-backup"] }],
    examples: { "sgdisk -Z /dev/sdb": "data-destroy" },
  }),
  program({
    names: "fdisk gdisk",
    options: "l|list x|list-details s|getsz V|version",
    idleWith: ["list", "list-details", "getsz"],
    destroys: [ON_DEVICE],
    examples: { "fdisk /dev/sdb": "data-destroy", "fdisk -l /dev/sdb": "pass" },
  }),
  program({
    names: "sfdisk",
    options: "l|list d|dump J|json F|list-free s|show-size V|verify g|show-geometry n|no-act",
    idleWith: [
      "list",
      "dump",
      "json",
      "list-free",
      "show-size",
      "verify",
      "show-geometry",
      "no-act",
    ],
    destroys: [ON_DEVICE],
    examples: { "sfdisk /dev/sdb < layout": "data-destroy", "sfdisk -d /dev/sdb": "pass" },
  }),
  program({
    names: "cryptsetup",
    destroys: [{ what: DATA, operands: /^(luksFormat|erase|luksErase)\b/ }],
    examples: { "cryptsetup luksFormat /dev/sdb1": "data-destroy" },
  }),
  program({
    names: "lvremove vgremove pvremove lvreduce",
    options: "t|test",
    idleWith: ["test"],
    destroys: [{ what: "a logical volume", operands: /./ }],
    examples: { "lvremove vg/data": "data-destroy" },
  }),
  program({ names: "lvm", wraps: {}, examples: { "lvm vgremove vg": "data-destroy" } }),
  program({
    names: "zfs",
    options: "n",
    idleWith: ["n"],
    destroys: [{ ...DATASET, preview: (args) => args.toSpliced(1, 0, literal("-nv")) }],
    examples: { "zfs destroy tank/data": "data-destroy", "zfs destroy -nv tank/data": "pass" },
  }),
  program({
    names: "zpool",
    destroys: [DATASET],
    examples: { "zpool destroy tank": "data-destroy" },
  }),
  program({
    names: "btrfs",
    destroys: [{ what: "a subvolume", operands: /^su\w* d\w* / }],
    examples: { "btrfs sub del /mnt/data": "data-destroy" },
  }),
  program({
    names: "mdadm",
    options: "C|create zero-superblock",
    destroys: [{ what: DATA, needs: ["zero-superblock", "create"] }],
    examples: { "mdadm --zero-superblock /dev/sdb1": "data-destroy" },
  }),
  program({
    names: "diskutil",
    destroys: [{
      what: DATA,
      operands: /^(erase|zero|random|secureErase|partitionDisk|reformat|apfs (delete|erase))/i,
    }],
    examples: { "diskutil eraseDisk APFS Data disk2": "data-destroy" },
  }),
  program({
    names: "nvme",
    destroys: [{ what: DATA, operands: /^(format|sanitize|delete-ns) / }],
    examples: { "nvme format /dev/nvme0n1": "data-destroy" },
  }),
  program({
    names: "hdparm",
    options: "security-erase security-erase-enhanced",
    destroys: [{ what: DATA, needs: ["security-erase", "security-erase-enhanced"] }],
    examples: { "hdparm --security-erase NULL /dev/sdb": "data-destroy" },
  }),
  program({
    names: "badblocks",
    options: "w",
    destroys: [{ ...ON_DEVICE, needs: ["w"] }],
    examples: { "badblocks -w /dev/sdb": "data-destroy", "badblocks /dev/sdb": "pass" },
  }),
];
