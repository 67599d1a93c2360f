#!/bin/sh
# Prints the path of a Deno 2.9: the one on PATH, or a pinned copy fetched into .tools/.
# With the argument `windows`, it is a pinned copy for Wine to run.
set -eu
version=2.9.6
project=$(cd "$(dirname "$0")/.." && pwd)
home=$project/.tools/deno-$version

if [ "${1:-}" = windows ]; then
  system=windows program=deno.exe home=$home-windows
else
  system=$(uname -sm) program=deno
  case $(deno --version 2>/dev/null) in "deno ${version%.*}."*) command -v deno && exit ;; esac
fi

if [ ! -x "$home/$program" ]; then
  case $system in
    "Linux x86_64") package=linux-x64-glibc target=x86_64-unknown-linux-gnu ;;
    "Linux aarch64") package=linux-arm64-glibc target=aarch64-unknown-linux-gnu ;;
    "Darwin x86_64") package=darwin-x64 target=x86_64-apple-darwin ;;
    "Darwin arm64") package=darwin-arm64 target=aarch64-apple-darwin ;;
    windows) package=win32-x64 target=x86_64-pc-windows-msvc ;;
    *) echo "Put Deno ${version%.*} on PATH: none can be fetched for $system." >&2 && exit 1 ;;
  esac
  echo "Fetching Deno $version into .tools/" >&2
  mkdir -p "$home"
  scratch=$(mktemp -d "$home/fetch.XXXXXX")
  trap 'rm -rf "$scratch"' EXIT
  cd "$scratch"
  if command -v npm >/dev/null; then
    tar -xzf "$(npm pack --loglevel=error "@deno/$package@$version")" --strip-components=1
  elif curl -fsSLO "https://github.com/denoland/deno/releases/download/v$version/deno-$target.zip"; then
    unzip -q "deno-$target.zip"
  else
    # Where GitHub is out of reach, the Deno that a mirror build needs anyway can fetch from npm.
    older=$("$project/tools/mirror/conda_deno.sh")/bin/deno
    DENO_DIR=$scratch DENO_TLS_CA_STORE=mozilla,system DENO_NO_UPDATE_CHECK=1 \
      "$older" cache --quiet --no-config --no-lock "npm:@deno/$package@$version" >&2
    mv npm/*/@deno/"$package/$version/$program" .
  fi
  chmod +x "$program"
  mv "$program" "$home/$program"
fi
echo "$home/$program"
