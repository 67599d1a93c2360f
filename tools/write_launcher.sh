#!/bin/sh
# Writes a script that runs a bundle with `deno run`. Usage: write_launcher.sh BUNDLE OUTPUT DENO [FLAG...]
set -eu
bundle=$PWD/$1 output=$2 deno=$3
shift 3

quoted() {
  printf "'%s'" "$(printf '%s' "$1" | sed "s/'/'\\\\''/g")"
}

# magus knows its own binary by the name. The code cache is here too, as each test has its own home.
runtime=${bundle%/*}/runtime
rm -rf "$runtime"
mkdir "$runtime"
cp "$deno" "$runtime/magus"

cat >"$output" <<END
#!/bin/sh
export DENO_DIR=$(quoted "$runtime/cache") DENO_NO_UPDATE_CHECK=1
exec $(quoted "$runtime/magus") run --quiet --no-config $* $(quoted "$bundle") "\$@"
END
chmod 755 "$output"
