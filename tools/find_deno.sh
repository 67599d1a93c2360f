#!/bin/sh
# Prints the path of a Deno 2.9: the one on PATH, or a pinned copy fetched into .tools/.
set -eu
version=2.9.6
home=$(cd "$(dirname "$0")/.." && pwd)/.tools/deno-$version

case $(deno --version 2>/dev/null) in "deno ${version%.*}."*) command -v deno && exit ;; esac

if [ ! -x "$home/deno" ]; then
  case $(uname -sm) in
    "Linux x86_64") package=linux-x64-glibc target=x86_64-unknown-linux-gnu ;;
    "Linux aarch64") package=linux-arm64-glibc target=aarch64-unknown-linux-gnu ;;
    "Darwin x86_64") package=darwin-x64 target=x86_64-apple-darwin ;;
    "Darwin arm64") package=darwin-arm64 target=aarch64-apple-darwin ;;
    *) echo "Put Deno ${version%.*} on PATH: none can be fetched for $(uname -sm)." >&2 && exit 1 ;;
  esac
  echo "Fetching Deno $version into .tools/" >&2
  mkdir -p "$home"
  scratch=$(mktemp -d "$home/fetch.XXXXXX")
  trap 'rm -rf "$scratch"' EXIT
  cd "$scratch"
  if command -v npm >/dev/null; then
    tar -xzf "$(npm pack --loglevel=error "@deno/$package@$version")" --strip-components=1
  else
    curl -fsSLO "https://github.com/denoland/deno/releases/download/v$version/deno-$target.zip"
    unzip -q "deno-$target.zip"
  fi
  mv deno "$home/deno"
fi
echo "$home/deno"
