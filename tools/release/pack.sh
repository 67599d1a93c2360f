#!/bin/sh
# Packs what make has built in DIST into DIST/release. Usage: pack.sh DIST DOWNLOAD_BASE TARGET...
set -eu
project=$(cd "$(dirname "$0")/../.." && pwd)
dist=$(cd "$1" && pwd) base=$2
shift 2

case $base in *[!A-Za-z0-9:/._~%@+=-]*)
  echo "DOWNLOAD_BASE must be a plain address, with no query and other characters escaped: $base" >&2
  exit 1
  ;;
esac

# "magus 0.1.0 (mirror build ..."
about=$("$dist/magus" version)
version=$(echo "$about" | cut -d ' ' -f 2)
case $about in *"(mirror build"*) label=-mirror ;; *) label= ;; esac

rm -rf "$dist/release"
mkdir "$dist/release"
cd "$dist/release"

for target; do
  case $target in *linux*) system=linux ;; *darwin*) system=macos ;; *) system=windows ;; esac
  case $target in x86_64-*) processor=x64 ;; *) processor=arm64 ;; esac
  name=magus-$version-$system-$processor$label

  mkdir "$name"
  cp -R "$dist/targets/$target/bin" "$dist/share" "$name"
  mkdir -p "$name/share/doc/magus"
  cp -R "$project"/*.md "$project/docs" "$dist/THIRD_PARTY_NOTICES.txt" "$name/share/doc/magus"
  chmod -R u=rwX,go=rX "$name"
  if [ $system = windows ]; then
    zip -qrX "$name.zip" "$name"
  else
    COPYFILE_DISABLE=1 tar -czf "$name.tar.gz" "$name"
  fi
  rm -r "$name"
done

sed "s|^published_base=.*|published_base='$base'|" "$project/tools/install.sh" >install.sh
sed "s|^\(  .publishedBase =\).*|\1 '$base'|" "$project/tools/install.ps1" >install.ps1
cp "$dist/THIRD_PARTY_NOTICES.txt" .
if command -v sha256sum >/dev/null; then sums=$(sha256sum -- *); else sums=$(shasum -a 256 -- *); fi
echo "$sums" | tee SHA256SUMS

[ -n "$base" ] || echo "DOWNLOAD_BASE is not set, so the installers will need MAGUS_DOWNLOAD_BASE." >&2
[ -z "$label" ] || echo "This is a mirror build, for this platform only. Do not publish it." >&2
