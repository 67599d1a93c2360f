#!/bin/sh
# Installs magus from a release, with its manual and shell completions.
#
#   MAGUS_PREFIX          where to install; the default is ~/.local
#   MAGUS_DOWNLOAD_BASE   the address of the release's files
#   MAGUS_NO_MODIFY_PATH  set it to leave your shell's profile alone
set -eu

# `make release` fills this in, in the copy that is published.
published_base=''

fail() {
  printf 'magus was not installed: %s\n' "$1" >&2
  exit 1
}

has() {
  command -v "$1" >/dev/null 2>&1
}

platform() {
  case $(uname -s) in
    Linux) system=linux ;;
    Darwin) system=macos ;;
    MINGW* | MSYS* | CYGWIN*) fail "on Windows, run the release's install.ps1 in PowerShell." ;;
    *) fail "there is no release for $(uname -s)." ;;
  esac
  case $(uname -m) in
    x86_64 | amd64) echo "$system-x64" ;;
    aarch64 | arm64) echo "$system-arm64" ;;
    *) fail "there is no release for $(uname -m) processors." ;;
  esac
}

download() {
  if has curl; then
    curl -fsSL --retry 2 -o "$scratch/$1" "$base/$1"
  elif has wget; then
    wget -q -O "$scratch/$1" "$base/$1"
  else
    fail "curl or wget is needed."
  fi || fail "$base/$1 could not be downloaded."
}

checksum() {
  if has sha256sum; then
    sha256sum
  elif has shasum; then
    shasum -a 256
  else
    fail "sha256sum or shasum is needed, to check the download."
  fi
}

# Downloads this platform's archive, checks it, and unpacks it in the scratch folder.
fetch_release() {
  wanted=$(platform)
  download SHA256SUMS
  entry=$(grep -E "^[0-9a-f]{64}  magus-[^/ ]+-$wanted(-mirror)?\.tar\.gz\$" "$scratch/SHA256SUMS") ||
    fail "the release at $base has no archive for $wanted."
  archive=${entry##* }
  download "$archive"
  found=$(checksum <"$scratch/$archive")
  [ "${found%% *}" = "${entry%% *}" ] ||
    fail "$archive does not match its checksum, so the download is damaged. Try again."
  tar -xzof "$scratch/$archive" -C "$scratch" || fail "$archive could not be unpacked."
  unpacked=$scratch/${archive%.tar.gz}
}

# A working magus is replaced in one step, and only by another that works: hooks may be calling it.
place_files() {
  mkdir -p "$bin" "$prefix/share" || fail "$prefix cannot be written. Set MAGUS_PREFIX to another folder."
  cp "$unpacked/bin/magus" "$draft" || fail "$bin cannot be written."
  about=$("$draft" version) || fail "the binary does not run on this system. On Linux it needs glibc."
  cp -R "$unpacked/share/." "$prefix/share" || fail "$prefix/share cannot be written."
  mv -f "$draft" "$bin/magus"
  printf 'Installed %s as %s\n' "$about" "$bin/magus"
}

put_on_path() {
  case :$PATH: in *:"$bin":*)
    first=$(command -v magus)
    [ "$first" = "$bin/magus" ] || printf 'Another magus comes first on PATH: %s\n' "$first"
    return
    ;;
  esac

  quoted=\'$(printf '%s' "$bin" | sed "s/'/'\\\\''/g")\'
  line="export PATH=$quoted:\"\$PATH\""
  case ${SHELL:-}:$wanted in
    */zsh:*) profile=${ZDOTDIR:-$HOME}/.zshrc ;;
    */bash:linux-*) profile=$HOME/.bashrc ;;
    */fish:*) profile=${XDG_CONFIG_HOME:-$HOME/.config}/fish/conf.d/magus.fish line="set -gx PATH $quoted \$PATH" ;;
    */bash:*) profile=$HOME/.bash_profile && [ -f "$profile" ] || profile=$HOME/.profile ;;
    *) profile=$HOME/.profile ;;
  esac

  if [ -z "${MAGUS_NO_MODIFY_PATH:-}" ] && add_to_profile; then
    printf '%s puts it on PATH for new terminals. In this one, run:\n  %s\n' "$profile" "$line"
  else
    printf '%s is not on PATH. To add it:\n  %s\n' "$bin" "$line"
  fi
}

add_to_profile() {
  grep -qsFx "$line" "$profile" ||
    { mkdir -p "${profile%/*}" && printf '\n# Added by the magus installer\n%s\n' "$line" >>"$profile"; }
}

main() {
  base=${MAGUS_DOWNLOAD_BASE:-$published_base}
  base=${base%/}
  [ -n "$base" ] || fail "set MAGUS_DOWNLOAD_BASE to the address of a release's files."
  prefix=${MAGUS_PREFIX:-$HOME/.local}
  case $prefix in /*) ;; \~/*) prefix=$HOME/${prefix#*/} ;; *) prefix=$PWD/$prefix ;; esac
  bin=${prefix%/}/bin
  # Deno names the code cache after the binary, less its extension, so the trial run fills it.
  draft=$bin/magus.$$

  scratch=$(mktemp -d)
  trap 'rm -rf "$scratch" "$draft"' EXIT
  trap 'exit 1' HUP INT TERM

  fetch_release
  place_files
  put_on_path
  echo "Next, in a repository: magus init"
}

# Nothing runs before this line, so a download of the script that was cut short does nothing.
main
