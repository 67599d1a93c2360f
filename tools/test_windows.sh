#!/bin/sh
# Runs tests/windows under Wine 10 or later, against a bundle.
# Usage: test_windows.sh WINE BUNDLE "PERMISSION..." TEST...
set -eu
wine=$1 bundle=$2 permissions=$3
shift 3

command -v "$wine" >/dev/null || { echo "$wine is not on PATH. Install Wine 10, or set WINE." >&2 && exit 1; }
deno=$(tools/find_deno.sh windows)

# Wine shows the machine's own files as the drive Z.
flags=$(echo "$permissions" | sed 's/[^ ][^ ]*/"&",/g')
export MAGUS_COMMAND="[\"Z:$deno\", \"run\", \"--no-config\", $flags \"Z:$PWD/$bundle\"]"
export WINEPREFIX="$PWD/.tools/wine" WINEDEBUG=-all WINEDLLOVERRIDES='mscoree=;mshtml=;winedbg.exe=d'
export DENO_DIR=C:/deno NO_COLOR=1
unset TMPDIR

# Deno takes only pipes for its streams there, and a pipeline has the status of its last command.
status=$PWD/.tools/wine-status
: | {
  "$wine" "$deno" test --no-config --no-check --allow-all "$@" 2>&1 && echo 0 >"$status" || echo 1 >"$status"
} | cat
exit "$(cat "$status")"
