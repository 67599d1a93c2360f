#!/bin/sh
# Compiles a bundle without downloading a runtime. Usage: compile.sh BUNDLE OUTPUT [FLAG...]
set -eu
bundle=$1 output=$2
shift 2
tools=$(cd "$(dirname "$0")/../.." && pwd)/.tools
prefix=$("$(dirname "$0")/conda_deno.sh")
runtime=$tools/runtime-1.41.0

# Every binary is a copy of the runtime, and 40 MB of that is symbols.
if [ ! -x "$runtime" ]; then
  cp "$prefix/bin/deno" "$runtime.new"
  if [ "$(uname -s)" = Linux ] && command -v strip >/dev/null; then strip "$runtime.new"; fi
  mv "$runtime.new" "$runtime"
fi

# Deno 1.41 embeds only modules, so QuickJS goes after the runtime: see lib/policy/quickjs/wasm.ts.
wasm=$(dirname "$bundle")/chunks/quickjs.bin base=$output.base
trap 'rm -f "$base"' EXIT
{ cat "$runtime" "$wasm"; printf %08d $(($(wc -c <"$wasm"))); } >"$base"

DENORT_BIN=$base DENO_DIR=$prefix/cache DENO_NO_UPDATE_CHECK=1 \
  "$prefix/bin/deno" compile --quiet --no-config --no-check --unstable-fs "$@" \
  --output "$output" "$bundle"

# Deno 1.41 leaves the binary writable by everyone.
chmod 755 "$output"
