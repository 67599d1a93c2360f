#!/bin/sh
# Prints the prefix that holds Deno 1.41.0, after installing it from conda-forge if need be.
# That is the newest build there that can be its own base: later ones yield a REPL.
set -eu
prefix=$(cd "$(dirname "$0")/../.." && pwd)/.tools/deno-1.41.0

if [ ! -x "$prefix/bin/deno" ]; then
  conda=$(command -v micromamba || command -v mamba || command -v conda) || {
    echo "A mirror build needs micromamba, mamba or conda on PATH, to install Deno 1.41.0." >&2
    exit 1
  }
  "$conda" create --quiet --yes --prefix "$prefix" --override-channels -c conda-forge deno=1.41.0 >&2
fi

echo "$prefix"
