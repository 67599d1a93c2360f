import { ANY, type Tool, tool } from "./tool.ts";

const DEVICE = /(^| )(\/dev\/|…)/;

/** Partitions, volumes and file systems. */
export function disks(): Record<string, Tool> {
  const data = "the data on a disk";
  return {
    // `-n` is a dry run to some, and to others names the volume.
    "mke2fs mkfs.ext2 mkfs.ext3 mkfs.ext4 mkntfs mkfs.ntfs": tool("n|no-action|dry-run L=", [
      DEVICE,
      data,
    ]),
    "mkfs.xfs newfs": tool("N|dry-run L=", [DEVICE, data]),
    "mkfs mkswap mkdosfs blkdiscard": tool("n= L= h|hidden-sectors=", [DEVICE, data]),
    pvcreate: tool("t|test|dry-run", [DEVICE, data]),
    wipefs: tool("a|all o|offset= n|no-act|dry-run", [DEVICE, data, { needs: "all offset" }]),
    parted: tool("", [/\b(rm|mklabel|mktable|resizepart)\b/, data]),
    sgdisk: tool("z|Z|o|d|l|zap-all|clear|delete|load-backup|zap P|pretend|dry-run", [
      DEVICE,
      data,
      {
        needs: "zap",
      },
    ]),
    "fdisk gdisk": tool("l|x|s|V|getsz|list-details|list", [DEVICE, data, { unless: "list" }]),
    sfdisk: tool(
      "l|d|J|F|s|V|g|dump|json|verify|show-size|show-geometry|list-free|list n|no-act|dry-run",
      [DEVICE, data, { unless: "list" }],
    ),
    cryptsetup: tool("", [/^(luksFormat|erase|luksErase)\b/, data]),
    "lvremove vgremove pvremove lvreduce": tool("t|test|dry-run", [/./, "a logical volume"]),
    "zfs zpool": tool("n|dry-run", [/^(destroy|rollback|labelclear) /, "a dataset or pool", {
      preview: "-nv",
    }]),
    btrfs: tool("", [/^su\w* d\w* /, "a subvolume"]),
    mdadm: tool("C|create", [ANY, data, { needs: "zero-superblock create" }]),
    diskutil: tool("", [
      /^(erase|zero|random|secureErase|partitionDisk|reformat|apfs (delete|erase))/i,
      data,
    ]),
    nvme: tool("", [/^(format|sanitize|delete-ns) /, data]),
    hdparm: tool("", [ANY, data, { needs: "security-erase security-erase-enhanced" }]),
    badblocks: tool("", [DEVICE, data, { needs: "w" }]),
    userdel: tool("r|remove", [/./, "a user's home folder", { needs: "remove" }]),
  };
}
