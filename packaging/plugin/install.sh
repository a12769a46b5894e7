#!/bin/sh
# Installs a Sidedesk release for the current user, after checking its hash.
#   SIDEDESK_INSTALL   the prefix (default ~/.local)
#   SIDEDESK_VERSION   the version (default: the latest)
#   SIDEDESK_RELEASES  where releases lie, as …/download/vVERSION/FILE and …/latest/download/FILE
set -eu

# The project's release address. This is its one place; it has none yet.
releases=${SIDEDESK_RELEASES:-}

fail() {
  echo "sidedesk install: $*" >&2
  exit 1
}

[ -n "$releases" ] || fail "there is no public release yet. Build from a clone with ./dev build, or set SIDEDESK_RELEASES."
prefix=${SIDEDESK_INSTALL:-$HOME/.local}
case $(uname -s) in Linux) os=linux ;; Darwin) os=macos ;; *) fail "only Linux and macOS are supported." ;; esac
case $(uname -m) in x86_64) arch=x64 ;; arm64 | aarch64) arch=arm64 ;; *) fail "only x86-64 and ARM are supported." ;; esac
archive=sidedesk-$os-$arch.tar.gz
from=$releases/latest/download
[ -z "${SIDEDESK_VERSION:-}" ] || from=$releases/download/v${SIDEDESK_VERSION#v}

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
for file in SHA256SUMS "$archive"; do
  curl -fsSL -o "$work/$file" "$from/$file" || fail "could not download $from/$file."
done
expected=$(awk -v name="$archive" '$2 == name { print $1 }' "$work/SHA256SUMS")
actual=$(if command -v sha256sum >/dev/null; then sha256sum; else shasum -a 256; fi <"$work/$archive" | cut -d' ' -f1)
[ "$actual" = "$expected" ] || fail "$archive has the wrong hash, so nothing was installed."

mkdir -p "$prefix/lib" "$prefix/bin"
prefix=$(cd "$prefix" && pwd)
new=$(mktemp -d "$prefix/lib/sidedesk.XXXXXX")
trap 'rm -rf "$work" "$new"' EXIT
tar -xzf "$work/$archive" -C "$new"
version=$("$new/sidedesk/bin/sidedesk" --version) || fail "this release does not run here."

[ ! -d "$prefix/lib/sidedesk" ] || mv "$prefix/lib/sidedesk" "$new/old"
mv "$new/sidedesk" "$prefix/lib/sidedesk"
ln -sf ../lib/sidedesk/bin/sidedesk "$prefix/bin/sidedesk"
if [ $os = linux ]; then
  mkdir -p "$prefix/share/applications"
  sed "s|@IMAGE@|$prefix/lib/sidedesk|" "$prefix/lib/sidedesk/share/sidedesk.desktop" >"$prefix/share/applications/sidedesk.desktop"
fi

# A desk must not outlive its files, nor answer for a newer command.
if "$prefix/bin/sidedesk" serve status >/dev/null 2>&1; then "$prefix/bin/sidedesk" serve restart >&2; fi

echo "Installed $version as $prefix/bin/sidedesk. Next: sidedesk setup claude"
case :$PATH: in *":$prefix/bin:"*) ;; *) echo "Add $prefix/bin to your PATH." ;; esac
