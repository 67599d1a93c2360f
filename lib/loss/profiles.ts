import { dirname } from "@std/path";
import { childOf } from "../base/paths.ts";
import { words } from "../base/text.ts";
import type { Workspace } from "../workspace/workspace.ts";

const SHELL_PROFILES = `
  .profile .bashrc .bash_profile .bash_login .bash_aliases .zshrc .zshenv .zprofile .zlogin
  .kshrc .cshrc .tcshrc .config/fish/config.fish .config/nushell/config.nu
  .config/powershell/Microsoft.PowerShell_profile.ps1
  Documents/PowerShell/Microsoft.PowerShell_profile.ps1
  Documents/WindowsPowerShell/Microsoft.PowerShell_profile.ps1
`;

/**
 * Whether a file is one of the user's shell profiles or SSH files, or what one of them links to.
 * Its loss shows only at some later login, when the snapshot may be gone.
 */
export function isProfile(path: string, workspace: Workspace): boolean {
  const { disk, home, root } = workspace;
  const real = (name: string): string => disk.real(childOf(home, name));
  // Following every profile's link is not worth it for a write to an ordinary project.
  if (root !== home && workspace.relative(path) !== undefined) return false;
  return dirname(path) === real(".ssh") || path === real(".ssh/config") ||
    words(SHELL_PROFILES).some((name) => real(name) === path);
}
